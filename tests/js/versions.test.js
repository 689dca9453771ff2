import assert from "node:assert/strict";
import { test } from "node:test";
import { undone } from "/scripts/library/history.js";
import { isItem, itemOf, removed } from "/scripts/library/items.js";
import { afterWriteBy, covers, joined, merged } from "/scripts/library/versions.js";
import { Random } from "./random.js";

/** A version of one item. `writes` has each tab's count of changes. */
function version(writes, changed = 0, grid = "", fields = {}) {
  const writers = Object.entries(writes);
  const state = { grid, vocabulary: "" };
  return itemOf({ id: "it", kind: "words", name: "Mine", writers, changed, state, ...fields });
}

const writesOf = (writers) => Object.fromEntries(writers);

test("a version covers another if no tab has written less to it", () => {
  const one = version({ a: 2, b: 1 });
  assert.equal(covers(one, one), true);
  assert.equal(covers(one, version({})), true);
  assert.equal(covers(one, version({ a: 1, b: 1 })), true);
  assert.equal(covers(one, version({ a: 1, b: 2 })), false);
  assert.equal(covers(one, version({ c: 1 })), false);
});

test("joined writers have each tab's greater count, in order", () => {
  const writers = joined(version({ c: 1, b: 5 }), version({ b: 2, a: 3, c: 4 }));
  assert.deepEqual(writers, Object.entries({ a: 3, b: 5, c: 4 }));
});

test("a write counts for its own tab alone", () => {
  const one = version({ a: 2, b: 1 });
  assert.deepEqual(writesOf(afterWriteBy("a", one)), { a: 3, b: 1 });
  assert.deepEqual(writesOf(afterWriteBy("c", one)), { a: 2, b: 1, c: 1 });
});

test("a version with every change is kept, whatever the clocks say", () => {
  const old = version({ a: 1 }, 900, "old");
  const fresh = version({ a: 2 }, 100, "fresh");
  assert.deepEqual(merged(old, fresh), { kept: fresh });
  assert.deepEqual(merged(fresh, old), { kept: fresh });
});

test("the kept version takes the patches that it lacks from the other", () => {
  const patch = [{ path: ["grid"], before: "", after: "A" }];
  const old = version({ a: 1 }, 1, "A", { past: ["first"], steps: { first: patch, unused: [] } });
  const fresh = version({ a: 2 }, 2, "A", { past: ["first"] });
  assert.deepEqual(merged(old, fresh).kept.steps, { first: patch });
});

test("of two versions made apart, the later is kept and the earlier is copied", () => {
  const { kept, copy } = merged(version({ a: 2 }, 1, "early"), version({ a: 1, b: 1 }, 2, "late"));
  assert.equal(kept.id, "it");
  assert.equal(kept.state.grid, "late");
  assert.deepEqual(writesOf(kept.writers), { a: 2, b: 1 });
  assert.notEqual(copy.id, "it");
  assert.equal(copy.state.grid, "early");
  assert.match(copy.name, /^Mine \(version of .+\)$/);
});

test("more of the work that gave way goes into the same copy", () => {
  const later = version({ a: 1, b: 1 }, 9, "late");
  const first = merged(version({ a: 2 }, 1, "some"), later).copy;
  const second = merged(version({ a: 5 }, 2, "more"), later).copy;
  const another = merged(version({ a: 1, c: 1 }, 3, "other"), later).copy;
  assert.equal(second.id, first.id);
  assert.notEqual(another.id, first.id);
});

test("a copy is made for another name, but not for the same work or for a sample", () => {
  const later = version({ b: 1 }, 2, "same");
  assert.ok(merged(version({ a: 1 }, 1, "same", { name: "Other" }), later).copy);
  assert.equal(merged(version({ a: 1 }, 1, "same"), later).copy, undefined);
  assert.equal(merged(version({ a: 1 }, 1, "preset", { isSample: true }), later).copy, undefined);
});

test("a removal gives way to work that it has not seen, and to no other", () => {
  const gone = removed(version({ a: 2 }));
  const unseen = version({ a: 1, b: 1 }, 1, "work");
  assert.deepEqual(merged(gone, unseen), { kept: version({ a: 2, b: 1 }, 1, "work") });
  assert.deepEqual(merged(gone, version({ a: 1 }, 1, "work")), { kept: gone });
});

test("what the earlier version of a form held becomes a step to undo", () => {
  const form = (writes, changed, state) => version(writes, changed, "", { kind: "drafts", state });
  const earlier = form({ a: 1 }, 1, { theme: "early", layout: "only here" });
  const later = form({ b: 1 }, 2, { theme: "late" });
  const { kept, copy } = merged(earlier, later);
  assert.equal(copy, undefined);
  assert.deepEqual(kept.state, { theme: "late", layout: "only here" });
  assert.deepEqual(undone(kept).state, earlier.state);
  assert.deepEqual(merged(later, earlier), { kept });
});

test("either tab merges two versions alike, and loses the work of neither", () => {
  const random = new Random(4);
  const count = () => random.below(3);
  for (let trial = 0; trial < 200; trial++) {
    const shared = { a: count(), b: count() };
    const ours = version({ ...shared, a: shared.a + 1, c: count() }, count(), "ours");
    const theirs = version({ ...shared, b: shared.b + 1, c: count() }, count(), "theirs");
    const { kept, copy } = merged(ours, theirs);
    assert.deepEqual(merged(theirs, ours), { kept, copy });
    assert.deepEqual([kept.state.grid, copy.state.grid].sort(), ["ours", "theirs"]);
    assert.ok(isItem(kept));
    assert.ok(isItem(copy));
    assert.deepEqual(merged(ours, kept), { kept });
    assert.deepEqual(merged(theirs, kept), { kept });
  }
});
