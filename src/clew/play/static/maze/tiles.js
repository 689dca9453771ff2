// A maze of square tiles, which are numbered in reading order. cells.js has the same methods.

import { ARROWS, range } from "../dom.js";

/** A maze's tiles. If it `isThin`, its walls are lines, and only its odd tiles are cells. */
export class Tiles {
  constructor({ size: [rows, cols], walls, isThin, start, goals }) {
    this.rows = rows;
    this.cols = cols;
    this.isThin = isThin;
    this.bits = atob(walls);
    this.corridor = isThin ? 2 : 1;
    this.bounds = [0, 0, cols - 1, rows - 1];
    this.stepsACell = this.corridor;
    this.start = this.numberOf(start);
    this.goals = new Set(goals.map((goal) => this.numberOf(goal)));
  }

  numberOf([row, col]) {
    return row * this.cols + col;
  }

  placeOf(tile) {
    return [Math.floor(tile / this.cols), tile % this.cols];
  }

  isWall(row, col) {
    const tile = this.numberOf([row, col]);
    return Boolean((this.bits.charCodeAt(tile >> 3) >> (7 - (tile % 8))) & 1);
  }

  isOpen(row, col) {
    return row >= 0 && col >= 0 && row < this.rows && col < this.cols && !this.isWall(row, col);
  }

  /** The open tile one step from another, or null. */
  beyond(tile, [down, right]) {
    const [row, col] = this.placeOf(tile);
    return this.isOpen(row + down, col + right) ? this.numberOf([row + down, col + right]) : null;
  }

  /** The walls as an SVG path: lines to stroke if it is thin, or else squares to fill. */
  outline() {
    const parts = [];
    for (const row of range(this.rows)) {
      for (const col of range(this.cols).filter((each) => this.isWall(row, each))) {
        if (!this.isThin) parts.push(`M${col - 0.5} ${row - 0.5}h1v1h-1z`);
        else if (
          row % 2 === 0 &&
          col % 2 === 1 &&
          (this.isOpen(row - 1, col) || this.isOpen(row + 1, col))
        ) {
          parts.push(`M${col - 1} ${row}h2`);
        } else if (
          row % 2 === 1 &&
          col % 2 === 0 &&
          (this.isOpen(row, col - 1) || this.isOpen(row, col + 1))
        ) {
          parts.push(`M${col} ${row - 1}v2`);
        }
      }
    }
    return parts.join("");
  }

  waysFrom(tile) {
    const beside = Object.values(ARROWS).map((arrow) => this.beyond(tile, arrow));
    return beside.filter((next) => next !== null);
  }

  pointOf(tile) {
    return this.placeOf(tile).reverse();
  }

  markOf(tile) {
    return this.pointOf(tile);
  }

  lineAlong(path) {
    return path.map((tile) => this.pointOf(tile));
  }

  /** An arrow goes one cell, which in a thin maze is two tiles, or one from a gap in its rim. */
  stepFor(tile, key) {
    if (!ARROWS[key]) return null;
    const first = this.beyond(tile, ARROWS[key]);
    if (first === null) return [];
    const isCell = this.placeOf(first).every((index) => index % 2 === 1);
    const second = this.isThin && !isCell ? this.beyond(first, ARROWS[key]) : null;
    return second === null ? [first] : [first, second];
  }

  /** The tile at a point: in a thin maze the nearest cell, unless a goal is nearer. */
  at(x, y) {
    const { rows, cols, isThin } = this;
    const within = (value, least, most) => Math.min(Math.max(value, least), most);
    const nearest = this.numberOf([
      within(Math.round(y), 0, rows - 1),
      within(Math.round(x), 0, cols - 1),
    ]);
    if (!isThin || this.goals.has(nearest)) return nearest;
    const odd = (value, count) => within(2 * Math.floor(value / 2) + 1, 1, count - 2);
    return this.numberOf([odd(y, rows), odd(x, cols)]);
  }
}
