// The sudoku screen: setting a puzzle and solving it. Its parts bind their own controls.

import { call, newestOnly } from "../shared/api.js";
import { $, el } from "/play/dom.js";
import { CLASSIC, freshPosition, markAll } from "/play/sudoku/position.js";
import { safely } from "../shared/messages.js";
import { onClick } from "../shared/page.js";
import { closeLesson, player } from "./lessons.js";
import { bindRules, putToolsAway } from "./rules.js";
import { askAbout, board, draw, position, takeLayout, tell, view } from "./screen.js";
import "./sharing.js";
import { work } from "./starting.js";
import "./typing.js";

export { board, work };

const COUNTING = { text: "Counting the solutions…" };

function showFacts(facts) {
  view.facts = facts;
  takeLayout(facts.layout);
  const bar = ([digit, count]) => {
    const item = el("li", {}, el("small", {}, `×${count}`), el("i"), el("b", {}, digit));
    item.style.setProperty("--count", String(Math.min(count, 9)));
    return item;
  };
  $("frequencies").replaceChildren(...facts.frequencies.map(bar));
  draw();
}

/** Regions that are half drawn are no puzzle yet, and the status says so. */
async function askForCount({ signal }) {
  const { givens, rules, isSetting } = work.state;
  if (!isSetting || view.facts?.fault) return { text: "" };
  const isUnchanged = work.watch();
  const answer = await call("sudoku.count", { givens, rules }, signal);
  return isUnchanged() ? answer : COUNTING;
}

function showCount({ text, unique = false }) {
  Object.assign($("sudoku-count"), { textContent: text, className: unique ? "is-good" : "" });
}

const count = safely(newestOnly(askForCount, showCount));
const askForFacts = () => call("sudoku.look", { cells: position().cells, rules: work.state.rules });
const look = safely(
  newestOnly(askForFacts, (facts) => {
    showFacts(facts);
    count();
  }),
);

export function enter() {
  view.facts = null;
  view.verdict = null;
  $("sudoku-link").hidden = true;
  showCount(COUNTING);
  closeLesson();
  return look();
}

export const leave = () => player.pause();

function startAtTheTop() {
  view.isChosen = false;
  putToolsAway();
  board.go(0, 0, false);
}

work.onChange((isAnother) => {
  if (isAnother) {
    takeLayout(CLASSIC);
    startAtTheTop();
  }
  enter();
});

async function check() {
  const answer = await askAbout("Checking", "check", ["cells", "givens", "marks"]);
  if (!answer) return;
  if (answer.unique) tell("There is no mistake so far.");
  else if (answer.unique === null) tell("There was not time to check it.");
  else tell("There is no mistake so far, but the givens allow more than one solution.");
}

async function solve() {
  const answer = await askAbout("Solving", "solve", ["cells", "givens"]);
  if (!answer) return;
  const { cells, text } = answer;
  if (cells)
    work.change((state) =>
      Object.assign(state, freshPosition(state.givens), { cells, isSetting: false }),
    );
  tell(text, !cells);
}

/** A player's unfinished position waits until the setting is done. A solution would only be stale. */
function edit() {
  putToolsAway();
  work.change((state) => {
    if (state.cells.every(Boolean)) Object.assign(state, freshPosition(state.givens));
    state.isSetting = true;
  });
}

function clear() {
  startAtTheTop();
  work.change((state) => {
    Object.assign(state, freshPosition(Array(81).fill(0)), { isSetting: true });
    delete state.rules;
  });
  draw();
}

bindRules({ board, draw, tell });
onClick("sudoku-check", check);
onClick("sudoku-solve", solve);
onClick("sudoku-mark", () => work.change((state) => markAll(state, view.peers)));
onClick("sudoku-restart", () =>
  work.change((state) => Object.assign(state, freshPosition(state.givens))),
);
onClick("sudoku-clear", clear);
onClick("sudoku-set", edit);
onClick("sudoku-done", () => {
  work.change((state) => (state.isSetting = false));
  return check();
});
