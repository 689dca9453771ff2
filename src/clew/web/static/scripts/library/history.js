// An item's steps to undo and redo. Each function gives the fields of the item that change.

import { attempt } from "/play/dom.js";
import { newId } from "./items.js";
import { KINDS } from "./kinds.js";
import { difference, patched } from "./patches.js";

const MOST_UNDOS = 1000;
const FOLDED_AT_ONCE = 100;

/** The state before some of an item's steps, given the state after them; or undefined if damaged. */
function stateBefore(item, keys, state) {
  const patches = keys.map((key) => item.steps[key]).reverse();
  const earlier = attempt(() => patched(state, patches, "before"));
  return KINDS[item.kind].isSound(earlier) ? earlier : undefined;
}

/** The item as it was made or opened. */
export const firstStateOf = (item) => stateBefore(item, item.past, item.state);

/** The steps before the last thousand become one, so that Undo still ends at the first state. */
function folded(item) {
  const { state, past, steps } = item;
  if (past.length < MOST_UNDOS + FOLDED_AT_ONCE) return { past, steps };
  const recent = past.slice(-MOST_UNDOS);
  const middle = stateBefore(item, recent, state);
  const first = middle && stateBefore(item, past.slice(0, -MOST_UNDOS), middle);
  if (!first) return { past, steps };
  const key = newId();
  return { past: [key, ...recent], steps: { ...steps, [key]: difference(first, middle) } };
}

/** Go on to a state, by one step. */
export function withStepTo(item, state, key = newId()) {
  const patch = difference(item.state, state);
  const past = patch.length ? [...item.past, key] : item.past;
  const steps = { ...item.steps, [key]: patch };
  return { state, future: [], ...folded({ ...item, state, past, steps }) };
}

/** The item one step back, or undefined if there is no such step. */
export function undone(item) {
  const key = item.past.at(-1);
  const state = key && stateBefore(item, [key], item.state);
  return state && { state, past: item.past.slice(0, -1), future: [...item.future, key] };
}

export function redone(item) {
  const key = item.future.at(-1);
  const state = key && attempt(() => patched(item.state, [item.steps[key]], "after"));
  if (!KINDS[item.kind].isSound(state)) return undefined;
  return { state, past: [...item.past, key], future: item.future.slice(0, -1) };
}
