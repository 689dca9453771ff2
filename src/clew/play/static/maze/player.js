// Tracing a maze. The state has the `path` so far, as the numbers of its tiles or its cells.

import { el } from "../dom.js";
import { pointIn, shape } from "../svg.js";
import { Cells } from "./cells.js";
import { drawMaze } from "./drawing.js";
import { Tiles } from "./tiles.js";

/** @import { Session } from "../session.js" */

const REACH = 4; // cells that the line may go round a corner to catch up with a finger

/** The shortest way to a tile that `isWanted`, of at most so many steps, or null. */
function wayFrom(maze, start, isWanted, most = Infinity) {
  const cameFrom = new Map([[start, null]]);
  let wave = [start];
  for (let steps = 0; wave.length && steps <= most; steps++) {
    const found = wave.find(isWanted);
    if (found !== undefined) {
      const way = [];
      for (let tile = found; tile !== null; tile = cameFrom.get(tile)) way.push(tile);
      return way.reverse();
    }
    wave = wave.flatMap((tile) => {
      const fresh = maze.waysFrom(tile).filter((next) => !cameFrom.has(next));
      for (const next of fresh) cameFrom.set(next, tile);
      return fresh;
    });
  }
  return null;
}

/** Take a path on through some tiles. Coming to one that it has already takes it back to there. */
function extend(path, tiles, goals) {
  for (const tile of tiles) {
    const at = path.lastIndexOf(tile);
    if (at >= 0) path.length = at + 1;
    else if (!goals.has(path.at(-1))) path.push(tile);
  }
}

class Player {
  stroke = null; // while the pointer is down: whether it has moved the line yet

  /** @param {Session} session */
  constructor(session) {
    const { puzzle, words } = session;
    const maze = puzzle.layout ? new Cells(puzzle.layout) : new Tiles(puzzle);
    this.session = session;
    this.maze = maze;
    this.goals = maze.goals;
    this.build();
    const { showPath } = drawMaze(this.svg, maze);
    if (puzzle.mayReveal) session.menu.append(session.button(words.show_way, () => this.reveal()));
    session.begin({
      fresh: { path: [maze.start] },
      board: {
        focus: () => this.svg.focus({ preventScroll: true }),
        takeKey: (event) => this.key(event),
      },
      draw: () => showPath(session.state.path),
      isSolved: () => this.goals.has(this.head),
    });
  }

  get head() {
    return this.session.state.path.at(-1);
  }

  build() {
    const { words, body } = this.session;
    this.svg = shape("svg", {
      class: "trace",
      tabindex: 0,
      role: "application",
      "aria-label": words.keys_maze,
    });
    this.svg.onkeydown = (event) => this.key(event);
    this.svg.onpointerdown = (event) => this.press(event);
    this.svg.onpointermove = (event) => {
      if (this.stroke && event.isPrimary) this.drag(event);
    };
    this.svg.onlostpointercapture = () => (this.stroke = null);
    body.append(
      el("div", { className: "fit" }, this.svg),
      el("p", { className: "help" }, words.keys_maze),
    );
  }

  key(event) {
    const way = this.maze.stepFor(this.head, event.key);
    if (event.key === "Backspace") this.session.undo();
    if (!way || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.session.change(({ path }) => extend(path, way, this.goals));
  }

  tileAt(event) {
    return this.maze.at(...pointIn(this.svg, event));
  }

  /** A press on the line takes it back to there. */
  press(event) {
    if (!event.isPrimary) return;
    this.svg.setPointerCapture(event.pointerId);
    this.stroke = { hasMoved: false };
    const tile = this.tileAt(event);
    if (this.session.state.path.includes(tile)) this.follow([tile]);
    else this.drag(event);
  }

  drag(event) {
    const wanted = this.tileAt(event);
    const way = wayFrom(
      this.maze,
      this.head,
      (tile) => tile === wanted,
      REACH * this.maze.stepsACell,
    );
    if (way) this.follow(way);
  }

  follow(way) {
    const before = this.session.state;
    this.session.change(({ path }) => extend(path, way, this.goals), this.stroke.hasMoved);
    this.stroke.hasMoved ||= this.session.state !== before;
  }

  reveal() {
    const way = wayFrom(this.maze, this.maze.start, (tile) => this.goals.has(tile));
    this.session.change((state) => Object.assign(state, { path: way, isRevealed: true }));
  }
}

export function play(session) {
  return new Player(session);
}
