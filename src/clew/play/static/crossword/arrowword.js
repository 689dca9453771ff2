// Solving an arrowword. A click on a clue goes to its answer.

import { el } from "../dom.js";
import { shape } from "../svg.js";
import { drawArrows } from "./arrows.js";
import { Solver } from "./solver.js";

const ARROWS = { across: "→", down: "↓" };

export class Arrowword extends Solver {
  /** @override */
  framed() {
    const svg = shape("svg", { class: "arrows", "aria-hidden": true });
    drawArrows(svg, this.puzzle.arrows, this.puzzle.rows);
    return el("div", { className: "framed" }, this.board.element, svg);
  }

  /** Only an entry whose clue did not fit in its square has a number. */
  isListed(entry) {
    return this.puzzle.arrows.listed.includes(this.entries.indexOf(entry));
  }

  /** @override */
  namesOf(entry) {
    return this.isListed(entry) ? super.namesOf(entry) : ["", ARROWS[entry.direction]];
  }

  /** @override */
  build() {
    super.build();
    for (const entry of this.entries) entry.row?.classList.toggle("listed", this.isListed(entry));
  }

  /**
   * Of two clues in a square, it is the one that was touched; or if that is current, the other.
   * @override
   */
  takeClick = (event) => {
    const entries = this.puzzle.arrows.squares[`${this.board.place}`]?.map(
      (at) => this.entries[at],
    );
    if (!entries) return false;
    const { top, height } = event.target.closest(".cell").getBoundingClientRect();
    const touched = entries[Math.floor(((event.clientY - top) / height) * entries.length)];
    const other = entries.find((entry) => entry !== this.entry);
    this.choose(touched && touched !== this.entry ? touched : (other ?? this.entry));
    return true;
  };
}
