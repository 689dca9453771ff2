import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { difference, fingerprintOf, isPatch, isSame, patched } from "/scripts/library/patches.js";
import { Random } from "./random.js";

function randomValue(random, depth) {
  const kind = random.choice(depth ? ["plain", "list", "object"] : ["plain"]);
  if (kind === "list") return random.list(random.below(3), () => randomValue(random, depth - 1));
  if (kind === "object") return randomState(random, depth - 1);
  return random.choice([0, 1, "", "1", null, false]);
}

function randomState(random, depth) {
  const entry = () => [random.choice(["a", "b", "0"]), randomValue(random, depth)];
  return Object.fromEntries(random.list(random.below(4), entry));
}

const stored = (value) => JSON.parse(JSON.stringify(value));

test("a patch names only what changed", () => {
  const before = { title: "A", cells: [1, 2, 3] };
  const after = { title: "A", cells: [1, 9, 3] };
  assert.deepEqual(difference(before, after), [{ path: ["cells", "1"], before: 2, after: 9 }]);
});

test("a list that changes its length is replaced whole", () => {
  const patch = difference({ words: ["A"] }, { words: ["A", "B"] });
  assert.deepEqual(patch, [{ path: ["words"], before: ["A"], after: ["A", "B"] }]);
});

test("a key that comes or goes has only one side", () => {
  assert.deepEqual(stored(difference({ old: 1 }, { fresh: null })), [
    { path: ["old"], before: 1 },
    { path: ["fresh"], after: null },
  ]);
});

test("patches are written in the order given, to a copy", () => {
  const state = { n: 1 };
  const first = [{ path: ["n"], before: 1, after: 2 }];
  const second = [{ path: ["n"], before: 2, after: 3 }];
  assert.deepEqual(patched(state, [first, second], "after"), { n: 3 });
  assert.deepEqual(patched({ n: 3 }, [second, first], "before"), { n: 1 });
  assert.deepEqual(state, { n: 1 });
});

test("a patched state shares nothing with its patch", () => {
  const patch = [{ path: ["words"], after: ["A"] }];
  patched({}, [patch], "after").words.push("B");
  assert.deepEqual(patch[0].after, ["A"]);
});

test("a stored patch leads either way between any two states", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 500; trial++) {
    const before = randomState(random, 3);
    const after = randomState(random, 3);
    const patch = stored(difference(before, after));
    assert.ok(isPatch(patch));
    assert.deepEqual(patched(before, [patch], "after"), after);
    assert.deepEqual(patched(after, [patch], "before"), before);
  }
});

test("states are the same, and share a fingerprint, just when Node finds them equal", () => {
  const random = new Random(2);
  const states = random.list(80, () => randomState(random, 1));
  for (const one of states) {
    for (const other of states) {
      const isEqual = isDeepStrictEqual(one, other);
      assert.equal(isSame(one, other), isEqual);
      assert.equal(fingerprintOf(one) === fingerprintOf(other), isEqual);
    }
  }
});

test("a fingerprint has its keys in order, and its lists as they are", () => {
  assert.equal(fingerprintOf({ b: [2, 1], a: { d: 0, c: 0 } }), '{"a":{"c":0,"d":0},"b":[2,1]}');
});

test("a damaged patch is no patch", () => {
  for (const patch of [null, {}, [{}], [{ path: "a" }], [{ path: [0] }], [{ path: ["__proto__"] }]])
    assert.equal(isPatch(patch), false, JSON.stringify(patch));
});

test("a path goes only through keys that the state itself has", () => {
  const patch = [{ path: ["constructor", "mark"], after: 1 }];
  assert.throws(() => patched({}, [patch], "after"), TypeError);
  assert.equal(Object.mark, undefined);
});
