// When a block or a bar changes the entries, their clues and the references to them follow.
//
// That must be part of the same step to undo, even with the server away, so the slots are worked out
// here too. A test holds them to the library's.

import { range } from "/play/dom.js";
import { keyOf, tablesBySlot } from "./editing.js";
import { GONE, withReferences } from "./references.js";

const WAYS = { across: [0, 1, "right"], down: [1, 0, "below"] };

/** A grid's slots, each with its `cells`, its `direction` and the `number` that is printed for it. */
export function slotsOf({ rows, bars, labels }) {
  const squares = rows.map((row) => [...row]);
  const barred = new Set(bars.map(String));
  const isOpen = (row, col) => (squares[row]?.[col] ?? "#") !== "#";
  function startingAt(row, col, direction) {
    const [down, right, side] = WAYS[direction];
    const runsOn = (r, c) =>
      isOpen(r, c) && isOpen(r + down, c + right) && !barred.has(`${r},${c},${side}`);
    if (!runsOn(row, col) || runsOn(row - down, col - right)) return [];
    let length = 2;
    while (runsOn(row + (length - 1) * down, col + (length - 1) * right)) length += 1;
    return [{ direction, cells: range(length).map((at) => [row + at * down, col + at * right]) }];
  }
  const starts = squares
    .flatMap((letters, row) =>
      letters.map((_, col) => Object.keys(WAYS).flatMap((way) => startingAt(row, col, way))),
    )
    .filter((slots) => slots.length);
  const hasOwnLabels = Object.keys(labels).length > 0;
  return starts.flatMap((slots, at) =>
    slots.map((slot) => ({ ...slot, number: hasOwnLabels ? labels[slot.cells[0]] : `${at + 1}` })),
  );
}

/** What has become of a slot: the one that starts where it did, or else has most of its squares. */
function successorOf(old, slots) {
  const same = slots.find((slot) => keyOf(slot) === keyOf(old));
  if (same) return same;
  const places = new Set(old.cells.map(String));
  const shared = (slot) => slot.cells.filter((cell) => places.has(`${cell}`)).length;
  const heirs = slots.filter((slot) => slot.direction === old.direction && shared(slot));
  return heirs.sort((one, other) => shared(other) - shared(one))[0];
}

/** A clue moves to its slot's successor, unless that has its own. Then it waits under its old key. */
function moveClues(puzzle, successors) {
  const moves = new Map();
  for (const [old, slot] of successors) {
    if (!slot || keyOf(slot) === keyOf(old) || puzzle.clues[keyOf(slot)]) continue;
    moves.set(keyOf(old), keyOf(slot));
    for (const table of tablesBySlot(puzzle)) {
      if (!(keyOf(old) in table)) continue;
      table[keyOf(slot)] = table[keyOf(old)];
      delete table[keyOf(old)];
    }
  }
  for (const [head, further] of Object.entries(puzzle.links)) {
    puzzle.links[head] = further.map((key) => moves.get(key) ?? key);
  }
}

/**
 * Bring a puzzle's clues up to date with its blocks and bars, given its slots `before` those changed.
 * Gives a sentence for each thing that could not follow.
 */
export function renumber(puzzle, before) {
  const slots = slotsOf(puzzle);
  const successors = new Map(before.map((old) => [old, successorOf(old, slots)]));
  const named = ({ number, direction }) => `${number} ${direction}`;
  const slotMeant = (number, direction) =>
    before.find((old) => old.number === number && old.direction === (direction ?? old.direction));
  const losses = new Set();
  function numberNow(number, direction) {
    const old = slotMeant(number, direction);
    if (!old) return number;
    if (successors.get(old)) return successors.get(old).number;
    losses.add(`A reference to what was ${named(old)} now has a “${GONE}”.`);
    return GONE;
  }
  function onDoubt(words, number) {
    const old = slotMeant(number, "down");
    if (old && successors.get(old)?.number !== number)
      losses.add(`“${words}” was left as it is in a clue. If it meant ${named(old)}, mend it.`);
  }
  const renumbered = (text) => withReferences(text, numberNow, onDoubt);
  moveClues(puzzle, successors);
  for (const table of [puzzle.clues, puzzle.markup]) {
    for (const key of Object.keys(table)) table[key] = renumbered(table[key]);
  }
  for (const name of ["title", "notes"]) puzzle[name] = renumbered(puzzle[name]);
  delete puzzle.kept.clueLabels; // a file's own numbering no longer holds
  const keys = new Set(slots.map(keyOf));
  const putBy = before.filter((slot) => puzzle.clues[keyOf(slot)] && !keys.has(keyOf(slot)));
  for (const old of putBy)
    losses.add(`The clue of what was ${named(old)} is put by until its entry is back.`);
  return [...losses];
}
