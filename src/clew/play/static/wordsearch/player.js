// Solving a word search. The state has the two ends of each word that is `found`, by its number in
// the list, and the numbers of those that were `revealed`.

import { Board } from "../board.js";
import { checksum } from "../checksum.js";
import { classes, el, placeSet, styled } from "../dom.js";
import { pointIn, shape } from "../svg.js";
import { drawLetters, drawRings, lineBetween, snapped } from "./letters.js";

/** @import { Session } from "../session.js" */

class Player {
  anchor = null; // the square that a word is being marked from
  tip = null; // and the one that it has reached
  pressed = null; // the square under the pointer, while that is down

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.puzzle = session.puzzle;
    const element = el("div", { className: "board wordsearch" });
    element.ariaLabel = session.words.a_wordsearch;
    const handlers = { move: () => this.reach(this.board.place), key: (event) => this.key(event) };
    this.board = new Board(element, handlers, session.words.square_at);
    this.build();
    session.begin({
      fresh: { found: {}, revealed: [] },
      board: this.board,
      draw: () => this.draw(),
      isSolved: () => this.isSolved(),
    });
  }

  build() {
    const { session, puzzle } = this;
    const { words } = session;
    const { element } = this.board;
    this.svg = shape("svg", { class: "rings", "aria-hidden": true });
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.drag(event);
    element.onpointerup = () => this.release();
    element.onpointercancel = () => this.letGo();
    this.count = el("h2", { ariaLive: "polite" });
    this.rows = puzzle.words.map(() => el("li", { dir: "auto" }));
    this.message = el("p", { className: "message", dir: "auto" });
    const list = el("ol", { className: classes({ "of-clues": puzzle.words[0].isClue }) });
    list.append(...this.rows);
    session.body.append(
      el("div", { className: "fit" }, el("div", { className: "framed" }, element, this.svg)),
      el(
        "div",
        { className: "to-find", tabIndex: 0, role: "group", ariaLabel: words.to_find },
        el("p", {}, puzzle.rules),
        this.count,
        list,
        this.message,
        el("p", { className: "help" }, words.keys_wordsearch),
      ),
    );
    if (!puzzle.solution) return;
    const label = (scope) => `${words.reveal}: ${words[scope].toLowerCase()}`;
    session.menu.append(
      session.button(label("word"), () => this.reveal(1)),
      session.button(label("all"), () => this.reveal(Infinity)),
    );
  }

  isSolved() {
    return this.puzzle.words.every((_, at) => this.session.state.found[at]);
  }

  lettersOf(squares) {
    return squares.map(([row, col]) => this.puzzle.cells[row][col]);
  }

  /** The squares of the message, once every word is found. */
  messageSquares() {
    if (!this.isSolved()) return [];
    const lines = Object.values(this.session.state.found).map(([from, to]) =>
      lineBetween(from, to),
    );
    const used = placeSet(lines.flat());
    const squares = this.board.cells.flat().map((cell) => cell.place);
    const length = this.puzzle.message.reduce((total, each) => total + each, 0);
    return squares
      .filter(([row, col]) => this.puzzle.cells[row][col] !== "#" && !used.has(`${row},${col}`))
      .slice(0, length);
  }

  draw() {
    const { found, revealed } = this.session.state;
    if (!this.board.cells.length) drawLetters(this.board, this.puzzle);
    const message = this.messageSquares();
    const hidden = placeSet(message);
    drawLetters(this.board, this.puzzle, (place) => classes({ "of-message": hidden.has(place) }));
    const rings = Object.entries(found).map(([at, ends]) => ({
      ends,
      className: revealed.includes(+at) ? "revealed" : "found",
    }));
    if (this.anchor) rings.push({ ends: [this.anchor, this.tip], className: "marking" });
    drawRings(this.svg, this.puzzle, rings);
    this.puzzle.words.forEach(({ text, isClue }, at) => {
      const [from, to] = found[at] ?? [];
      const answer = isClue && from ? this.lettersOf(lineBetween(from, to)).join("") : "";
      const asked = el(found[at] ? "s" : "span", {}, ...styled(text));
      this.rows[at].replaceChildren(asked, " ", el("b", {}, answer));
    });
    const tally = `${Object.keys(found).length} / ${this.puzzle.words.length}`;
    if (this.count.dataset.tally !== tally)
      this.count.textContent = this.session.say("found", tally);
    this.count.dataset.tally = tally;
    this.drawMessage(this.lettersOf(message));
  }

  drawMessage(letters) {
    const { message } = this.puzzle;
    const blanks = (length) => Array(length).fill("_").join("\u00a0");
    const parts = message.map((length) => letters.splice(0, length).join("") || blanks(length));
    const gap = this.isSolved() ? " " : " / ";
    this.message.hidden = !message.length;
    this.message.replaceChildren(`${this.session.words.message}: `, el("b", {}, parts.join(gap)));
  }

  /** Take the mark on towards a square, or a point among them, as far as it stays on the board. */
  reach(point) {
    if (!this.anchor) return;
    const line = lineBetween(this.anchor, snapped(this.anchor, point));
    this.tip = line.findLast(([row, col]) => this.puzzle.cells[row]?.[col]);
    this.draw();
  }

  start(square) {
    this.anchor = this.tip = square;
    this.draw();
  }

  letGo() {
    this.anchor = this.tip = this.pressed = null;
    this.draw();
  }

  /** A word may be marked from either end. */
  finish() {
    const ends = [this.anchor, this.tip];
    this.letGo();
    for (const way of [ends, ends.toReversed()]) {
      const sum = checksum(this.lettersOf(lineBetween(way[0], way[1])).join());
      const at = this.puzzle.words.findIndex((word) => word.checksum === sum);
      if (at >= 0) return this.session.change(({ found }) => (found[at] ??= way));
    }
    if (`${ends[0]}` !== `${ends[1]}` && !this.isSolved())
      this.session.tell(this.session.words.not_a_word);
  }

  /** A press in line with an earlier tap marks the word's other end. Any other starts afresh. */
  press(event) {
    const square = event.isPrimary && this.board.placeAt(event);
    if (!square) return;
    this.board.element.setPointerCapture(event.pointerId);
    this.board.go(...square);
    this.isSecond = Boolean(this.anchor && lineBetween(this.anchor, square).length);
    this.pressed = square;
    if (this.isSecond) this.reach(square);
    else this.start(square);
  }

  /** To drag is always to mark from where the pointer went down. */
  drag(event) {
    if (!this.pressed || !event.isPrimary) return;
    const [x, y] = pointIn(this.svg, event);
    const col = this.puzzle.fromRight ? this.puzzle.cells[0].length - x : x;
    if (this.isSecond && `${[Math.floor(y), Math.floor(col)]}` === `${this.pressed}`) return;
    this.isSecond = false;
    this.anchor = this.pressed;
    this.reach([y - 0.5, col - 0.5]);
  }

  release() {
    if (!this.pressed) return;
    this.pressed = null;
    if (this.isSecond || `${this.anchor}` !== `${this.tip}`) this.finish();
  }

  key({ key }) {
    if (key === "Escape" && this.anchor) this.letGo();
    else if (key !== " " && key !== "Enter") return false;
    else if (this.anchor) this.finish();
    else this.start(this.board.place);
    return true;
  }

  /** Show so many of the words that have not been found. */
  reveal(count) {
    const { words, solution } = this.puzzle;
    this.session.change((state) => {
      const missing = [...words.keys()].filter((at) => !state.found[at]);
      for (const at of missing.slice(0, count)) {
        state.found[at] = solution[at];
        state.revealed.push(at);
      }
      if (count === Infinity) state.isRevealed = true;
    });
  }
}

export function play(session) {
  return new Player(session);
}
