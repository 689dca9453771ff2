// The sudoku board, and the lessons that are drawn on it.

import { blobOf, call, newestOnly } from "./api.js";
import { Board } from "./board.js";
import {
  $,
  askText,
  classes,
  download,
  el,
  onClick,
  placeSet,
  range,
  safely,
  say,
  shown,
} from "./page.js";
import { Player } from "./player.js";
import { PRESETS } from "./presets.js";
import { history, work } from "./store.js";

const DIGITS = range(9).map((each) => each + 1);
const digitsOf = (line) => [...line].map((cell) => +cell || 0);
const fresh = (givens) => ({ givens, cells: [...givens], marks: Array(81).fill(0) });
work.sudoku ??= fresh(digitsOf(Object.values(PRESETS)[0]));

let facts = null; // what the server last said of the grid
let frame = null; // the step of a lesson that is being shown instead of the grid
let isChosen = false;
let isPencil = false;
let pasted = "";

const board = new Board($("sudoku-board"), {
  click: choose,
  move: choose,
  doubleClick: safely(pick),
  key,
});
const player = new Player($("lesson-player"), "Slow");
const look = safely(newestOnly(() => call("sudoku.look", { cells: work.sudoku.cells }), showFacts));
const change = history("sudoku", $("sudoku-undo"), $("sudoku-redo"), open);

export function open() {
  facts = null;
  closeLesson();
  return look();
}

function choose() {
  isChosen = true;
  draw();
}

function showFacts(answer) {
  facts = answer;
  const bar = ([digit, count]) => {
    const item = el(
      "li",
      { ariaLabel: `${digit}: ${count} times` },
      el("small", {}, `×${count}`),
      el("i"),
      el("b", {}, digit),
    );
    item.style.setProperty("--count", Math.min(count, 9));
    return item;
  };
  $("frequencies").replaceChildren(...answer.frequencies.map(bar));
  if (answer.clash) say(`There are ${answer.clash}.`);
  else if (work.sudoku.cells.every(Boolean) && $("message").hidden)
    say("The grid is complete and correct.");
  draw();
}

function pencilMarks(digits, row, col) {
  const has = (list, digit) => list?.some(([r, c, d]) => r === row && c === col && d === digit);
  const mark = (digit) => {
    const [key, gone] = [has(frame?.marks, digit), has(frame?.eliminations, digit)];
    return el(
      "span",
      { className: classes({ key: key && !gone, gone }) },
      digits.includes(digit) || key ? digit : "",
    );
  };
  return el("div", { className: "marks" }, ...DIGITS.map(mark));
}

function draw() {
  const { givens, marks } = work.sudoku;
  const cells = frame?.cells ?? work.sudoku.cells;
  const focus = frame ? frame.digit : isChosen && cells[9 * board.row + board.col];
  const shaded = placeSet(frame ? frame.shaded : focus ? facts?.shadings[focus - 1] : []);
  const [tinted, clashes] = [placeSet(frame?.tinted), placeSet(frame ? [] : facts?.clashes)];
  board.draw(9, 9, (r, c) => {
    const [at, place] = [9 * r + c, `${r + 1},${c + 1}`];
    const placed = frame?.placements?.find(([row, col]) => row === r + 1 && col === c + 1)?.[2];
    const digit = placed ?? cells[at];
    const pencil = frame
      ? (frame.pencil?.[at] ?? [])
      : DIGITS.filter((each) => (marks[at] >> (each - 1)) & 1);
    const flags = {
      given: givens[at],
      shaded: shaded.has(place),
      tinted: tinted.has(place),
      same: focus && cells[at] === focus,
      clash: clashes.has(place),
      placed,
    };
    const label = digit
      ? `${digit}${flags.clash ? ", clashes" : ""}`
      : pencil.length
        ? `pencil ${pencil.join(" ")}`
        : flags.shaded
          ? "shaded"
          : "";
    return {
      className: classes(flags),
      text: digit || "",
      child: digit ? null : pencilMarks(pencil, r + 1, c + 1),
      label,
    };
  });
  $("sudoku-links").replaceChildren(...(frame?.links ?? []).map(link));
}

function link([from, to, isStrong]) {
  const spot = ([row, col, digit]) => [
    3 * col - 2.5 + ((digit - 1) % 3),
    3 * row - 2.5 + Math.floor((digit - 1) / 3),
  ];
  const [[x1, y1], [x2, y2]] = [spot(from), spot(to)];
  const trim = 0.45 / Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [(x2 - x1) * trim, (y2 - y1) * trim];
  const line = document.createElementNS($("sudoku-links").namespaceURI, "line");
  const attributes = {
    x1: x1 + dx,
    y1: y1 + dy,
    x2: x2 - dx,
    y2: y2 - dy,
    class: isStrong ? "" : "weak",
  };
  for (const pair of Object.entries(attributes)) line.setAttribute(...pair);
  return line;
}

function enter(digit) {
  const at = 9 * board.row + board.col;
  isChosen = true;
  say("");
  change((grid) => {
    if (isPencil && digit && !grid.cells[at]) grid.marks[at] ^= 1 << (digit - 1);
    else if (!digit && !grid.cells[at]) grid.marks[at] = 0;
    else if (grid.cells[at] !== digit)
      [grid.cells[at], grid.givens[at]] = [digit, grid.givens[at] && digit];
  });
}

async function pick() {
  const chosen = await shown($("picker"));
  if (chosen) enter(+chosen);
}

function key({ key }) {
  if (/^[0-9]$/.test(key)) enter(+key);
  else if (key === "Backspace" || key === "Delete") enter(0);
  else if (key === "Enter" || key === " ") safely(pick)();
  else if (key.toLowerCase() === "p") $("sudoku-pencil").click();
  else if (key === "Escape") ((isChosen = false), closeLesson());
  else return false;
  return true;
}

function closeLesson() {
  player.pause();
  frame = null;
  $("lesson").hidden = true;
  draw();
}

/** A job on the grid, whose answer is dropped if the grid changes meanwhile. */
async function ask(job) {
  const before = work.sudoku;
  const answer = await call(`sudoku.${job}`, { cells: before.cells });
  if (work.sudoku !== before) throw new Error("The grid changed meanwhile, so ask again.");
  return answer;
}

async function teach(job) {
  const { steps, cells, ending } = await ask(job);
  if (!steps.length) return say(ending);
  const frames = job === "hint" ? steps : [...steps, { cells, title: "The end", text: ending }];
  $("lesson").hidden = false;
  player.load(frames.length, (at) => {
    frame = frames[at];
    $("lesson-title").textContent = frame.title;
    draw();
    return frame.text;
  });
  player.caption.focus();
}

function keepPosition() {
  const cells = [...frame.cells];
  for (const [row, col, digit] of frame.placements ?? []) cells[9 * (row - 1) + col - 1] = digit;
  closeLesson();
  change((grid) => (grid.cells = cells));
  board.go(board.row, board.col);
}

function start(givens) {
  isChosen = false;
  change((grid) => Object.assign(grid, fresh(givens)));
}

async function paste(text) {
  if (text === null) return;
  const { cells, more } = await call("sudoku.parse", { text: (pasted = text) });
  pasted = "";
  start(cells);
  if (more) say("There were several puzzles; this is the first.");
}

const keys = (properties) =>
  [...DIGITS, 0].map((digit) =>
    el("button", { value: digit, ariaLabel: digit || "Erase", ...properties(digit) }, digit || "⌫"),
  );
$("picker").firstChild.append(...keys(() => ({})));
$("picker").onkeydown = ({ key }) => void (/^[0-9]$/.test(key) && $("picker").close(key));
$("picker").onclick = ({ target }) => void (target === $("picker") && target.close());
$("sudoku-pad").append(...keys((digit) => ({ onclick: () => enter(digit) })));
$("sudoku-preset").append(
  ...Object.entries(PRESETS).map(([name, value]) => el("option", { value }, name)),
);
$("sudoku-preset").onchange = ({ target }) => target.value && start(digitsOf(target.value));
$("sudoku-board").addEventListener(
  "paste",
  safely((event) => paste(event.clipboardData.getData("text"))),
);

for (const job of ["hint", "explain", "colour"]) onClick(`sudoku-${job}`, () => teach(job));
onClick("lesson-keep", keepPosition);
onClick("lesson-close", () => (closeLesson(), board.go(board.row, board.col)));
onClick("sudoku-pencil", ({ target }) => (target.ariaPressed = isPencil = !isPencil));
onClick("sudoku-clear", () => start(Array(81).fill(0)));
onClick("sudoku-new", async () =>
  start((await call("sudoku.new", { grade: $("sudoku-grade").value })).cells),
);
onClick("sudoku-paste", async () =>
  paste(
    await askText("Paste a sudoku", "81 digits, or a grid from a forum or a spreadsheet", pasted),
  ),
);
onClick("sudoku-solve", async () => {
  const { cells, text } = await ask("solve");
  if (cells) change((grid) => (grid.cells = cells));
  say(text, !cells);
});
onClick("sudoku-print", async () => {
  const { givens, cells } = work.sudoku;
  download(
    "sudoku.pdf",
    blobOf((await call("sudoku.print", { cells: givens.some(Boolean) ? givens : cells })).file),
  );
});
