// Solving a codeword. A letter goes into every square that has its number.

import { el, range } from "../dom.js";
import { box, Solver } from "./solver.js";

export class Codeword extends Solver {
  numbers = new Map(this.puzzle.labels.map(([row, col, label]) => [`${row},${col}`, +label]));
  alphabet = el("p", { className: "alphabet" });
  boxes = el("p", { className: "boxes" });

  placesOf(number) {
    return [...this.numbers.keys()].filter((place) => this.numbers.get(place) === number);
  }

  letterFor(number) {
    return this.contentAt(this.placesOf(number)[0]);
  }

  /** @override */
  keysHelp() {
    return this.words.keys_codeword;
  }

  /** @override */
  asides() {
    const rule = el("p", {}, this.words.rule_codeword);
    return [...super.asides(), el("section", {}, rule, this.alphabet, this.boxes)];
  }

  /** @override */
  build() {
    super.build();
    this.listButton.textContent = this.words.code_key;
  }

  /** @override */
  alike() {
    return this.placesOf(this.numbers.get(`${this.board.place}`));
  }

  /**
   * The current word as far as it is known, with a number for each letter that is not.
   * @override
   */
  showClue(entry) {
    const squares = entry.places.map((place) => this.contentAt(place) || this.numbers.get(place));
    const text = squares.join(" ");
    if (this.clue.textContent !== text) this.clue.textContent = text;
  }

  /** @override */
  draw() {
    super.draw();
    const letters = range(this.puzzle.code.size).map((at) => this.letterFor(at + 1));
    const crossedOff = (letter) => el(letters.includes(letter) ? "s" : "span", {}, letter);
    this.alphabet.replaceChildren(...this.puzzle.code.alphabet.map(crossedOff));
    this.boxes.replaceChildren(...letters.map((letter, at) => box(at + 1, letter)));
    for (const key of this.session.body.querySelectorAll(".keyboard button"))
      key.classList.toggle("used", letters.includes(key.textContent));
  }

  /**
   * No two numbers have one letter, so it is taken from any other that had it.
   * @override
   */
  write(place, letter) {
    const isFixed = (each) =>
      each in this.puzzle.shown || this.session.state.revealed.includes(each);
    const places = this.placesOf(this.numbers.get(place));
    const rivals = this.places.filter((each) => letter && this.contentAt(each) === letter);
    if (isFixed(place)) return this.draw();
    if (rivals.some(isFixed)) {
      this.moveTo(place.split(",").map(Number));
      return this.session.tell(this.session.say("letter_is_given", letter));
    }
    this.session.change(({ letters }) => {
      for (const each of [...rivals, ...places]) delete letters[each];
      for (const each of letter ? places : []) letters[each] = letter;
    });
  }

  /** @override */
  reveal(places) {
    if (places === this.places) return super.reveal(places);
    const answers = new Set(places.map((place) => this.answerAt(place)));
    const alike = this.places.filter((place) => answers.has(this.answerAt(place)));
    const mistaken = this.places.filter((place) => answers.has(this.contentAt(place)));
    super.reveal(alike, mistaken);
  }
}
