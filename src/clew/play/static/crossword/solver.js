// Solving a crossword. The state has the `letters` by square, and the squares that were `revealed`.

import { Board } from "../board.js";
import { checksum } from "../checksum.js";
import { el, placeSet, range, styled } from "../dom.js";
import { drawCrossword } from "./squares.js";

/** @import { Session } from "../session.js" */

const DIRECTIONS = ["across", "down"];

/** Without the light accents that a solver need not type. As `_plain` in kind/_page.py. */
const plain = (content = "") =>
  content
    .normalize("NFD")
    .replace(/[\u0300-\u0302\u0308]/g, "")
    .normalize();

const line = (number, clue) => [el("b", {}, number), el("span", { dir: "auto" }, ...styled(clue))];

export const list = (heading, items) =>
  el("section", {}, heading && el("h2", {}, heading), el("ol", {}, ...items));

/** A box with a number in its corner, and perhaps a letter. */
export function box(number, letter) {
  const element = el("span", { className: "box", ariaLabel: `${number}: ${letter}` }, letter);
  element.role = "img";
  element.dataset.number = number;
  return element;
}

function entryOf({ slot: [row, col, length, direction], ...rest }) {
  const cells = range(length).map((step) =>
    direction === "across" ? [row, col + step] : [row + step, col],
  );
  return { ...rest, direction, cells, places: cells.map(String) };
}

export class Solver {
  wrong = new Set();
  isRebus = false;

  /** @param {Session} session */
  constructor(session) {
    const { puzzle, words } = session;
    this.session = session;
    this.puzzle = puzzle;
    this.words = words;
    this.entries = puzzle.entries.map(entryOf);
    for (const entry of this.entries)
      entry.chain = [entry, ...entry.further.map((at) => this.entries[at])];
    const cells = this.entries
      .flatMap((entry) => entry.cells)
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    this.places = [...placeSet(cells)];
    this.entry = this.entries[0];
    const element = el("div", {
      className: "board crossword",
      dir: puzzle.fromRight ? "rtl" : "ltr",
    });
    element.ariaLabel = words.a_crossword;
    const handlers = {
      click: (event, wasHere) => this.takeClick(event) || this.click(wasHere),
      step: (down, right) => this.step(down, right),
      key: (event) => this.key(event),
    };
    this.board = new Board(element, handlers, words.square_at);
  }

  /** This is apart from the constructor, so that a variety's own fields are set before it draws. */
  start() {
    this.build();
    this.session.begin({
      fresh: { letters: {}, revealed: [] },
      board: this.board,
      draw: () => this.draw(),
      isSolved: () => this.isSolved(),
    });
    this.choose(this.entries.find((entry) => this.firstGap(entry)) ?? this.entry, false);
  }

  build() {
    const { session, words, puzzle } = this;
    this.clue = el("p", { className: "clue", dir: "auto", ariaLive: "polite" });
    const arrow = (text, key, by) =>
      session.button(text, () => this.nextEntry(by), { ariaLabel: words[key] });
    const strip = el(
      "div",
      { className: "strip" },
      arrow("‹", "previous_clue", -1),
      this.clue,
      arrow("›", "next_clue", 1),
    );
    const fit = el("div", { className: "fit" }, this.framed());
    const help = el("p", { className: "help keys" }, this.keysHelp());
    session.body.append(strip, fit, this.lists(), this.keyboard(), help);
    if (puzzle.variety) session.body.classList.add(`as-${puzzle.variety}`);
    this.solutionBoxes = el("p", {
      className: "boxes",
      role: "group",
      ariaLabel: words.solution_word,
    });
    if (puzzle.solutionCells) strip.append(this.solutionBoxes);
    this.listButton = session.button(words.clues, () => this.showLists(!this.isListing), {
      className: "for-lists",
    });
    session.tools.append(this.listButton);
    this.showLists(false);
    if (puzzle.hasRebus) {
      this.rebusButton = session.button(words.rebus, () => this.switchRebus());
      session.menu.append(this.rebusButton);
    }
    if (!puzzle.solution) return;
    session.tools.append(session.button(words.check, () => this.check()));
    const scopes = {
      letter: () => [`${this.board.place}`],
      word: () => this.chain().flatMap((entry) => entry.places),
      all: () => this.places,
    };
    for (const [name, places] of Object.entries(scopes)) {
      session.menu.append(
        session.button(`${words.reveal}: ${words[name].toLowerCase()}`, () =>
          this.reveal(places()),
        ),
      );
    }
  }

  /** The board, with whatever lies over it. */
  framed() {
    return this.board.element;
  }

  keysHelp() {
    return this.words.keys_crossword;
  }

  /** What an entry is called in the lists, and in full. */
  namesOf(entry) {
    return [entry.label, `${entry.label} ${this.puzzle.headings[entry.direction]}`];
  }

  /** What the strip beside the board says of the current entry. */
  showClue(entry) {
    if (entry === this.shownClue) return;
    const name = el("b", {}, this.namesOf(entry)[1]);
    this.clue.replaceChildren(name, " ", ...styled(entry.clue || `(${entry.cells.length})`));
    this.shownClue = entry;
    if (entry.row?.offsetParent) entry.row.scrollIntoView({ block: "nearest" });
  }

  /** Lists that come before those of the clues. */
  asides() {
    return this.puzzle.lists.map(([heading, items]) =>
      list(
        heading,
        items.map(([number, text]) => el("li", { className: "aside" }, ...line(number, text))),
      ),
    );
  }

  lists() {
    const row = (entry) => {
      entry.row = el("li", {}, ...line(this.namesOf(entry)[0], entry.clue));
      entry.row.onclick = () => {
        this.showLists(false);
        this.choose(entry);
      };
      return entry.row;
    };
    const clued = this.entries.filter((entry) => entry.clue);
    const byDirection = DIRECTIONS.map((way) => [
      way,
      clued.filter((entry) => entry.direction === way),
    ]);
    const lists = byDirection
      .filter(([, rows]) => rows.length)
      .map(([way, rows]) => list(this.puzzle.headings[way], rows.map(row)));
    const properties = {
      className: "lists",
      tabIndex: 0,
      role: "group",
      ariaLabel: this.words.clues,
    };
    this.listsElement = el("div", properties, ...this.asides(), ...lists);
    this.listsElement.dir = this.puzzle.fromRight ? "rtl" : "ltr";
    return this.listsElement;
  }

  keyboard() {
    const { session, words } = this;
    const key = (letter) => session.button(letter, () => this.type(letter), { tabIndex: -1 });
    const rows = this.puzzle.keyboard.map((letters) => el("div", {}, ...letters.map(key)));
    const wide = { className: "wide", tabIndex: -1 };
    rows
      .at(-1)
      .append(session.button("⌫", () => this.erase(true), { ...wide, ariaLabel: words.erase }));
    if (this.puzzle.hasRebus) {
      this.rebusKey = session.button("ab", () => this.switchRebus(), {
        ...wide,
        ariaLabel: words.rebus,
      });
      rows.at(-1).prepend(this.rebusKey);
    }
    return el("div", { className: "keyboard" }, ...rows);
  }

  /** On a small screen, the lists take the grid's place. */
  showLists(isListing) {
    this.isListing = isListing;
    this.listButton.ariaPressed = String(isListing);
    this.session.body.classList.toggle("is-listing", isListing);
    if (isListing) this.entry.row?.scrollIntoView({ block: "center" });
  }

  setRebus(isRebus) {
    this.isRebus = isRebus;
    for (const button of [this.rebusButton, this.rebusKey]) {
      if (button) button.ariaPressed = String(isRebus);
    }
  }

  /** Leaving a square that has been given its letters goes on to the next. */
  switchRebus() {
    const isDone = this.isRebus && this.contentAt(`${this.board.place}`);
    this.setRebus(!this.isRebus && this.puzzle.hasRebus);
    if (isDone) this.advance(1);
    this.draw();
  }

  contentAt(place) {
    return this.puzzle.shown[place] ?? this.session.state.letters[place] ?? "";
  }

  answerAt(place) {
    const [row, col] = place.split(",");
    return this.puzzle.solution[row][col];
  }

  /** A rebus square may be given just its first letter. */
  isRight(place) {
    const answer = plain(this.answerAt(place));
    return [answer, [...answer][0]].includes(plain(this.contentAt(place)));
  }

  isFull() {
    return this.places.every((place) => this.contentAt(place));
  }

  isSolved() {
    if (!this.isFull()) return false;
    if (this.puzzle.solution) return this.places.every((place) => this.isRight(place));
    const contents = this.places.map((place) => plain(this.contentAt(place)));
    const { rebusSums } = this.puzzle;
    if (!rebusSums) return checksum(contents.join()) === this.puzzle.checksum;
    const initials = contents.map(([first]) => first).join(); // as in `_rebus_sums`
    const isRight = (content, at) =>
      [...content].length === 1 || rebusSums.includes(checksum(`${initials};${at};${content}`));
    return checksum(initials) === rebusSums[0] && contents.every(isRight);
  }

  /** All the slots of the current answer, which may run on from one into another. */
  chain() {
    return (
      this.entries.find((each) => each.chain.includes(this.entry) && each.further.length)
        ?.chain ?? [this.entry]
    );
  }

  firstGap(entry) {
    return entry.cells.find((cell) => !this.contentAt(`${cell}`));
  }

  /** The squares that a variety shows to be like the current one. */
  alike() {
    return [];
  }

  draw() {
    const [head] = this.chain();
    const current = new Set(this.chain().flatMap((entry) => entry.places));
    const alike = new Set(this.alike());
    const revealed = new Set(this.session.state.revealed);
    const isShownWhole = this.puzzle.solution && this.isSolved(); // with each rebus and accent
    drawCrossword(this.board, this.puzzle, this.puzzle.labels, (cell) => {
      const place = `${cell}`;
      const flags = {
        current: current.has(place),
        own: place in this.puzzle.shown,
        revealed: revealed.has(place),
        alike: alike.has(place),
        wrong: this.wrong.has(`${place}=${this.contentAt(place)}`),
      };
      const text =
        isShownWhole && this.contentAt(place) ? this.answerAt(place) : this.contentAt(place);
      return { text, flags, remark: flags.wrong && "✗" };
    });
    this.showClue(head);
    const solution = this.puzzle.solutionCells ?? [];
    this.solutionBoxes.replaceChildren(
      ...solution.map((cell, at) => box(at + 1, this.contentAt(`${cell}`))),
    );
    for (const entry of this.entries) {
      entry.row?.classList.toggle("current", this.chain().includes(entry));
      entry.row?.classList.toggle("filled", !this.firstGap(entry));
    }
    if (this.isFull() && !this.isSolved() && !this.session.status.textContent) {
      this.session.tell("checksum" in this.puzzle ? this.words.not_yet : this.words.full);
    }
  }

  /** Start at its first square, filled or not, so that a whole answer can always be typed. */
  choose(entry, takesFocus = true) {
    this.entry = entry;
    this.setRebus(false);
    this.board.go(...entry.cells[0], takesFocus);
    this.draw();
  }

  /** Go to a square, and keep the direction if an entry runs that way through it. */
  moveTo(cell, direction = this.entry.direction) {
    const through = this.entries.filter((entry) => entry.places.includes(`${cell}`));
    this.entry = through.find((entry) => entry.direction === direction) ?? through[0] ?? this.entry;
    this.setRebus(false);
    this.board.go(...(through.length ? cell : this.entry.cells[0]));
    this.draw();
  }

  turn() {
    this.moveTo(
      this.board.place,
      DIRECTIONS.find((way) => way !== this.entry.direction),
    );
  }

  /**
   * A variety may have its own use for a click.
   * @type {(event: PointerEvent) => boolean}
   */
  takeClick = () => false;

  click(wasHere) {
    if (wasHere) this.turn();
    else this.moveTo(this.board.place);
  }

  /** An arrow across the current direction turns first. One along it leaps any blocks. */
  step(down, right) {
    const direction = down ? "down" : "across";
    const before = this.entry;
    this.moveTo(this.board.place, direction);
    if (this.entry !== before) return;
    let [row, col] = this.board.place;
    do [row, col] = [row + down, col + right];
    while (this.board.cells[row]?.[col] && !this.places.includes(`${row},${col}`));
    if (this.board.cells[row]?.[col]) this.moveTo([row, col], direction);
  }

  /** Go on to the next entry that has a gap, or just the next if the grid is full. */
  nextEntry(by) {
    const count = this.entries.length;
    const from = this.entries.indexOf(this.entry);
    const inTurn = range(count).map(
      (step) => this.entries[(from + by * (step + 1) + count) % count],
    );
    this.choose(inTurn.find((entry) => this.firstGap(entry)) ?? inTurn[0]);
  }

  /** Move along the current answer, into its further slots too. */
  advance(by) {
    const squares = this.chain().flatMap((entry) => entry.cells.map((cell) => ({ entry, cell })));
    const at = squares.findIndex(
      ({ entry, cell }) => entry === this.entry && `${cell}` === `${this.board.place}`,
    );
    const next = squares[at + by];
    if (!next) return;
    this.entry = next.entry;
    this.board.go(...next.cell);
  }

  write(place, content) {
    this.session.change(({ letters, revealed }) => {
      if (place in this.puzzle.shown || revealed.includes(place)) return;
      if (content) letters[place] = content;
      else delete letters[place];
    });
  }

  type(letter) {
    const place = `${this.board.place}`;
    if (!this.isRebus) this.advance(1);
    this.write(place, this.isRebus ? this.contentAt(place) + letter : letter);
  }

  erase(isBackwards) {
    if (isBackwards && !this.contentAt(`${this.board.place}`)) this.advance(-1);
    const place = `${this.board.place}`;
    this.write(place, this.isRebus ? [...this.contentAt(place)].slice(0, -1).join("") : "");
  }

  /** Tab leaves the grid after the last clue, or before the first, so that it is never a trap. */
  tab(by) {
    const next = this.entries[this.entries.indexOf(this.entry) + by];
    if (next) this.choose(next);
    return Boolean(next);
  }

  key(event) {
    const { key } = event;
    const by = event.shiftKey ? -1 : 1;
    if (key === "Tab") return this.board.element.contains(event.target) && this.tab(by);
    if (key === "Escape" && !this.isRebus) {
      this.session.root.querySelector("summary").focus();
      return false;
    }
    if (["Escape", "Insert", "["].includes(key)) this.switchRebus();
    else if (key === "Enter" && this.isRebus) this.switchRebus();
    else if (key === "Enter") this.nextEntry(by);
    else if (key === " ") this.turn();
    else if (key === "Home" || key === "End")
      this.moveTo(this.entry.cells.at(key === "Home" ? 0 : -1));
    else if (key === "Backspace" || key === "Delete") this.erase(key === "Backspace");
    else if (key === "i" && this.puzzle.keyboard.flat().includes("İ")) this.type("İ");
    else if (/^[a-z]$/i.test(key) && !this.puzzle.keyboard.flat().includes(key.toUpperCase()))
      this.session.tell(this.words.other_alphabet);
    else if (/^[\p{L}\p{N}]$/u.test(key)) this.type([...key.toUpperCase()][0]);
    else if ([...key].length === 1 && this.puzzle.keyboard.flat().includes(key)) this.type(key);
    else return false;
    return true;
  }

  /** A square stays marked for as long as it holds the same wrong letter. */
  check() {
    const wrong = this.places.filter((place) => this.contentAt(place) && !this.isRight(place));
    this.wrong = new Set(wrong.map((place) => `${place}=${this.contentAt(place)}`));
    this.draw();
    this.session.tellMistakes(wrong.length);
  }

  /** Any wrong letters among those `toClear` are rubbed out. */
  reveal(places, toClear = []) {
    this.session.change((state) => {
      for (const place of toClear.filter((each) => !this.isRight(each)))
        delete state.letters[place];
      for (const place of places.filter((each) => !this.isRight(each))) {
        state.letters[place] = this.answerAt(place);
        state.revealed.push(place);
      }
      if (places === this.places) state.isRevealed = true;
    });
  }
}
