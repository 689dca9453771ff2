// A hexagonal, triangular or round maze, from `layout_of` in tiled/_outline.py.
// tiles.js has the same methods.

import { range } from "../dom.js";

const TURN = 2 * Math.PI;
const ARROW_ANGLES = {
  ArrowRight: 0,
  ArrowDown: TURN / 4,
  ArrowLeft: TURN / 2,
  ArrowUp: -TURN / 4,
};
// The corners of a number pad.
const CORNER_ANGLES = {
  PageDown: TURN / 8,
  End: (3 * TURN) / 8,
  Home: (5 * TURN) / 8,
  PageUp: -TURN / 8,
};
const WIDEST_MISS = 0.22 * TURN; // between a key's direction and the way that it takes

/** The turn from one angle to another, of at most half a turn either way. */
const turnBetween = (from, to) => ((((to - from) % TURN) + 1.5 * TURN) % TURN) - TURN / 2;
const angleOf = ([x, y]) => Math.atan2(y, x);

/** An arrow for each of up to four angles, no two the same, so that together they miss least. */
function arrowsFor(angles, arrows = Object.keys(ARROW_ANGLES)) {
  if (!angles.length) return { keys: [], miss: 0 };
  const choices = arrows.map((key) => {
    const others = arrows.filter((other) => other !== key);
    const rest = arrowsFor(angles.slice(1), others);
    return {
      keys: [key, ...rest.keys],
      miss: rest.miss + turnBetween(ARROW_ANGLES[key], angles[0]) ** 2,
    };
  });
  return choices.reduce((best, choice) => (choice.miss < best.miss ? choice : best));
}

export class Cells {
  isThin = true;
  stepsACell = 1;

  constructor(layout) {
    this.shape = layout.shape;
    this.corridor = layout.corridor;
    this.bounds = layout.bounds;
    this.cells = layout.cells;
    this.walls = layout.walls;
    this.marks = layout.marks;
    this.start = layout.start;
    this.goal = layout.goal;
    this.goals = new Set([layout.goal]);
    this.ways = layout.cells.map(() => []);
    for (const [one, other] of layout.passages) {
      this.ways[one].push(other);
      this.ways[other].push(one);
    }
  }

  outline() {
    return this.walls;
  }

  waysFrom(cell) {
    return this.ways[cell];
  }

  pointOf(cell) {
    return this.cells[cell];
  }

  markOf(end) {
    return this.marks[end === this.start ? 0 : 1];
  }

  /** The points after one cell's centre, as far as the next one's. In a circle they follow the rings. */
  #move(from, to) {
    if (this.shape !== "circle") return [to];
    const [inner, outer] = Math.hypot(...from) < Math.hypot(...to) ? [from, to] : [to, from];
    const radius = Math.hypot(...inner);
    const turn = turnBetween(angleOf(inner), angleOf(outer));
    const angles = range(5).map((step) => angleOf(inner) + (turn * step) / 4);
    const points = [
      ...angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]),
      outer,
    ];
    return inner === from ? points : points.reverse();
  }

  lineAlong(path) {
    const centres = path.map((cell) => this.cells[cell]);
    const moves = centres.slice(1).flatMap((to, at) => this.#move(centres[at], to));
    const last = path.at(-1) === this.goal ? [this.marks[1]] : [];
    return [this.marks[0], centres[0], ...moves, ...last];
  }

  /** A key takes the way that it points most nearly along; but the arrows share out up to four ways. */
  stepFor(cell, key) {
    const wanted = ARROW_ANGLES[key] ?? CORNER_ANGLES[key];
    if (wanted === undefined) return null;
    const [x, y] = this.cells[cell];
    const ways = this.ways[cell];
    const angles = ways.map((near) => angleOf([this.cells[near][0] - x, this.cells[near][1] - y]));
    const wayOfArrow = ways.length <= 4 ? arrowsFor(angles).keys.indexOf(key) : -1;
    if (wayOfArrow >= 0) return [ways[wayOfArrow]];
    const misses = angles.map((angle) => Math.abs(turnBetween(wanted, angle)));
    const least = Math.min(...misses);
    return least < WIDEST_MISS ? [ways[misses.indexOf(least)]] : [];
  }

  at(x, y) {
    const distances = this.cells.map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
    return distances.reduce((best, far, cell) => (far < distances[best] ? cell : best), 0);
  }
}
