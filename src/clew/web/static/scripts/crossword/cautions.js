// The clues that should not go out as they are. The report, a download and a book all tell of them.

import { keyOf, outdatedFor, wordIn } from "./editing.js";
import { answersNamedIn, hasBrokenReference, unaccented } from "./references.js";
import { slotsOf } from "./renumbering.js";

/** Each fault that some clues have: a `text` that names them, and their `cells`. */
export function cautionsFor(puzzle) {
  const every = slotsOf(puzzle);
  const entries = every.map((slot) => unaccented(wordIn(puzzle, slot)));
  const wholes = Object.entries(puzzle.links).map(([head, further]) =>
    [head, ...further].map((key) => entries[every.map(keyOf).indexOf(key)]).join(""),
  );
  const isGone = (answer) => !entries.includes(answer) && !wholes.includes(answer);
  const isBroken = (clue) => hasBrokenReference(clue) || answersNamedIn(clue).some(isGone);
  const faults = {
    "were written for other words": (slot) => outdatedFor(puzzle, slot),
    "refer to an entry that is gone": (slot) => isBroken(puzzle.clues[keyOf(slot)] ?? ""),
  };
  return Object.entries(faults).flatMap(([fault, hasIt]) => {
    const slots = every.filter(hasIt);
    const names = slots.map(({ number = "", direction }) => number + direction[0].toUpperCase());
    const text = `These clues ${fault}: ${names.join(", ")}.`;
    return slots.length ? { text, cells: slots.flatMap((slot) => slot.cells) } : [];
  });
}
