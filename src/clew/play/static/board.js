// A grid of squares that the mouse and the keyboard can both move about in.

import { ARROWS, el, range } from "./dom.js";

export class Board {
  #isCursorChosen = false; // or else it is only where the board opened

  /** With no handlers (click, doubleClick, step, move, key), it is only for looking at. */
  constructor(element, handlers, naming = "Row {row}, column {column}") {
    this.element = element;
    this.handlers = handlers;
    this.naming = naming;
    this.cells = [];
    this.row = 0;
    this.col = 0;
    element.role = handlers ? "grid" : "table";
    if (!handlers) return;
    element.addEventListener("click", (event) => {
      const place = event.target.closest(".cell")?.place;
      if (!place) return;
      const wasHere = this.#isCursorChosen && `${place}` === `${this.place}`;
      this.go(...place);
      handlers.click?.(event, wasHere);
      if (wasHere && event.detail === 2) handlers.doubleClick?.();
    });
    element.addEventListener("keydown", (event) => this.takeKey(event));
  }

  /** @returns {Place} */
  get place() {
    return [this.row, this.col];
  }

  /** Act on a key. If it means anything to the board, the board takes the focus. */
  takeKey(event) {
    const isAltGr = event.getModifierState?.("AltGraph");
    if ((event.ctrlKey || event.metaKey || event.altKey) && !isAltGr) return;
    const step = ARROWS[event.key];
    const from = this.place;
    if (step) {
      const rightwards = this.element.dir === "rtl" ? -step[1] : step[1];
      if (this.handlers.step) this.handlers.step(step[0], rightwards);
      else this.go(this.row + step[0], this.col + rightwards);
      this.handlers.move?.(event, from);
    }
    if (step || this.handlers.key?.(event)) {
      event.preventDefault();
      this.#isCursorChosen = true;
      if (!document.querySelector("dialog[open]")) this.focus();
    }
  }

  focus() {
    this.cells[this.row]?.[this.col]?.focus({ preventScroll: true });
  }

  go(row, col, takeFocus = true) {
    if (!this.cells[row]?.[col]) return;
    Object.assign(this.cells[this.row]?.[this.col] ?? {}, { tabIndex: -1, ariaSelected: null });
    [this.row, this.col] = [row, col];
    Object.assign(this.cells[row][col], { tabIndex: 0, ariaSelected: "true" });
    this.#isCursorChosen = takeFocus;
    if (takeFocus) this.focus();
  }

  /** The square under the pointer, if it is one of this board's. */
  placeAt({ clientX, clientY }) {
    const cell = document.elementFromPoint(clientX, clientY)?.closest(".cell");
    return this.element.contains(cell ?? null) ? cell.place : null;
  }

  /** `describe(row, col)` gives a square's className, label, shade, and text or child element. */
  draw(rows, cols, describe) {
    if (this.cells.length !== rows || this.cells[0].length !== cols) this.build(rows, cols);
    for (const cell of this.cells.flat()) {
      const look = describe(...cell.place);
      const { className = "", text = "", child, number, mark, shade = "", label = text } = look;
      const key = `${className}|${text}|${number}|${mark}|${label}|${shade}`;
      if (cell.drawn === key && !child) continue;
      cell.drawn = child ? null : key;
      cell.className = `cell ${className}`;
      const where = this.naming
        .replace("{row}", cell.place[0] + 1)
        .replace("{column}", cell.place[1] + 1);
      cell.ariaLabel = label ? `${where}: ${label}` : where;
      cell.style.setProperty("--paper", shade);
      if (number) cell.dataset.number = number;
      else delete cell.dataset.number;
      cell.replaceChildren(child ?? text);
      if (mark) cell.append(el("small", { className: "mark", ariaHidden: "true" }, mark));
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
