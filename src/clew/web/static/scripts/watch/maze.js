// The maze scene: watch each method find the way. Every place is a tile, or a tiled maze's cell.

import { call } from "../shared/api.js";
import { $, counted } from "/play/dom.js";
import { board, form, newMaze, paint as paintTiles, showTools, work } from "./maze-editing.js";
import * as shaped from "./maze-shaped.js";

let paint = paintTiles;

/** Show the stage for this kind of maze, with no search on it yet. */
function prepare() {
  const isTiled = Boolean(work.state.tiled);
  $("view-watch").classList.toggle("is-tiled", isTiled);
  showTools();
  shaped.clear();
  if (!isTiled) paintTiles();
}

/** A tile as the page's labels have it: counting from 1, and in cells if walls lie between those. */
function named(tile) {
  if (work.state.tiled) return `cell ${tile}`;
  const [row, col] = tile.map((index) => (work.state.lattice ? (index + 1) / 2 : index + 1));
  return `row ${row}, column ${col}`;
}

function ending(path, isShortest) {
  if (!path.length) return "There is no way out.";
  return `${isShortest ? "The shortest way has" : "A way out, in"} ${counted(path.length - 1, "move")}.`;
}

function breadthFirst({ waves, path }) {
  function draw(frame) {
    const isOver = frame === waves.length;
    const reached = waves
      .slice(0, frame + 1)
      .flatMap((wave, far) => wave.map((tile) => [`${tile}`, far]));
    paint(new Map(reached), isOver ? path : [], waves[frame]);
    const caption = isOver
      ? ending(path, true)
      : `These squares are ${counted(frame, "move")} from the start.`;
    return { caption, stack: (waves[frame] ?? []).map(named) };
  }
  return { frames: waves.length + 1, draw, stackName: "The queue" };
}

/** One frame more than the steps shows the answer, which is known even if they were cut short. */
function depthFirst({ steps, cut, path: answer, method }) {
  const hasLabels = method === "labels";
  const places = steps.map(([, , tile]) => `${tile}`);
  function draw(frame) {
    const path = [];
    const seen = new Map();
    for (let at = 0; at < Math.min(frame, steps.length); at++) {
      const [action, depth, tile] = steps[at];
      if (action === "undo") path.pop();
      if (action !== "try") continue;
      path.push(tile);
      seen.set(places[at], hasLabels ? depth : null);
    }
    if (frame > steps.length) {
      paint(seen, answer);
      const skipped = cut
        ? `The page leaves out the steps after the first ${steps.length.toLocaleString()}. `
        : "";
      return { caption: skipped + ending(answer, hasLabels), stack: [] };
    }
    paint(seen, path, path.slice(-1));
    const [action, depth, tile] = steps[frame - 1] ?? [];
    let caption = "From each square, try down, up, left and right.";
    if (work.state.tiled)
      caption = "From each cell, try its neighbours in the order of their numbers.";
    if (action === "try") caption = `Enter ${named(tile)}.`;
    if (action === "undo") caption = `Step back from ${named(tile)}.`;
    if (action === "solution") caption = `The goal, in ${counted(depth, "move")}.`;
    return { caption, stack: path.map(named) };
  }
  const stops = steps.flatMap(([action], at) => (action === "solution" ? at + 1 : []));
  return { frames: steps.length + 2, stops, draw };
}

export const maze = {
  work,
  form,
  board: { takeKey: (event) => (work.state.tiled ? shaped : board).takeKey(event) },
  submit: newMaze,
  question: () => [work.state, form.state.method],
  prepare,
  clear: prepare,
  async ask(signal) {
    const { method } = form.state;
    return { method, ...(await call("maze.steps", { state: work.state, method }, signal)) };
  },
  show(answer) {
    paint = answer.layout ? shaped.painterOf(answer.layout) : paintTiles;
    return answer.waves ? breadthFirst(answer) : depthFirst(answer);
  },
};
