// The difference between two states, small enough for thousands to be stored.
//
// A patch is a list of changes, each with a `path` of keys, and the values `before` and `after`. A
// value that is left out means that there was no such key.

import { isObject, isText, listOf, record } from "./shapes.js";

const isKey = (key) => isText(key) && key !== "__proto__";
export const isPatch = listOf(record({ path: listOf(isKey) }));

function areAlike(one, other) {
  if (Array.isArray(one) && Array.isArray(other)) return one.length === other.length;
  return isObject(one) && isObject(other);
}

export function difference(before, after, path = []) {
  if (areAlike(before, after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(isKey);
    return keys.flatMap((key) => difference(before[key], after[key], [...path, key]));
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
}

export const isSame = (one, other) => difference(one, other).length === 0;

/** A text that two states share just if they are the same, in whatever order their keys came. */
export function fingerprintOf(state) {
  const inOrder = (value) =>
    Object.fromEntries(
      Object.keys(value)
        .sort()
        .map((key) => [key, value[key]]),
    );
  return JSON.stringify(state, (_, value) => (isObject(value) ? inOrder(value) : value));
}

/** A copy of a state with a `side` of some patches written in: "before" to undo them, or "after". */
export function patched(state, patches, side) {
  const copy = structuredClone(state);
  for (const change of patches.flat()) {
    let holder = copy;
    for (const key of change.path.slice(0, -1)) {
      holder = Object.hasOwn(holder, key) ? holder[key] : null;
    }
    const key = change.path.at(-1);
    if (change[side] === undefined) delete holder[key];
    else holder[key] = structuredClone(change[side]);
  }
  return copy;
}
