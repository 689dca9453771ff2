// How a word search looks, wherever one is drawn: its letters, and rings round its words.

import { range } from "../dom.js";
import { shape } from "../svg.js";

const OUTSIDE = "#";
const RING = 0.72; // of a square, across

/** The squares from one to another, if those are in a line across, down or aslant; or else none. */
export function lineBetween([row, col], [lastRow, lastCol]) {
  const [down, right] = [lastRow - row, lastCol - col];
  if (down && right && Math.abs(down) !== Math.abs(right)) return [];
  const length = Math.max(Math.abs(down), Math.abs(right)) + 1;
  return range(length).map((at) => [row + at * Math.sign(down), col + at * Math.sign(right)]);
}

/**
 * Where a line from a square ends that goes as nearly as it can towards a point.
 * @returns {Place}
 */
export function snapped([row, col], [y, x]) {
  const angle = (Math.round(Math.atan2(y - row, x - col) / (Math.PI / 4)) * Math.PI) / 4;
  const [down, right] = [Math.round(Math.sin(angle)), Math.round(Math.cos(angle))];
  const steps = Math.round(((y - row) * down + (x - col) * right) / (down ** 2 + right ** 2));
  return [row + steps * down, col + steps * right];
}

/** `classOf(place)` may give a square a class. */
export function drawLetters(board, { cells, fromRight }, classOf) {
  board.element.dir = fromRight ? "rtl" : "ltr";
  board.draw(cells.length, cells[0].length, (row, col) =>
    cells[row][col] === OUTSIDE
      ? { className: "missing", label: "–" }
      : { text: cells[row][col], className: classOf?.(`${row},${col}`) ?? "" },
  );
}

/** Ring some words in an SVG that lies over the board. Each has its two `ends`, and a `className`. */
export function drawRings(svg, { cells, fromRight }, rings) {
  const width = cells[0].length;
  const centre = ([row, col]) => [(fromRight ? width - 1 - col : col) + 0.5, row + 0.5];
  const ring = ({ ends, className }) => {
    const [[x, y], [lastX, lastY]] = ends.map(centre);
    const degrees = (Math.atan2(lastY - y, lastX - x) * 180) / Math.PI;
    return shape("rect", {
      class: className,
      x: x - RING / 2,
      y: y - RING / 2,
      width: Math.hypot(lastX - x, lastY - y) + RING,
      height: RING,
      rx: RING / 2,
      transform: `rotate(${degrees} ${x} ${y})`,
    });
  };
  svg.setAttribute("viewBox", `0 0 ${width} ${cells.length}`);
  svg.replaceChildren(...rings.map(ring));
}
