// Solving a sudoku, with hints from the steps of Clew's explanation.

import { Board } from "../board.js";
import { el, letterOf, range } from "../dom.js";
import {
  bitOf,
  clashesIn,
  enter,
  freshPosition,
  markAll,
  markedDigits,
  peersFor,
  place,
} from "./position.js";
import { drawLinks, drawSudoku } from "./squares.js";

/** @import { Session } from "../session.js" */

const SVG = "http://www.w3.org/2000/svg";
const DOUBLE_TAP = 400; // milliseconds

class Player {
  isPencil = false;
  wrong = new Set(); // each as `cell=digit`, so that a mark goes with its digit
  lesson = []; // the frames of a hint that are still to be seen, the one on view first
  closedAt = -Infinity; // when a hint's card last gave its place to the pad

  /** @param {Session} session */
  constructor(session) {
    const { puzzle, words } = session;
    this.session = session;
    this.puzzle = puzzle;
    this.words = words;
    this.size = puzzle.symbols.length;
    this.peers = peersFor(puzzle.layout);
    const element = el("div", { className: "board sudoku", ariaLabel: words.sudoku });
    const redraw = () => this.draw();
    this.board = new Board(
      element,
      { click: redraw, move: redraw, key: (event) => this.key(event) },
      words.square_at,
    );
    this.build();
    session.begin({
      fresh: { ...freshPosition(puzzle.givens), revealed: [] },
      board: this.board,
      draw: () => this.draw(),
      isSolved: () => session.state.cells.every(Boolean) && !this.clashes().length,
    });
  }

  build() {
    const { session, words, puzzle } = this;
    this.links = document.createElementNS(SVG, "svg");
    this.links.setAttribute("viewBox", `0 0 ${3 * this.size} ${3 * this.size}`);
    this.links.ariaHidden = "true";
    this.keys = [...puzzle.symbols].map((symbol, at) =>
      session.button(symbol, () => this.tap(at + 1)),
    );
    const erase = session.button("⌫", () => this.tap(0), { ariaLabel: words.erase });
    const pad = el("div", { className: "pad" }, ...this.keys, erase);
    const keysARow = Math.min(Math.ceil((this.size + 1) / 2), 7);
    pad.style.setProperty("--keys", String(keysARow));
    this.pencil = session.button(words.pencil, () => this.switchPencil(), { ariaPressed: false });
    const actions = el(
      "div",
      { className: "row actions" },
      this.pencil,
      session.button(words.check, () => this.check()),
    );
    if (puzzle.hints) actions.append(session.button(words.hint, () => this.hint()));
    this.reason = el("p", { ariaLive: "polite", tabIndex: 0 });
    this.onward = session.button("", () => this.goOn(), { className: "main" });
    const close = session.button(words.close, () => {
      this.closedAt = performance.now();
      this.show([]);
    });
    this.card = el(
      "div",
      { className: "hint" },
      el("div", { className: "row" }, this.onward, close),
      this.reason,
    );
    const fit = el(
      "div",
      { className: "fit" },
      el("div", { className: "framed" }, this.board.element, this.links),
    );
    const help = el("p", { className: "help keys" }, words.keys_sudoku);
    const rules = puzzle.rules && el("p", { className: "own-rules" }, puzzle.rules);
    session.body.append(
      fit,
      el("div", { className: "side" }, this.card, pad, actions, rules, help),
    );
  }

  placeOf(cell) {
    return [Math.floor(cell / this.size) + 1, (cell % this.size) + 1];
  }

  cellOf([row, col]) {
    return this.size * (row - 1) + col - 1;
  }

  clashes() {
    return clashesIn(this.session.state.cells, this.peers, this.puzzle.layout);
  }

  draw() {
    const { state } = this.session;
    if (state !== this.lessonFor) this.lesson = [];
    const [frame] = this.lesson;
    const { layout, symbols } = this.puzzle;
    const wrong = range(state.cells.length).filter((cell) =>
      this.wrong.has(`${cell}=${state.cells[cell]}`),
    );
    drawSudoku(this.board, state, {
      layout,
      symbols,
      frame,
      focus: !frame && state.cells[this.size * this.board.row + this.board.col],
      clashes: this.clashes().map((cell) => this.placeOf(cell)),
      wrong: wrong.map((cell) => this.placeOf(cell)),
    });
    drawLinks(this.links, frame?.links, layout);
    this.keys.forEach((key, at) => {
      key.classList.toggle(
        "used-up",
        state.cells.filter((digit) => digit === at + 1).length >= this.size,
      );
    });
    this.card.hidden = !frame;
    this.reason.textContent = frame?.text ?? "";
    this.onward.textContent = this.lesson.length > 1 ? this.words.next_step : this.words.take_step;
    if (state.cells.every(Boolean) && this.clashes().length && !this.session.status.textContent) {
      this.session.tell(this.words.not_yet);
    }
  }

  switchPencil() {
    this.isPencil = !this.isPencil;
    this.pencil.ariaPressed = String(this.isPencil);
  }

  /** A digit that a hint wrote in is as fixed as a given. */
  enter(digit) {
    const cell = this.size * this.board.row + this.board.col;
    if (this.puzzle.givens[cell] || this.session.state.revealed.includes(cell)) return;
    this.session.change((state) => enter(state, this.peers, cell, digit, this.isPencil));
  }

  /** The second half of a double tap on a hint's Close is not meant for the key beneath it. */
  tap(digit) {
    if (performance.now() - this.closedAt > DOUBLE_TAP) this.enter(digit);
  }

  key(event) {
    const { key } = event;
    const digit = key.length === 1 ? this.puzzle.symbols.indexOf(key.toUpperCase()) + 1 : 0;
    if (digit) this.enter(digit);
    else if (["0", "Backspace", "Delete"].includes(key)) this.enter(0);
    else if (key === " " || letterOf(event) === "p") this.switchPencil();
    else if (key === "Escape" && this.lesson.length) this.show([]);
    else return false;
    return true;
  }

  /** Mark the wrong digits, and give how many there are. With no solution, only clashes are known. */
  markMistakes() {
    const { cells } = this.session.state;
    const { solution, givens } = this.puzzle;
    const wrong = solution
      ? range(cells.length).filter((cell) => cells[cell] && cells[cell] !== solution[cell])
      : this.clashes().filter((cell) => !givens[cell]);
    this.wrong = new Set(wrong.map((cell) => `${cell}=${cells[cell]}`));
    this.draw();
    return wrong.length;
  }

  check() {
    const count = this.markMistakes();
    if (count || this.puzzle.solution) this.session.tellMistakes(count);
    else if (!this.session.state.cells.every(Boolean)) this.session.tell(this.words.no_clash);
  }

  /** The steps as far as the first digit that the player lacks. All before them are on the board. */
  stepsToNextDigit() {
    const { cells } = this.session.state;
    const { hints, solution } = this.puzzle;
    const last = hints.findIndex(({ placements = [] }) =>
      placements.some((placement) => !cells[this.cellOf(placement)]),
    );
    if (last < 0) {
      const cell = cells.indexOf(0);
      return { earlier: hints, steps: [{ placements: [[...this.placeOf(cell), solution[cell]]] }] };
    }
    const first = hints.findLastIndex((step, at) => at < last && step.placements) + 1;
    return { earlier: hints.slice(0, first), steps: hints.slice(first, last + 1) };
  }

  hint() {
    const { state } = this.session;
    const mistakes = this.markMistakes();
    if (mistakes || state.cells.every(Boolean)) return this.session.tellMistakes(mistakes);
    const { earlier, steps } = this.stepsToNextDigit();
    const position = structuredClone(state);
    const remove = ({ eliminations = [] }) => {
      for (const elimination of eliminations)
        position.marks[this.cellOf(elimination)] &= ~bitOf(elimination[2]);
    };
    markAll(position, this.peers);
    earlier.forEach(remove);
    const frames = steps.map((step) => {
      const pencil = step.needsMarks
        ? position.marks.map((marks) => markedDigits(marks, this.size))
        : null;
      const symbol = step.placements && this.puzzle.symbols[step.placements[0][2] - 1];
      const text =
        step.text ?? (symbol ? this.session.say("hint_digit", symbol) : this.words.hint_removal);
      remove(step);
      return { ...step, cells: state.cells, pencil, text };
    });
    this.session.tell("");
    this.show(frames);
  }

  show(lesson) {
    this.lesson = lesson;
    this.lessonFor = this.session.state;
    this.draw();
    if (lesson.length) this.onward.focus();
    else this.board.focus();
  }

  goOn() {
    const [{ placements }, ...rest] = this.lesson;
    if (rest.length) return this.show(rest);
    this.board.go(placements[0][0] - 1, placements[0][1] - 1);
    this.session.change((state) => {
      for (const each of placements.filter((one) => !state.cells[this.cellOf(one)])) {
        place(state, this.peers, this.cellOf(each), each[2]);
        state.revealed.push(this.cellOf(each));
      }
    });
  }
}

export function play(session) {
  return new Player(session);
}
