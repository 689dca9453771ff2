// What the keys, the pad and the picker do to the sudoku.

import { $, el, letterOf, range } from "/play/dom.js";
import { enter, erase } from "/play/sudoku/position.js";
import { safely } from "../shared/messages.js";
import { onClick, shown } from "../shared/page.js";
import { closeLesson } from "./lessons.js";
import * as rules from "./rules.js";
import { board, cursor, draw, handlers, position, tell, view } from "./screen.js";
import { work } from "./starting.js";

let isPencil = false;
let isRowJustEnded = false; // by typing, which has already taken the cursor to the next one

function choose() {
  view.isChosen = true;
  isRowJustEnded = false;
  draw();
}

function setGiven(state, cell, digit) {
  if (!digit && !state.givens[cell]) return; // a player's digit may be there, out of sight
  erase(state, view.peers, cell);
  state.givens[cell] = digit;
  state.cells[cell] = digit;
}

function enterDigit(digit) {
  const cell = cursor();
  view.isChosen = true;
  closeLesson();
  if (rules.tool() === "regions") return rules.setRegion(cell, digit);
  if (work.state.isSetting) return work.change((state) => setGiven(state, cell, digit));
  if (work.state.givens[cell])
    return tell("That digit is a given. To change the puzzle, press Edit the puzzle.");
  work.change((state) => enter(state, view.peers, cell, digit, isPencil));
}

/** Givens are typed as a run of digits, so each moves the cursor on, to the next row too. */
function moveOn(cells) {
  const next = Math.min(Math.max(cursor() + cells, 0), 80);
  if (work.state.isSetting) board.go(Math.floor(next / 9), next % 9);
  isRowJustEnded = cells === 1 && next % 9 === 0;
}

function typeDigit(digit) {
  if (rules.tool() === "cages") {
    $("sudoku-sum").value += digit;
    return;
  }
  enterDigit(digit);
  moveOn(1);
  draw();
}

/** As in any text, Enter starts the next row. */
function endRow() {
  if (!isRowJustEnded) board.go(board.row + 1, 0);
  choose();
}

async function pick() {
  if (rules.tool() === "cages") return;
  const chosen = await shown($("picker"));
  if (chosen) enterDigit(+chosen);
}

function switchPencil() {
  isPencil = !isPencil;
  $("sudoku-pencil").ariaPressed = String(isPencil);
}

/** While cages are drawn, Space chooses a square, digits make the sum, and Enter makes the cage. */
function cageKey(key) {
  if (key === " ") rules.toggleCell(cursor());
  else if (key === "Enter") $("sudoku-cage").requestSubmit();
  else if (key === "Backspace") $("sudoku-sum").value = $("sudoku-sum").value.slice(0, -1);
  else return false;
  return true;
}

function key(event) {
  const { key } = event;
  const { isSetting } = work.state;
  if (rules.tool() === "cages" && cageKey(key)) return true;
  if (isSetting && key === " ") return true; // it only parts the digits into groups
  if (isSetting && key === "Enter") endRow();
  else if (/^[0-9.]$/.test(key)) typeDigit(+key || 0);
  else if (key === "Backspace" || key === "Delete") {
    if (key === "Backspace" && !position().cells[cursor()]) moveOn(-1);
    enterDigit(0);
  } else if (key === "Enter" || key === " ") safely(pick)();
  else if (letterOf(event) === "p") switchPencil();
  else if (key === "Escape") {
    view.isChosen = false;
    closeLesson();
  } else return false;
  return true;
}

function digitKeys(properties) {
  const digits = [...range(9).map((each) => each + 1), 0];
  const button = (digit) =>
    el("button", { value: digit, ariaLabel: digit || "Erase", ...properties(digit) }, digit || "⌫");
  return digits.map(button);
}

Object.assign(handlers, { click: choose, move: choose, doubleClick: safely(pick), key });
work.onChange(() => (isRowJustEnded = false));
$("picker")
  .querySelector("form")
  .append(...digitKeys(() => ({})));
$("picker").onkeydown = ({ key }) => {
  if (/^[0-9]$/.test(key)) $("picker").close(key);
};
$("picker").onclick = ({ target }) => {
  if (target === $("picker")) target.close();
};
$("sudoku-pad").append(...digitKeys((digit) => ({ onclick: () => typeDigit(digit) })));
onClick("sudoku-pencil", switchPencil);
