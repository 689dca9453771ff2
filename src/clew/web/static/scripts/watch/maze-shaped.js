// A maze that is not of squares: drawing a search on it, and moving its ends by pointer or by keys.

import { call } from "../shared/api.js";
import { $, ARROWS } from "/play/dom.js";
import { Cells } from "/play/maze/cells.js";
import { drawMaze } from "/play/maze/drawing.js";
import { pointIn, shape } from "/play/svg.js";
import { safely } from "../shared/messages.js";
import { tool, work } from "./maze-editing.js";

const svg = $("maze-shape");
const ring = shape("circle", { class: "cursor" });
/** @type {Cells} */
let cells = null; // of the maze that is drawn, if one is
let cursor = 0;

function moveTo(cell) {
  cursor = cell;
  const [cx, cy] = cells.pointOf(cell);
  for (const [name, value] of Object.entries({ cx, cy, r: 0.45 * cells.corridor }))
    ring.setAttribute(name, value);
}

export function clear() {
  cells = null;
  svg.replaceChildren();
}

/** Draw the maze. Gives a function like `paint` in maze-editing.js. */
export function painterOf(layout) {
  const maze = new Cells(layout);
  const { showPath, under } = drawMaze(svg, maze);
  cells = maze;
  svg.append(ring);
  moveTo(cursor < layout.cells.length ? cursor : maze.start);
  const mark = ([cell, label]) => {
    const [x, y] = maze.pointOf(+cell);
    if (label === null) return shape("circle", { cx: x, cy: y, r: 0.3 * maze.corridor });
    return Object.assign(shape("text", { x, y, "font-size": 0.4 * maze.corridor }), {
      textContent: label,
    });
  };
  return (seen, path) => {
    under.replaceChildren(...[...seen].map(mark));
    showPath(path);
  };
}

const setEnd = safely(async () => {
  const ends = { start: cells.start, goal: cells.goal, [tool()]: cursor };
  const isUnchanged = work.watch();
  const { tiled } = await call("maze.with_ends", { tiled: work.state.tiled, ...ends });
  if (isUnchanged()) work.change((state) => (state.tiled = tiled));
});

/** The nearest cell that lies some way from the cursor, whatever walls are between. */
function cellToward([down, right]) {
  const [x, y] = cells.pointOf(cursor);
  const costs = cells.cells.map(([otherX, otherY]) => {
    const along = (otherX - x) * right + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down - (otherY - y) * right);
    return along > 0.2 * cells.corridor ? along + 2 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : cursor;
}

export function takeKey(event) {
  const { key } = event;
  if (!cells || event.ctrlKey || event.metaKey || event.altKey) return;
  if (ARROWS[key]) moveTo(cellToward(ARROWS[key]));
  else if (key === " " || key === "Enter") setEnd();
  else return;
  event.preventDefault();
  svg.focus({ preventScroll: true });
}

svg.onkeydown = takeKey;
svg.onclick = (event) => {
  if (!cells) return;
  moveTo(cells.at(...pointIn(svg, event)));
  setEnd();
};
