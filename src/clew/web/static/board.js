// A grid of squares that the mouse and the keyboard can both move about in.

import { el, range } from "./page.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** With no handlers (click, doubleClick, move, key), it is only for looking at. */
  constructor(element, handlers) {
    Object.assign(this, { element, handlers, cells: [], row: 0, col: 0 });
    element.role = handlers ? "grid" : "table";
    if (!handlers) return;
    element.addEventListener("click", (event) => {
      const place = event.target.closest(".cell")?.place;
      if (!place) return;
      const wasHere = place[0] === this.row && place[1] === this.col;
      this.go(...place);
      handlers.click(event, wasHere);
      if (wasHere && event.detail === 2) handlers.doubleClick?.();
    });
    element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const step = ARROWS[event.key];
      const from = [this.row, this.col];
      if (step) {
        this.go(this.row + step[0], this.col + step[1]);
        handlers.move?.(event, from);
      }
      if (step || handlers.key?.(event)) event.preventDefault();
    });
  }

  go(row, col, takeFocus = true) {
    if (!this.cells[row]?.[col]) return;
    Object.assign(this.cells[this.row]?.[this.col] ?? {}, { tabIndex: -1, ariaSelected: null });
    [this.row, this.col] = [row, col];
    Object.assign(this.cells[row][col], { tabIndex: 0, ariaSelected: "true" });
    if (takeFocus) this.cells[row][col].focus();
  }

  /** `describe(row, col)` gives a square's className, label, and text or child element. */
  draw(rows, cols, describe) {
    if (this.cells.length !== rows || this.cells[0].length !== cols) this.build(rows, cols);
    for (const cell of this.cells.flat()) {
      const { className = "", text = "", child, number, label = text } = describe(...cell.place);
      const key = `${className}|${text}|${number}|${label}`;
      if (cell.drawn === key && !child) continue;
      cell.drawn = child ? null : key;
      cell.className = `cell ${className}`;
      cell.ariaLabel = `Row ${cell.place[0] + 1}, column ${cell.place[1] + 1}: ${label || "empty"}`;
      if (number) cell.dataset.number = number;
      else delete cell.dataset.number;
      cell.replaceChildren(child ?? text);
    }
  }

  build(rows, cols) {
    const usual = this.handlers ? { role: "gridcell", tabIndex: -1 } : { role: "cell" };
    this.cells = range(rows).map((row) =>
      range(cols).map((col) => el("div", { ...usual, place: [row, col] })),
    );
    this.element.replaceChildren(
      ...this.cells.map((cells) => el("div", { role: "row" }, ...cells)),
    );
    this.element.style.setProperty("--rows", rows);
    this.element.style.setProperty("--cols", cols);
    if (this.handlers) this.go(Math.min(this.row, rows - 1), Math.min(this.col, cols - 1), false);
  }
}
