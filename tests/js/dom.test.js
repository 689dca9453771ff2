// The helpers in dom.js that need no page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { attempt, classes, counted, letterOf } from "/play/dom.js";

test("a class list has the flags that are set", () => {
  assert.equal(classes({ given: 5, wrong: false, same: true, placed: undefined }), "given same");
});

test("only one of a thing is singular", () => {
  assert.equal(counted(0, "word"), "0 words");
  assert.equal(counted(1, "word"), "1 word");
  assert.equal(counted(2, "word"), "2 words");
});

test("an attempt that fails gives undefined", () => {
  const parsed = (text) => attempt(() => JSON.parse(text));
  assert.equal(parsed("1"), 1);
  assert.equal(parsed("{"), undefined);
});

test("a shortcut goes by its letter, or by its place on a keyboard of another alphabet", () => {
  assert.equal(letterOf({ key: "Z", code: "KeyY" }), "z");
  assert.equal(letterOf({ key: "я", code: "KeyZ" }), "z");
  assert.equal(letterOf({ key: "é", code: "KeyZ" }), "é");
  assert.equal(letterOf({}), "");
});
