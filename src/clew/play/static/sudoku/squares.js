// How a sudoku's squares look: a player's position, or one step of a lesson.

import { classes, el, placeSet, range } from "../dom.js";
import { CLASSIC, markedDigits } from "./position.js";

const SVG = "http://www.w3.org/2000/svg";
const UNIT_TINTS = ["#e4e4e4", "#cfdcef", "#f3e3c3", "#d3e8d6"];

function lineOf([x1, y1, x2, y2], className) {
  const element = document.createElementNS(SVG, "line");
  for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) element.setAttribute(name, value);
  element.setAttribute("class", className);
  return element;
}

/** The cages and the diagonals, which lie over the squares. */
function drawRules(board, layout, size) {
  if (board.layout === layout) return;
  board.layout = layout;
  board.element.querySelector(".rules")?.remove();
  board.element.classList.toggle("caged", layout.outlines.length > 0);
  const lines = [
    ...layout.diagonals.map((ends) => lineOf(ends, "diagonal")),
    ...layout.outlines.map((ends) => lineOf(ends, "cage")),
  ];
  if (!lines.length) return;
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${size} ${size}`);
  svg.setAttribute("class", "rules");
  svg.ariaHidden = "true";
  svg.append(...lines);
  board.element.append(svg);
}

/** The tint of a cell in an extra unit. Units that touch have different ones. */
function tintOf({ tinted }, cell, size) {
  const unit = tinted.findIndex((cells) => cells.includes(cell));
  if (unit < 0) return "";
  const isBeside = (one, other) => [1, size].includes(Math.abs(one - other));
  const touches = (cells) =>
    cells.some((one) => tinted[unit].some((other) => isBeside(one, other)));
  const isApart = !tinted.some((cells, at) => at !== unit && touches(cells));
  return UNIT_TINTS[isApart ? 0 : unit % UNIT_TINTS.length];
}

function pencilMarks(digits, symbols, row, col, frame) {
  const has = (list, digit) => list?.some(([r, c, d]) => r === row && c === col && d === digit);
  const mark = (digit) => {
    const gone = has(frame?.eliminations, digit) || has(frame?.implied, digit);
    const key = has(frame?.marks, digit) && !gone;
    const isShown = digits.includes(digit) || key || gone;
    return el("span", { className: classes({ key, gone }) }, isShown ? symbols[digit - 1] : "");
  };
  return el("div", { className: "marks" }, ...range(symbols.length).map((each) => mark(each + 1)));
}

/**
 * Draw a position, or the lesson's `frame` in its place. `shaded`, `clashes` and `wrong` are squares
 * counted from 1, `paper` is a colour for each cell, and `focus` is a digit to pick out.
 */
export function drawSudoku(
  board,
  position,
  { frame = null, focus = 0, layout = CLASSIC, symbols = "123456789", ...lists },
) {
  const size = symbols.length;
  const { regions } = layout;
  const cells = frame?.cells ?? position.cells;
  const [shaded, clashes, wrong] = [lists.shaded, lists.clashes, lists.wrong].map(placeSet);
  const tinted = placeSet(frame?.tinted);
  board.element.style.setProperty("--marks", layout.marks[1]);
  board.draw(size, size, (r, c) => {
    const at = size * r + c;
    const place = `${r + 1},${c + 1}`;
    const digitOf = (list) => list?.find(([row, col]) => row === r + 1 && col === c + 1)?.[2];
    const placed = digitOf(frame?.placements);
    const supposed = digitOf(frame?.supposed);
    const digit = placed ?? supposed ?? cells[at];
    const pencil = frame ? (frame.pencil?.[at] ?? []) : markedDigits(position.marks[at], size);
    const flags = {
      given: position.givens[at],
      shaded: shaded.has(place),
      tinted: tinted.has(place),
      same: focus && cells[at] === focus,
      clash: clashes.has(place),
      wrong: wrong.has(place),
      placed,
      supposed,
      "edge-right": c + 1 < size && regions[at + 1] !== regions[at],
      "edge-below": r + 1 < size && regions[at + size] !== regions[at],
    };
    const said = [
      digit && symbols[digit - 1],
      !digit && pencil.length && `pencil ${pencil.join(" ")}`,
    ];
    said.push(flags.given && "given", flags.clash && "clashes", flags.wrong && "wrong");
    if (supposed) said.push("supposed");
    if (!digit && flags.shaded) said.push("shaded");
    const cage = layout.sums.find(([, members]) => members.includes(at));
    if (cage) said.push(`Σ ${cage[0]}`);
    return {
      className: classes(flags),
      text: digit ? symbols[digit - 1] : "",
      child: digit ? null : pencilMarks(pencil, symbols, r + 1, c + 1, frame),
      label: said.filter(Boolean).join(", "),
      number: layout.labels[at],
      shade: lists.paper?.[at] ?? tintOf(layout, at, size),
    };
  });
  drawRules(board, layout, size);
}

/** Draw a chain's links in an SVG that has three units to a square. */
export function drawLinks(svg, links = [], layout = CLASSIC) {
  const [down, across] = layout.marks;
  const [side, top] = layout.outlines.length ? [0.12, 0.24] : [0, 0]; // as `.caged .marks`
  const spot = ([row, col, digit]) => [
    3 * (col - 1 + side + ((((digit - 1) % across) + 0.5) * (1 - 2 * side)) / across),
    3 * (row - 1 + top + ((Math.floor((digit - 1) / across) + 0.5) * (1 - top - side)) / down),
  ];
  const line = ([from, to, isStrong]) => {
    const [[x1, y1], [x2, y2]] = [spot(from), spot(to)];
    const trim = 0.45 / Math.hypot(x2 - x1, y2 - y1);
    const [dx, dy] = [(x2 - x1) * trim, (y2 - y1) * trim];
    return lineOf([x1 + dx, y1 + dy, x2 - dx, y2 - dy], isStrong ? "" : "weak");
  };
  svg.replaceChildren(...links.map(line));
}
