// What the parts of the sudoku screen share: the board, what is known of it, and how it is drawn.

import { isSame } from "../library/patches.js";
import { job } from "../shared/api.js";
import { Board } from "/play/board.js";
import { $ } from "/play/dom.js";
import { CLASSIC, freshPosition, peersFor } from "/play/sudoku/position.js";
import { drawLinks, drawSudoku } from "/play/sudoku/squares.js";
import { showRules } from "./rules.js";
import { work } from "./starting.js";

export const view = {
  layout: CLASSIC, // as the server last drew the rules
  peers: peersFor(CLASSIC),
  facts: null, // what the server last said of the grid
  verdict: null, // the `text` that answers the last question, and any `wrong` squares
  frame: null, // the step of a lesson that is being shown instead of the grid
  isChosen: false, // whether the digit at the cursor is picked out
};

export const handlers = {}; // typing.js fills these in
export const board = new Board($("sudoku-board"), handlers);
export const cursor = () => 9 * board.row + board.col;

/** The state as it is seen. While a puzzle is set, a player's digits and marks are put aside. */
export function position() {
  const { state } = work;
  return state.isSetting ? { ...state, ...freshPosition(state.givens) } : state;
}

export function takeLayout(layout) {
  if (isSame(layout, view.layout)) return;
  Object.assign(view, { layout, peers: peersFor(layout) });
}

/** The line under the keys. It is worked out afresh each time, so it is never out of date. */
function status() {
  const { verdict, facts } = view;
  if (verdict) return verdict;
  if (facts?.fault) return { text: facts.fault, isFault: true };
  if (facts?.clash) return { text: `There are ${facts.clash}.`, isFault: true };
  if (facts && position().cells.every(Boolean))
    return { text: "The grid is complete and correct." };
  return { text: "" };
}

function drawBoard() {
  const { layout, frame, facts, verdict } = view;
  const shown = position();
  const drawing = showRules(layout);
  drawLinks($("sudoku-links"), frame?.links, layout);
  if (frame)
    return drawSudoku(board, shown, { layout, frame, focus: frame.digit, shaded: frame.shaded });
  const focus = view.isChosen && shown.cells[cursor()];
  const shaded = focus && !drawing.paper ? facts?.shadings[focus - 1] : [];
  const faults = { clashes: facts?.clashes, wrong: verdict?.wrong };
  drawSudoku(board, shown, { layout, ...drawing, focus, shaded, ...faults });
}

export function draw() {
  const { isSetting, rules } = work.state;
  drawBoard();
  $("sudoku-knights").hidden = !rules?.variants.includes("anti-knight");
  const { text, isFault } = status();
  Object.assign($("sudoku-status"), { textContent: text, className: isFault ? "fault" : "" });
  $("sudoku-setting").hidden = !isSetting;
  $("sudoku-solving").hidden = isSetting;
  $("sudoku-set").hidden = isSetting;
  $("lesson").hidden = !view.frame;
}

export function tell(text, isFault = false, wrong = []) {
  view.verdict = { text, isFault, wrong };
  draw();
}

/** A job on these parts of the position. Gives null if it has changed meanwhile, or has a mistake. */
export async function askAbout(label, name, parts) {
  const isUnchanged = work.watch();
  const fields = Object.fromEntries([...parts, "rules"].map((part) => [part, position()[part]]));
  const answer = await job(label, `sudoku.${name}`, fields);
  if (!isUnchanged()) return null;
  if (!answer.mistake) return answer;
  tell(answer.mistake, true, answer.wrong);
  return null;
}
