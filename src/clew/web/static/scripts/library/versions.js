// Two versions of one item: which is the later, and what is kept if they were made apart.
//
// An item's `writers` are a version vector: how many changes each tab has made to it. Whoever merges
// the same two versions gets the same result, so tabs and browsers agree without asking each other.

import { withStepTo } from "./history.js";
import { digest, withItsSteps } from "./items.js";
import { KINDS, nameOf } from "./kinds.js";
import { isSame } from "./patches.js";

/** Whether one version has every change that the other has. */
export function covers(one, other) {
  const writes = new Map(one.writers);
  return other.writers.every(([tab, count]) => (writes.get(tab) ?? 0) >= count);
}

/** The writers of a version that has the changes of both. */
export function joined(one, other) {
  const writes = new Map(one.writers);
  for (const [tab, count] of other.writers) writes.set(tab, Math.max(count, writes.get(tab) ?? 0));
  return [...writes].sort();
}

/** The writers after one more change by a tab. */
export function afterWriteBy(tab, { writers }) {
  const writes = new Map(writers);
  return [...writes.set(tab, (writes.get(tab) ?? 0) + 1)];
}

const stampOf = (item) => digest(JSON.stringify([...item.writers].sort()));

/** The one that gives way comes first: a removal, or else the one that was changed earlier. */
function byPrecedence(one, other) {
  if (one.isRemoved !== other.isRemoved) return one.isRemoved ? -1 : 1;
  if (one.changed !== other.changed) return one.changed - other.changed;
  return stampOf(one) < stampOf(other) ? -1 : 1;
}

/**
 * The version that gave way, as an item of its own. Its id leaves out how far it had gone beyond the
 * other, so if more of the same work comes later, that goes into the same item.
 */
function rivalOf(earlier, later) {
  const seen = new Map(later.writers);
  const fork = earlier.writers.map(([tab, count]) => [
    tab,
    count > (seen.get(tab) ?? 0) ? 0 : count,
  ]);
  const time = new Date(earlier.changed).toLocaleTimeString([], { timeStyle: "short" });
  const name = `${nameOf(earlier)} (version of ${time})`;
  const id = `${earlier.id}-${stampOf({ writers: fork })}`;
  return { ...earlier, id, name, isNamed: true, isRival: true };
}

/** The version that is `kept`; and if that lacks some work of the other, a `copy` which has it. */
export function merged(ours, theirs) {
  if (covers(ours, theirs)) return { kept: withItsSteps(ours, theirs.steps) };
  if (covers(theirs, ours)) return { kept: withItsSteps(theirs, ours.steps) };
  const [earlier, later] = [
    withItsSteps(ours, theirs.steps),
    withItsSteps(theirs, ours.steps),
  ].sort(byPrecedence);
  const kept = { ...later, writers: joined(earlier, later) };
  if (earlier.isRemoved) return { kept };
  if (isSame(earlier.state, later.state) && earlier.name === later.name) return { kept };
  if (!KINDS[later.kind].label) {
    // A form has just one item, so what the earlier one held becomes a step to undo.
    const state = { ...earlier.state, ...later.state };
    return { kept: withItsSteps({ ...kept, ...withStepTo(earlier, state, stampOf(kept)) }) };
  }
  if (earlier.isSample) return { kept };
  return { kept, copy: rivalOf(earlier, later) };
}
