// What an item of the library is, here and in a file.
//
// Its `past` and `future` list the keys of its steps to undo and redo, and `steps` has the patch of
// each. An item that `isRemoved` has nothing left but its `writers`, which keep it from coming back.

import { KINDS } from "./kinds.js";
import { isPatch } from "./patches.js";
import { isFlag, isText, listOf, mapOf, oneOf, optional, record, tuple } from "./shapes.js";

export const VERSION = 3; // tests/fixtures has a sample
export const FILE_VERSION = 2; // in which `past` and `future` hold the patches themselves

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

/** A short name for a text. The same text always gets the same one. */
export function digest(text) {
  let hash = 0n;
  for (const character of text)
    hash = BigInt.asUintN(64, hash * 1000003n + BigInt(character.codePointAt(0)));
  return hash.toString(36);
}

const hasHistory = record({
  version: oneOf(VERSION),
  id: isText,
  changed: Number.isFinite,
  writers: listOf(tuple(isText, Number.isInteger)),
  past: listOf(isText),
  future: listOf(isText),
  steps: mapOf(isPatch),
});
const hasContent = record({
  kind: oneOf(...Object.keys(KINDS)),
  name: isText,
  isNamed: isFlag,
  isSample: isFlag,
  isDeleted: isFlag,
  origins: optional(listOf(isText)),
});

export function isItem(item) {
  if (!hasHistory(item)) return false;
  return item.isRemoved === true || (hasContent(item) && KINDS[item.kind].isSound(item.state));
}

const noHistory = () => ({ past: [], future: [], steps: {} });

/** An item with the usual values for all but its kind and state. */
export function itemOf(fields) {
  return {
    version: VERSION,
    id: newId(),
    name: "",
    changed: Date.now(),
    isNamed: false,
    isSample: false,
    isDeleted: false,
    writers: [],
    ...noHistory(),
    ...fields,
  };
}

export function removed({ id, writers }) {
  return { version: VERSION, id, writers, changed: Date.now(), isRemoved: true, ...noHistory() };
}

/** An item with just the patches that its history names. Any that it lacks may come from `more`. */
export function withItsSteps(item, more = {}) {
  const steps = {};
  for (const key of [...item.past, ...item.future]) {
    const patch = item.steps[key] ?? more[key];
    if (Array.isArray(patch)) steps[key] = patch;
  }
  return { ...item, steps };
}

/** An item without the patches that an `earlier` version of it has. */
export function withNewSteps(item, earlier) {
  const news = Object.entries(item.steps).filter(([key]) => !earlier?.steps[key]);
  return { ...item, steps: Object.fromEntries(news) };
}

/** An item as a file has it. */
export function asSaved({ steps, ...item }) {
  const patchesOf = (keys) =>
    keys.slice(keys.findLastIndex((key) => !steps[key]) + 1).map((key) => steps[key]);
  const history = { past: patchesOf(item.past), future: patchesOf(item.future) };
  return { ...item, version: FILE_VERSION, ...history };
}

/** The item that a file has, or undefined if it is damaged. */
export function ofSaved(saved) {
  const hasLists = Array.isArray(saved?.past) && Array.isArray(saved.future);
  if (!hasLists || saved.version !== FILE_VERSION || saved.isRemoved) return undefined;
  const steps = {};
  const keyFor = (patch) => {
    const key = newId();
    steps[key] = patch;
    return key;
  };
  const history = { past: saved.past.map(keyFor), future: saved.future.map(keyFor), steps };
  const item = { ...saved, version: VERSION, ...history };
  return isItem(item) ? item : undefined;
}
