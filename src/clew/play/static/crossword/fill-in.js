// Solving a fill-in. A click on a word writes it in the current entry, and a used one is struck out.

import { el } from "../dom.js";
import { list, Solver } from "./solver.js";

export class FillIn extends Solver {
  choices = this.puzzle.toFit.map(([written, letters]) => ({
    written,
    letters,
    button: this.session.button(written, () => this.fit(letters)),
  }));

  /** @override */
  namesOf(entry) {
    return ["", this.session.say("letters", entry.cells.length)];
  }

  /** @override */
  asides() {
    const lengths = [...new Set(this.choices.map(({ letters }) => letters.length))];
    const lists = lengths.map((length) => {
      const alike = this.choices.filter(({ letters }) => letters.length === length);
      const section = list(
        this.session.say("letters", length),
        alike.map(({ button }) => el("li", {}, button)),
      );
      section.querySelector("ol").className = "to-fit";
      return section;
    });
    return [...super.asides(), ...lists];
  }

  /** @override */
  build() {
    super.build();
    this.listButton.textContent = this.words.words;
    this.clue.tabIndex = 0; // it scrolls, if it has many words
  }

  /** The words that are in the grid so far, each as its letters with commas between. */
  placed() {
    return this.entries.map((entry) => `${entry.places.map((place) => this.contentAt(place))}`);
  }

  /**
   * The unused words of its length, which a small screen has no other room for.
   * @override
   */
  showClue(entry) {
    const placed = this.placed();
    const left = this.choices.filter(
      ({ letters }) => letters.length === entry.cells.length && !placed.includes(`${letters}`),
    );
    const words = left.map(({ written }) => written).join(", ");
    if (this.clue.textContent !== `${this.namesOf(entry)[1]} ${words}`)
      this.clue.replaceChildren(el("b", {}, this.namesOf(entry)[1]), ` ${words}`);
  }

  /** @override */
  draw() {
    super.draw();
    const placed = this.placed();
    for (const { written, letters, button } of this.choices) {
      button.replaceChildren(placed.includes(`${letters}`) ? el("s", {}, written) : written);
      button.disabled = letters.length !== this.entry.cells.length;
    }
  }

  fit(word) {
    this.showLists(false);
    this.session.change(({ letters, revealed }) => {
      this.entry.places.forEach((place, at) => {
        if (!(place in this.puzzle.shown || revealed.includes(place))) letters[place] = word[at];
      });
    });
  }
}
