import assert from "node:assert/strict";
import { test } from "node:test";
import { Cells } from "/play/maze/cells.js";
import { Random } from "./random.js";

const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];

/** A point at some degrees clockwise from the right, as the page has y going down. */
function pointAt(degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}

function mazeOf(shape, cells, passages) {
  const marks = [pointAt(180, 99), pointAt(0, 99)];
  return new Cells({ shape, cells, passages, marks, start: 0, goal: cells.length - 1 });
}

/** Cell 0, with a way to a neighbour at each of some angles. */
function star(...angles) {
  const cells = [[0, 0], ...angles.map((angle) => pointAt(angle, 10))];
  const passages = angles.map((_, at) => [0, at + 1]);
  return mazeOf("hex", cells, passages);
}

const rounded = (points) => points.map((point) => point.map(Math.round)).join(" ");

test("a passage leads both ways", () => {
  const maze = star(0, 120);
  assert.deepEqual(maze.waysFrom(0), [1, 2]);
  assert.deepEqual(maze.waysFrom(2), [0]);
});

test("a key takes the way that it points along, or none", () => {
  const maze = star(0, 180);
  assert.deepEqual(maze.stepFor(0, "ArrowRight"), [1]);
  assert.deepEqual(maze.stepFor(0, "ArrowLeft"), [2]);
  assert.deepEqual(maze.stepFor(0, "ArrowUp"), []);
  assert.equal(maze.stepFor(0, "Enter"), null);
});

test("the corners of a number pad take a hexagon's slanting ways", () => {
  const maze = star(0, 60, 120, 180, 240, 300);
  const keys = ["ArrowRight", "PageDown", "End", "ArrowLeft", "Home", "PageUp"];
  const reached = keys.flatMap((key) => maze.stepFor(0, key));
  assert.deepEqual(reached, [1, 2, 3, 4, 5, 6]);
});

test("the arrows reach each of up to four ways, however those lie", () => {
  const random = new Random(9);
  for (let trial = 0; trial < 200; trial++) {
    const angles = random.list(1 + random.below(4), () => random.below(360));
    const maze = star(...angles);
    const reached = ARROWS.flatMap((key) => maze.stepFor(0, key));
    assert.equal(new Set(reached).size, angles.length, `${angles}`);
  }
});

test("a point means the nearest cell", () => {
  const maze = star(0, 90);
  assert.equal(maze.at(4, 4), 0);
  assert.equal(maze.at(6, 1), 1);
  assert.equal(maze.at(-3, 50), 2);
});

test("a line starts at the first mark, and has the second once it is at the goal", () => {
  const maze = star(0, 90);
  assert.equal(rounded(maze.lineAlong([0, 1])), "-99,0 0,0 10,0");
  assert.equal(rounded(maze.lineAlong([0, 2])), "-99,0 0,0 0,10 99,0");
});

test("in a circle, a line follows the inner ring and then goes straight out", () => {
  const maze = mazeOf("circle", [pointAt(0, 100), pointAt(90, 200), [0, 0]], [[0, 1]]);
  const afterItsStart = (path) => rounded(maze.lineAlong(path).slice(2));
  assert.equal(afterItsStart([0, 1]), "100,0 92,38 71,71 38,92 0,100 0,200");
  assert.equal(afterItsStart([1, 0]), "0,200 0,100 38,92 71,71 92,38 100,0");
});
