// One puzzle being played: its progress, which the browser keeps, and the controls that all share.

import { attempt, bindMenu, el, letterOf, styled, tryToKeep } from "./dom.js";

const MOST_UNDOS = 500;
const VERSION = 1; // of the progress that is kept; tests/fixtures has a sample
const keyOf = (puzzle) => `clew-play:${puzzle.id}`;

/** What the browser has kept of a puzzle: its `state` and whether it `isSolved`, or else null. */
export function progressOf(puzzle) {
  const kept = attempt(() => JSON.parse(localStorage.getItem(keyOf(puzzle))));
  return kept?.version === VERSION && kept.state ? kept : null;
}

/** Whether each key that a state shares with a fresh one has the same type of value. */
function isLike(state, fresh) {
  const shapeOf = (value) => (Array.isArray(value) ? "list" : typeof value);
  return Object.keys(fresh).every(
    (key) => shapeOf(state[key] ?? fresh[key]) === shapeOf(fresh[key]),
  );
}

/**
 * A kind's player calls `begin` with its first state and a function to `draw` the present one, and
 * makes each move by `change`. It puts its parts in `tools`, `menu` and `body`. A state lists in
 * `revealed` the squares that were given away, and `isRevealed` if the whole answer was.
 */
export class Session {
  #past = [];
  #draw;
  #isSolved;

  /** `words` are those of the page's language. `next` is a link for when it is solved, if any. */
  constructor(root, puzzle, words, next) {
    this.root = root;
    this.puzzle = puzzle;
    this.words = words;
    this.next = next;
    this.tools = el("div", { className: "row tools" });
    this.menu = el("div", { className: "menu" });
    this.body = el("div", { className: `body of-${puzzle.kind}` });
    this.status = el("div", { className: "status", role: "status" });
    const more = el(
      "details",
      { className: "more" },
      el("summary", { className: "button" }, words.more),
      this.menu,
    );
    bindMenu(more, root);
    const credit = el("p", { className: "credit" }, ...styled(puzzle.credit));
    this.bar = el("div", { className: "row bar" }, credit, this.tools, more);
    root.append(this.bar, this.body, this.status);
  }

  say(key, value = "") {
    return this.words[key].replace("{n}", value);
  }

  /** A button that leaves the focus on the board, unless it was reached by the keyboard. */
  button(text, action, properties = {}) {
    const onclick = (event) => {
      action(event);
      if (event.detail > 0) this.board?.focus();
    };
    return el("button", { type: "button", onclick, ...properties }, text);
  }

  /**
   * A kind's player calls this once it has built its board. `fresh` is the state before any move,
   * `board` can take the `focus` and a key (`takeKey`), `draw` shows the session's `state`, and
   * `isSolved` says whether that state is the answer.
   */
  begin({ fresh, board, draw, isSolved }) {
    this.fresh = fresh;
    this.board = board;
    this.#draw = draw;
    this.#isSolved = isSolved;
    this.undoButton = this.button(this.words.undo, () => this.undo(), { disabled: true });
    this.tools.append(this.undoButton);
    this.menu.append(
      this.button(this.words.restart, () => this.#move(structuredClone(fresh))),
      this.button(this.words.print, () => print(), { className: "for-paper" }),
    );
    this.root.addEventListener("keydown", (event) => this.takeShortcut(event));
    this.follow();
  }

  takeShortcut(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && letterOf(event) === "z";
    if (!isUndo || event.target.matches("input")) return;
    event.preventDefault();
    this.undo();
  }

  /** Take up what the browser holds, which another tab may have changed. */
  follow() {
    const kept = progressOf(this.puzzle)?.state;
    const isUsable = kept && isLike(kept, this.fresh);
    this.state = { ...structuredClone(this.fresh), ...(isUsable ? kept : this.state) };
    this.#show();
  }

  /** A solved puzzle stays solved until it is started again. Only a revealing can be taken back. */
  get #mayUndo() {
    return this.#past.length > 0 && (!this.#isSolved() || Boolean(this.state.isRevealed));
  }

  #ending() {
    if (this.state.isRevealed) return this.words.revealed;
    return this.state.revealed?.length ? this.words.helped : this.words.solved;
  }

  #show() {
    const isSolved = this.#isSolved();
    this.tell(isSolved ? this.#ending() : "");
    if (isSolved && this.next) this.status.append(this.next);
    this.root.classList.toggle("is-solved", isSolved);
    this.undoButton.disabled = !this.#mayUndo;
    this.#draw();
  }

  #set(state) {
    this.state = state;
    this.#show();
    const isFresh = JSON.stringify(state) === JSON.stringify(this.fresh);
    const progress = JSON.stringify({
      version: VERSION,
      state,
      isSolved: this.#isSolved(),
      isFresh,
    });
    const isKept = tryToKeep(keyOf(this.puzzle), progress);
    if (!isKept && !this.hasWarned && !this.status.textContent) {
      this.tell(this.words.not_kept);
      this.hasWarned = true;
    }
  }

  #move(state, continues = false) {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return this.#draw();
    if (!continues) this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.state];
    this.#set(state);
  }

  /** Have `edit` alter a copy of the state. One that `continues` the last move undoes with it. */
  change(edit, continues = false) {
    if (this.#isSolved()) return this.#draw();
    const state = structuredClone(this.state);
    edit(state);
    this.#move(state, continues);
  }

  undo() {
    if (this.#mayUndo) this.#set(this.#past.pop());
  }

  /** Show a sentence until the next move. */
  tell(sentence) {
    this.status.replaceChildren(...(sentence ? [el("span", {}, sentence)] : []));
  }

  /** Report on a check that found so many wrong squares. */
  tellMistakes(count) {
    if (count) this.tell(this.say("mistakes", count));
    else if (!this.#isSolved()) this.tell(this.words.no_mistake);
  }
}
