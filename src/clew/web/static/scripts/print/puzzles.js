// A book's new puzzles. Each section's are made once, and the user's `changes` stand in for some.
//
// A change goes by the digest of the puzzle that was made, so it lasts for as long as its section
// makes that one. It is another puzzle, and if that was opened, the `item` that it became. An item
// is the user's work, so when its section makes other puzzles it is a *stray*, and keeps its `place`.

import { counted } from "/play/dom.js";
import { digest } from "../library/items.js";
import { call, stoppable } from "../shared/api.js";
import { FORMS } from "../shared/table.js";
import { isToBeMade, itemsByKind, planned, planOf, secondsFor } from "./fields.js";

const made = new Map(); // by all that they depend on: a section's `puzzles`, and the `notes` on them

function keyFor(settings, section) {
  const { seed, paper, language, large_print } = settings;
  const values = { ...section.values, title: "" }; // a maze's shape depends on how many go to a page
  return JSON.stringify([seed, paper, language, large_print, section.kind, section.seed, values]);
}

/** Each puzzle of one of the page's sections, as it now is; or undefined if they are not made. */
function puzzlesOf(settings, section, at, itemWith) {
  const [plan] = planned(section, at, itemWith);
  const puzzles = made.get(keyFor(settings, plan))?.puzzles;
  if (!puzzles) return undefined;
  const changes = section.changes ?? {};
  const keys = puzzles.map(({ text }) => digest(text));
  const strays = Object.keys(changes).filter(
    (key) => !keys.includes(key) && itemWith(changes[key].item),
  );
  return puzzles.map((puzzle, place) => {
    const stray = strays.find((key) => changes[key].place === place);
    const isStray = Boolean(stray) && !changes[keys[place]]?.item;
    const key = isStray ? stray : keys[place];
    const { text, suffix, labels, item } = changes[key] ?? puzzle;
    const now = { text, suffix, labels };
    return { kind: section.kind, at, place, key, isStray, puzzle: now, item: itemWith(item) };
  });
}

/** Every puzzle in the order of their numbers. One of the library is only its `item`. */
export function everyPuzzle(state, itemWith) {
  const { settings } = planOf(state, itemWith);
  return state.sections.flatMap((section, at) => {
    if (section.kind in FORMS) return puzzlesOf(settings, section, at, itemWith) ?? [];
    return itemsByKind(section, itemWith)
      .flat()
      .map((item) => ({ item }));
  });
}

/** The plan, with the puzzles that are made already: of each section, or only of the changed. */
export function planWithPuzzles(state, itemWith, { isForAFile = false } = {}) {
  const { settings } = planOf(state, itemWith);
  const withPuzzles = (section, at) => {
    const plans = planned(section, at, itemWith);
    const held = section.kind in FORMS && puzzlesOf(settings, section, at, itemWith);
    if (!held || (isForAFile && !held.some(({ key }) => section.changes?.[key]))) return plans;
    const puzzles = held.map(({ puzzle, item }) => ({ ...puzzle, state: item?.state }));
    return [{ ...plans[0], puzzles }];
  };
  return { settings, sections: state.sections.flatMap(withPuzzles) };
}

function labelFor(plan) {
  const minutes = Math.round(secondsFor(plan) / 60);
  return `Making the puzzles${minutes ? `, which takes about ${counted(minutes, "minute")}` : ""}`;
}

/** Make the puzzles that are not made yet, for a PDF or a page. Gives the notes on them all. */
export async function makePuzzles(state, itemWith, form) {
  const plan = planWithPuzzles(state, itemWith);
  const keys = plan.sections.map((section) => keyFor(plan.settings, section));
  if (plan.sections.some(isToBeMade)) {
    const { puzzles, notes } = await stoppable(labelFor(plan), (signal) =>
      call("book.make", { ...plan, form }, signal),
    );
    plan.sections.forEach((section, at) => {
      if (isToBeMade(section)) made.set(keys[at], { puzzles: puzzles[at], notes });
    });
  }
  return keys.flatMap((key) => made.get(key)?.notes ?? []);
}
