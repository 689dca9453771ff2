// The watched maze: drawing it and drawing on it; and starting, opening and saving one.
//
// In a `lattice` maze the walls lie between the cells: only a tile with an odd row and an odd column
// is a cell, and only one with one of each can be a wall or a gap.

import { fileNameOf } from "../library/kinds.js";
import { downloadPage, testSolve } from "../library/playing.js";
import { Work } from "../library/work.js";
import { blobOf, fileFields, job } from "../shared/api.js";
import { Board } from "/play/board.js";
import { $, classes, placeSet, range } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { download, onClick, onFile } from "../shared/page.js";
import { showPicture } from "./maze-picture.js";

const SAMPLE = [
  "# #############",
  "#             #",
  "# ### ### # # #",
  "# #     #   # #",
  "# # # #########",
  "# #   #       #",
  "# ##### ### # #",
  "#   #     #   #",
  "### # ### ### #",
  "#   # #   #   #",
  "# ######### ###",
  "#   #   #     #",
  "### # ### ### #",
  "#           # #",
  "############# #",
];
const SHAPE_NAMES = { hex: "Hexagonal", triangle: "Triangular", circle: "Round" };
const walls = SAMPLE.map((row) => [...row].map((tile) => Number(tile === "#")));
export const work = new Work("maze", {
  name: "Maze",
  state: { walls, start: [0, 1], goals: [[14, 13]], lattice: false },
});
export const form = new Work("mazeForm", {
  state: {
    method: "stack",
    size: 9,
    algorithm: "wilson",
    loops: true,
    shape: "square",
    difficulty: "",
  },
});
export const board = new Board($("maze-board"), { key });

let stroke = null; // while the pointer is down: its name, its last tile, and whether it builds walls
const SHAPED_TOOLS = ["start", "goal"];
export const tool = () => $("maze-form").elements.tool.value;

/** A maze of another shape has only its two ends to move. */
export function showTools() {
  const tools = $("maze-form").elements.tool;
  const isOffered = (name) => !work.state.tiled || SHAPED_TOOLS.includes(name);
  for (const each of tools) each.closest("label").hidden = !isOffered(each.value);
  if (!isOffered(tools.value)) tools.value = "start";
}

/** A path with the gaps that it goes through, if it leaps from cell to cell. */
function withGaps(path) {
  const gaps = path
    .slice(1)
    .map(([row, col], at) => [(row + path[at][0]) / 2, (col + path[at][1]) / 2]);
  return [...path, ...gaps];
}

/** `seen` maps each square that has been entered to its label. */
export function paint(seen = new Map(), path = [], heads = []) {
  const { walls, start, goals, lattice } = work.state;
  const onPath = placeSet(withGaps(path));
  const [isHead, isGoal] = [heads, goals].map(placeSet);
  board.element.classList.toggle("lattice", lattice);
  board.element.style.setProperty("--cells", (walls[0].length - 1) / 2);
  board.draw(walls.length, walls[0].length, (row, col) => {
    const place = `${row},${col}`;
    if (walls[row][col]) return { className: "wall", label: "wall" };
    if (place === `${start}`) return { className: "start", text: "S", label: "start" };
    if (isGoal.has(place)) return { className: "goal", text: "G", label: "goal" };
    const flags = { tried: seen.has(place), path: onPath.has(place), head: isHead.has(place) };
    let text = seen.get(place) ?? "";
    if (text === "" && flags.tried) text = flags.path ? "●" : "×";
    return { className: classes(flags), text: `${text}` };
  });
}

const isEnd = ({ start, goals }, tile) => [start, ...goals].some((end) => `${end}` === `${tile}`);

function setWall(state, [row, col], isWall) {
  const mayChange = !state.lattice || (row + col) % 2 === 1;
  if (mayChange && !isEnd(state, [row, col])) state.walls[row][col] = Number(isWall);
}

function setEnd(state, tile) {
  const [row, col] = tile;
  if (state.lattice && (row % 2 === 0 || col % 2 === 0)) return;
  const others = state.goals.filter((goal) => `${goal}` !== `${tile}`);
  state.walls[row][col] = 0;
  if (tool() === "start") state.start = tile;
  else if (tool() === "goal") state.goals = [tile];
  else state.goals = others.length < state.goals.length ? others : [...others, tile];
}

/**
 * The tiles on the line from one to another, so that a quick stroke leaves no holes.
 * @returns {Place[]}
 */
function tilesBetween([row, col], [toRow, toCol]) {
  const count = Math.max(Math.abs(toRow - row), Math.abs(toCol - col), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / count);
  return range(count + 1).map((step) => [along(row, toRow, step), along(col, toCol, step)]);
}

function begin(tile) {
  if (tool() !== "wall") return work.change((state) => setEnd(state, tile));
  stroke = { name: Symbol("stroke"), last: tile, builds: !work.state.walls[tile[0]][tile[1]] };
  extend(tile);
}

function extend(tile) {
  const { name, last, builds } = stroke;
  stroke.last = tile;
  work.change(
    (state) => tilesBetween(last, tile).forEach((each) => setWall(state, each, builds)),
    name,
  );
}

function key({ key }) {
  if (key !== " " && key !== "Enter") return false;
  begin(board.place);
  stroke = null;
  return true;
}

board.element.onpointerdown = (event) => {
  const tile = board.placeAt(event);
  if (tile && event.button === 0) begin(tile);
};
board.element.onpointermove = (event) => {
  const tile = stroke && board.placeAt(event);
  if (tile && `${tile}` !== `${stroke.last}`) extend(tile);
};
for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => (stroke = null));

async function fromServer(name, label, jobName, fields) {
  const { state } = await job(label, jobName, fields);
  return { name, state };
}

export function newMaze() {
  const { size, algorithm, loops } = form.state;
  const shape = $("maze-form").elements.shape.value;
  const difficulty = $("maze-form").elements.difficulty.value;
  const fields = {
    size,
    shape,
    algorithm,
    braid: loops ? 0.25 : 0,
    difficulty: difficulty || null,
  };
  const name = `${SHAPE_NAMES[shape] ?? `${size}×${size}`} maze`;
  return work.startWhen(fromServer(name, "Making a maze", "maze.new", fields));
}

onClick("maze-blank", () => {
  if (!$("maze-form").reportValidity()) return;
  const { size } = form.state;
  const open = range(size).map(() => Array(size).fill(0));
  work.start("My maze", {
    walls: open,
    start: [0, 0],
    goals: [[size - 1, size - 1]],
    lattice: false,
  });
});
onClick("maze-test", () => testSolve(work.item));
onClick("maze-page", () => downloadPage(work.item));
work.read = async (file) =>
  fromServer(file.name, "Opening the file", "maze.opened", await fileFields(file));
onFile("maze-open", async (file) => {
  if (/^image\/|pdf$/.test(file.type)) {
    const fields = await fileFields(file);
    const answer = await job("Reading the picture", "maze.pictured", fields);
    if (answer.state) work.start(file.name, answer.state);
    else showPicture(fields, answer);
    return;
  }
  await work.startWhen(work.read(file));
});
for (const button of $("maze-form").querySelectorAll("[data-suffix]")) {
  button.onclick = safely(async () => {
    const { suffix } = button.dataset;
    const name = fileNameOf(work.item);
    const { file } = await job("Making the file", "maze.saved", { state: work.state, suffix });
    download(name + suffix, blobOf(file));
  });
}
