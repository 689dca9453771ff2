// The desk's grid: drawing it, and what the mouse and the keys do to it.

import { Board } from "/play/board.js";
import { $, placeSet, range } from "/play/dom.js";
import { safely, say } from "../shared/messages.js";
import { ask, onClick } from "../shared/page.js";
import { change, currentSlot, onDraw, refresh, slots, view, work } from "./desk.js";
import * as editing from "./editing.js";
import { cellOf, letterAt, put } from "./editing.js";
import { renumber, slotsOf } from "./renumbering.js";
import { drawCrossword } from "/play/crossword/squares.js";

let anchor = [0, 0]; // where the cursor was before a region was marked
let isMarking = false; // whether the Region tool has had its first corner

export const board = new Board($("desk-board"), { click, move, key });
const tool = () => $("desk-tool").querySelector(":checked").value;
const here = () => letterAt(work.state.puzzle.rows, board.place);

onDraw(() => {
  const { puzzle, found, symmetry } = work.state;
  const isFound = new Set(found);
  const current = placeSet(currentSlot()?.cells);
  const { solutionCells } = puzzle.kept;
  drawCrossword(
    board,
    { ...puzzle, solutionCells, arrows: view.arrows },
    slots().length ? view.look.labels : [],
    (cell) => {
      const place = `${cell}`;
      const text = puzzle.rebus[place] ?? letterAt(puzzle.rows, cell).replace(".", "");
      const flags = {
        own: text && !isFound.has(place),
        found: isFound.has(place),
        current: current.has(place),
        region: view.region.has(place),
        changed: view.changed.has(place),
        fault: view.faults.has(place),
      };
      return { text, flags, remark: flags.fault && "at fault" };
    },
  );
  view.cell = board.place;
  $("desk-symmetry").value = symmetry;
  $("desk-refill").hidden = !view.region.size;
  $("desk-replace").hidden = view.region.size > 0;
});

/** Put the cursor on a slot, without taking the focus from where it is. */
export function goTo(slot) {
  view.direction = slot.direction;
  board.go(...slot.cells[0], false);
  moved();
}

function moved() {
  view.cell = board.place;
  refresh();
}

function turn() {
  view.direction = currentSlot()?.direction === "across" ? "down" : "across";
}

function markRegion() {
  const span = (a, b) => range(Math.abs(a - b) + 1).map((step) => Math.min(a, b) + step);
  const cols = span(anchor[1], board.col);
  view.region = placeSet(
    span(anchor[0], board.row).flatMap((row) => cols.map((col) => [row, col])),
  );
}

function dropRegion() {
  view.region = new Set();
  anchor = board.place;
}

/** Change the blocks or the bars, and warn of all that is lost by it beside any other `losses`. */
function restructure(edit, losses = []) {
  const before = slotsOf(work.state.puzzle);
  change((state) => {
    edit(state);
    losses.push(...renumber(state.puzzle, before));
  });
  if (losses.length)
    say("work", losses.join(" "), "warning", { "Take it back": () => work.undo() });
}

function toggleBlock() {
  const cell = board.place;
  const image = editing.imageOf(work.state, cell);
  const { rows, rebus } = work.state.puzzle;
  const covered = rebus[`${image}`] ?? letterAt(rows, image);
  const isCovering = here() !== "#" && `${image}` !== `${cell}` && !"#.".includes(covered);
  const where = `row ${image[0] + 1}, column ${image[1] + 1}`;
  const losses = isCovering ? [`The mirrored block covered the ${covered} at ${where}.`] : [];
  restructure((state) => editing.toggleBlock(state, cell), losses);
}

function toggleBar(down, right) {
  const other = [board.row + down, board.col + right];
  if (board.cells[other[0]]?.[other[1]])
    restructure((state) => editing.toggleBar(state, board.place, other));
}

/** A click with the Bars tool means the side of the square that it is nearest to. */
function toggleNearestBar({ target, clientX, clientY }) {
  const box = target.closest(".cell").getBoundingClientRect();
  const right = clientX - box.left - box.width / 2;
  const down = clientY - box.top - box.height / 2;
  if (Math.abs(down) > Math.abs(right)) toggleBar(Math.sign(down), 0);
  else toggleBar(0, right < 0 === (board.element.dir === "rtl") ? 1 : -1);
}

function toggleMark(toggle) {
  if (here() !== "#") change((state) => toggle(state, board.place));
}

function click(event, wasHere) {
  view.cell = board.place;
  if (event.shiftKey || (tool() === "region" && isMarking)) markRegion();
  else dropRegion();
  if (tool() === "region") markRegion();
  isMarking = tool() === "region" && !isMarking;
  if (event.shiftKey) return moved();
  if (tool() === "block") toggleBlock();
  else if (tool() === "bar") toggleNearestBar(event);
  else if (tool() === "circle") toggleMark(editing.toggleCircle);
  else if (tool() === "shade") toggleMark(editing.toggleShade);
  else if (tool() === "type" && wasHere) turn();
  moved();
}

function move(event, from) {
  if (event.shiftKey && !view.region.size) anchor = from;
  if (event.shiftKey) markRegion();
  else dropRegion();
  moved();
}

/** Move the cursor along its word, unless a block, a bar or the edge is in the way. */
function advance(steps) {
  const { rows, bars } = work.state.puzzle;
  const isAcross = (currentSlot()?.direction ?? view.direction) === "across";
  const next = isAcross ? [board.row, board.col + steps] : [board.row + steps, board.col];
  const bar = `${steps > 0 ? board.place : next},${isAcross ? "right" : "below"}`;
  if (!board.cells[next[0]]?.[next[1]] || letterAt(rows, next) === "#") return;
  if (bars.some((each) => `${each}` === bar)) return;
  view.direction = isAcross ? "across" : "down";
  board.go(...next);
  view.cell = next;
}

function erase(isBackwards) {
  const isOpen = (cell) => letterAt(work.state.puzzle.rows, cell) !== "#";
  if (!view.region.size && isBackwards && here() === ".") advance(-1);
  const cells = view.region.size ? [...view.region].map(cellOf) : [board.place];
  change((state) => cells.filter(isOpen).forEach((cell) => put(state, cell, ".")));
}

function type(letter) {
  const cell = board.place;
  dropRegion();
  advance(1);
  change((state) => put(state, cell, letter));
}

async function askForRebus() {
  if (here() === "#") throw new Error("Choose an open square first.");
  const cell = board.place;
  const isSame = work.watch(({ puzzle }) => editing.structureOf(puzzle));
  const values = { line: work.state.puzzle.rebus[`${cell}`] ?? "" };
  const { isAgreed, line } = await ask("The letters for this one square", values, "HEART");
  const content = line
    .toUpperCase()
    .normalize()
    .replace(/[\s#.]/g, "");
  if (isAgreed && isSame()) change((state) => put(state, cell, content || "."));
}

const ACTIONS = {
  ".": toggleBlock,
  "#": toggleBlock,
  " ": turn,
  Enter: turn,
  "|": () => toggleBar(0, 1),
  _: () => toggleBar(1, 0),
  "(": () => toggleMark(editing.toggleCircle),
  "{": () => toggleMark(editing.toggleShade),
  "[": safely(askForRebus),
  Insert: safely(askForRebus),
  Backspace: () => erase(true),
  Delete: () => erase(false),
  Escape: dropRegion,
};

function key({ key }) {
  if (Object.hasOwn(ACTIONS, key)) ACTIONS[key]();
  else if (/^\p{L}$/u.test(key) && here() !== "#") type([...key.toUpperCase()][0]);
  else return false;
  moved();
  return true;
}

onClick("desk-rebus", askForRebus);
$("desk-symmetry").onchange = () => {
  const symmetry = $("desk-symmetry").value;
  change((state) => (state.symmetry = symmetry));
  $("desk-more").open = false;
  board.focus();
};
