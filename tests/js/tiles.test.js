import assert from "node:assert/strict";
import { test } from "node:test";
import { Tiles } from "/play/maze/tiles.js";
import { Random } from "./random.js";

/** A maze from its rows, with the walls packed as a page has them: eight to a byte, in base 64. */
function tilesOf(rows, isThin, goal = [0, 0]) {
  const bits = rows.join("").replaceAll("#", "1").replaceAll(".", "0");
  const bytes = bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2));
  const walls = btoa(String.fromCharCode(...bytes));
  return new Tiles({
    size: [rows.length, rows[0].length],
    walls,
    isThin,
    start: [0, 1],
    goals: [goal],
  });
}

const SOLID = tilesOf(["..#", "#.."], false);
const THIN = tilesOf(
  [
    "#.###", // tiles 0 to 4
    "#...#", // 5 to 9
    "###.#", // 10 to 14
    "#...#", // 15 to 19
    "#.###", // 20 to 24
  ],
  true,
  [4, 1],
);

test("tiles are numbered in reading order, and a point is across and then down", () => {
  assert.equal(THIN.start, 1);
  assert.deepEqual([...THIN.goals], [21]);
  assert.deepEqual(SOLID.placeOf(5), [1, 2]);
  assert.deepEqual(SOLID.pointOf(5), [2, 1]);
  assert.equal(SOLID.lineAlong([0, 1, 4]).join(" "), "0,0 1,0 1,1");
});

test("the ways from a tile of a random maze are the open tiles beside it", () => {
  const random = new Random(8);
  for (let trial = 0; trial < 50; trial++) {
    const width = 2 + random.below(9);
    const row = () => random.list(width, () => random.choice("..#")).join("");
    const rows = random.list(1 + random.below(6), row);
    const maze = tilesOf(rows, false);
    const tiles = [...rows.join("")];
    const distance = (one, other) =>
      Math.abs(Math.floor(one / width) - Math.floor(other / width)) +
      Math.abs((one % width) - (other % width));
    const open = [...tiles.keys()].filter((tile) => tiles[tile] === ".");
    for (const tile of tiles.keys()) {
      const beside = open.filter((other) => distance(tile, other) === 1);
      assert.deepEqual(new Set(maze.waysFrom(tile)), new Set(beside));
    }
  }
});

test("an arrow goes one tile in a solid maze, and never through a wall or the edge", () => {
  assert.deepEqual(SOLID.stepFor(1, "ArrowDown"), [4]);
  assert.deepEqual(SOLID.stepFor(1, "ArrowRight"), []);
  assert.deepEqual(SOLID.stepFor(1, "ArrowUp"), []);
  assert.equal(SOLID.stepFor(1, "a"), null);
});

test("an arrow goes two tiles in a thin maze, but one to or from its rim", () => {
  assert.deepEqual(THIN.stepFor(6, "ArrowRight"), [7, 8]);
  assert.deepEqual(THIN.stepFor(6, "ArrowDown"), []);
  assert.deepEqual(THIN.stepFor(1, "ArrowDown"), [6]);
  assert.deepEqual(THIN.stepFor(16, "ArrowDown"), [21]);
});

test("a point means the nearest tile; or in a thin maze, the nearest cell or goal", () => {
  assert.equal(SOLID.at(1.6, 0.9), 5);
  assert.equal(SOLID.at(-9, 9), 3);
  assert.equal(THIN.at(1.9, 1), 6);
  assert.equal(THIN.at(2.1, 1), 8);
  assert.equal(THIN.at(9, 9), 18);
  assert.equal(THIN.at(1, 3.8), 21);
});

test("solid walls are squares, and thin ones are lines", () => {
  assert.equal(SOLID.outline(), "M1.5 -0.5h1v1h-1zM-0.5 0.5h1v1h-1z");
  assert.equal(THIN.outline(), "M2 0h2M0 0v2M4 0v2M0 2h2M0 2v2M4 2v2M2 4h2");
});
