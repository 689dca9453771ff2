import assert from "node:assert/strict";
import { test } from "node:test";
import { firstStateOf, redone, undone, withStepTo } from "/scripts/library/history.js";
import { itemOf } from "/scripts/library/items.js";
import { Random } from "./random.js";

const stepped = (item, n) => ({ ...item, ...withStepTo(item, { n }) });

/** An item that has had each of these values in turn. */
function after(first, ...later) {
  return later.reduce(stepped, itemOf({ kind: "queens", state: { n: first } }));
}

test("a step keeps its patch under its key", () => {
  assert.deepEqual(withStepTo(after(4), { n: 5 }, "key"), {
    state: { n: 5 },
    past: ["key"],
    future: [],
    steps: { key: [{ path: ["n"], before: 4, after: 5 }] },
  });
});

test("a step to the same state leaves nothing to undo", () => {
  assert.deepEqual(after(4, 4).past, []);
});

test("a new item has nothing to undo or redo", () => {
  assert.equal(undone(after(4)), undefined);
  assert.equal(redone(after(4)), undefined);
});

test("steps, undos and redos agree with a plain list of every state", () => {
  const random = new Random(3);
  let item = after(0);
  let values = [0];
  let at = 0;
  for (let move = 1; move <= 400; move++) {
    const action = random.choice(["step", "undo", "redo"]);
    if (action === "step") {
      item = stepped(item, move);
      values = [...values.slice(0, at + 1), move];
      at += 1;
    } else if (action === "undo") {
      item = { ...item, ...undone(item) };
      at = Math.max(at - 1, 0);
    } else {
      item = { ...item, ...redone(item) };
      at = Math.min(at + 1, values.length - 1);
    }
    assert.deepEqual(item.state, { n: values[at] });
    assert.equal(item.past.length, at);
    assert.equal(item.future.length, values.length - 1 - at);
    assert.deepEqual(firstStateOf(item), { n: 0 });
  }
});

test("the steps before the last thousand become one", () => {
  const past = Array.from({ length: 1099 }, (_, n) => `from ${n}`);
  const entries = past.map((key, n) => [key, [{ path: ["n"], before: n, after: n + 1 }]]);
  const steps = Object.fromEntries(entries);
  let item = stepped(itemOf({ kind: "queens", state: { n: 1099 }, past, steps }), 1100);
  assert.equal(item.past.length, 1001);
  for (let count = 0; count < 1000; count++) item = { ...item, ...undone(item) };
  assert.deepEqual(item.state, { n: 100 });
  assert.deepEqual(undone(item).state, { n: 0 });
});

test("a step whose patch is lost is not taken", () => {
  const item = after(4, 5);
  assert.equal(undone({ ...item, steps: {} }), undefined);
  assert.equal(firstStateOf({ ...item, steps: {} }), undefined);
  assert.equal(redone({ ...item, ...undone(item), steps: {} }), undefined);
});

test("a step to a state of the wrong shape is not taken", () => {
  const steps = { key: [{ path: ["n"], before: "four", after: "five" }] };
  assert.equal(undone({ ...after(4), steps, past: ["key"] }), undefined);
  assert.equal(redone({ ...after(4), steps, future: ["key"] }), undefined);
});
