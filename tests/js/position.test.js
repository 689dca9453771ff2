import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clashesIn,
  CLASSIC,
  enter,
  freshPosition,
  markAll,
  markedDigits,
  peersFor,
} from "/play/sudoku/position.js";
import { Random } from "./random.js";

const digitsOf = (text) => [...text.replaceAll(" ", "")].map(Number);
const SMALL = { regions: digitsOf("1122 1122 3344 3344"), groups: [], sums: [] };
const PEERS = peersFor(SMALL);
const EMPTY = "0000 0000 0000 0000";
const CELLS = [...Array(81).keys()];

/** Whether two cells of a classic grid share a row, a column or a box. */
function sees(one, other) {
  const [row, otherRow] = [one, other].map((cell) => Math.floor(cell / 9));
  const [col, otherCol] = [one, other].map((cell) => cell % 9);
  const isInBand = Math.floor(row / 3) === Math.floor(otherRow / 3);
  const isInStack = Math.floor(col / 3) === Math.floor(otherCol / 3);
  return one !== other && (row === otherRow || col === otherCol || (isInBand && isInStack));
}

const SEEN = CELLS.map((cell) => CELLS.filter((other) => sees(cell, other)));

test("a classic cell's peers are its row, its column and its box", () => {
  assert.deepEqual(peersFor(CLASSIC), SEEN);
});

test("an extra group adds peers to its own cells alone", () => {
  const peers = peersFor({ ...SMALL, groups: [[0, 5, 10, 15]] });
  assert.deepEqual(peers[0], [1, 2, 3, 4, 5, 8, 10, 12, 15]);
  assert.deepEqual(peers[1], [0, 2, 3, 4, 5, 9, 13]);
});

test("the lowest bit is the mark for 1", () => {
  assert.deepEqual(markedDigits(0b100000101, 9), [1, 3, 9]);
});

test("the pencil switches a mark on and off, but not under a digit", () => {
  const position = freshPosition(digitsOf(EMPTY));
  for (const digit of [1, 3, 4, 1]) enter(position, PEERS, 0, digit, true);
  assert.equal(position.marks[0], 0b1100);
  enter(position, PEERS, 0, 2, false);
  enter(position, PEERS, 0, 1, true);
  assert.equal(position.marks[0], 0b1100);
  assert.equal(position.cells[0], 2);
  assert.equal(position.givens[0], 0);
});

test("erasing takes the digit first, and then the marks", () => {
  const position = freshPosition(digitsOf(EMPTY));
  enter(position, PEERS, 0, 3, true);
  enter(position, PEERS, 0, 2, false);
  enter(position, PEERS, 0, 0, false);
  assert.deepEqual([position.cells[0], position.marks[0]], [0, 0b100]);
  enter(position, PEERS, 0, 0, false);
  assert.equal(position.marks[0], 0);
});

test("a mark that was rubbed out comes back once no digit rules it out", () => {
  const position = freshPosition(digitsOf(EMPTY));
  enter(position, PEERS, 0, 1, true);
  enter(position, PEERS, 3, 1, false);
  enter(position, PEERS, 12, 1, false);
  assert.equal(position.marks[0], 0);
  enter(position, PEERS, 3, 0, false);
  assert.equal(position.marks[0], 0);
  enter(position, PEERS, 12, 0, false);
  assert.deepEqual(position.marks, digitsOf("1000 0000 0000 0000"));
});

test("once all is marked, the marks stay just the digits that no peer holds", () => {
  const random = new Random(7);
  const peers = peersFor(CLASSIC);
  const givens = CELLS.map((cell) => (cell % 10 === 0 ? 1 + cell / 10 : 0));
  const free = CELLS.filter((cell) => !givens[cell]);
  const position = freshPosition(givens);
  const move = () => enter(position, peers, random.choice(free), 1 + random.below(9), false);
  random.list(10, move);
  markAll(position, peers);
  for (let turn = 0; turn < 150; turn++) {
    move();
    const filled = free.filter((cell) => position.cells[cell]);
    enter(position, peers, random.choice(filled), 0, false);
    for (const cell of free) {
      const held = SEEN[cell].map((peer) => position.cells[peer]);
      const left = digitsOf("123456789").filter((digit) => !held.includes(digit));
      assert.deepEqual(markedDigits(position.marks[cell], 9), left);
    }
  }
});

test("both cells of a repeated digit clash", () => {
  assert.deepEqual(clashesIn(digitsOf("1234 3412 2143 4321"), PEERS, SMALL), []);
  assert.deepEqual(clashesIn(digitsOf("1002 0100 0020 0002"), PEERS, SMALL), [0, 3, 5, 10, 15]);
});

test("a cage clashes if it is full with the wrong sum, or reaches its sum too soon", () => {
  const layout = { ...SMALL, sums: [[7, [0, 1, 2]]] };
  const clashesWith = (row) => clashesIn(digitsOf(`${row} 0000 0000 0000`), PEERS, layout);
  assert.deepEqual(clashesWith("1240"), []);
  assert.deepEqual(clashesWith("2400"), []);
  assert.deepEqual(clashesWith("1230"), [0, 1, 2]);
  assert.deepEqual(clashesWith("3400"), [0, 1]);
});
