import assert from "node:assert/strict";
import { test } from "node:test";
import * as shapes from "/scripts/library/shapes.js";

const { between, gridOf, isFlag, isObject, isText, listOf, mapOf } = shapes;
const { oneOf, optional, orNull, record, tuple } = shapes;

const CASES = {
  isText: { shape: isText, good: ["", "a"], bad: [1, null, undefined, ["a"]] },
  isFlag: { shape: isFlag, good: [true, false], bad: [0, "true", null] },
  isObject: { shape: isObject, good: [{}, { a: 1 }], bad: [null, [], "a", undefined] },
  between: { shape: between(1, 9), good: [1, 5, 9], bad: [0, 10, 1.5, "5", NaN, null] },
  oneOf: { shape: oneOf(0, "a"), good: [0, "a"], bad: ["0", false, "b", undefined] },
  optional: { shape: optional(isText), good: [undefined, "a"], bad: [null, 1] },
  orNull: { shape: orNull(isText), good: [null, "a"], bad: [undefined, 1] },
  listOf: { shape: listOf(isText), good: [[], ["a", "b"]], bad: ["ab", ["a", 1], {}, null] },
  "listOf with a length": { shape: listOf(isText, 1), good: [["a"]], bad: [[], ["a", "b"]] },
  tuple: {
    shape: tuple(isText, isFlag),
    good: [["a", true]],
    bad: [[true, "a"], ["a"], ["a", true, true], null],
  },
  mapOf: { shape: mapOf(isText), good: [{}, { a: "b" }], bad: [{ a: "b", c: 1 }, ["a"], null] },
  record: {
    shape: record({ name: isText, isOn: optional(isFlag) }),
    good: [{ name: "a" }, { name: "a", isOn: true, more: 1 }],
    bad: [{}, { name: 1 }, { name: "a", isOn: 1 }, null],
  },
  "gridOf texts": {
    shape: gridOf(isText, oneOf(".", "#", "𐐀")), // the last is one letter of two code units
    good: [["."], [".#", "#."], ["𐐀.", ".."]],
    bad: [[], [""], ["..", "."], [".x"], [["."]], ".."],
  },
  "gridOf lists": {
    shape: gridOf(Array.isArray, oneOf(0, 1)),
    good: [[[0, 1]], [[0], [1]]],
    bad: [[[]], [[0], [0, 1]], [[2]], ["01"], null],
  },
};

for (const [name, { shape, good, bad }] of Object.entries(CASES)) {
  test(`${name} takes its shape and no other`, () => {
    for (const value of good) assert.equal(shape(value), true, JSON.stringify(value));
    for (const value of bad) assert.equal(shape(value), false, JSON.stringify(value));
  });
}
