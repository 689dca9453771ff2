// What the parts of the crossword desk share: the open item, its slots, and the cursor.

import { emptyPuzzle } from "../library/kinds.js";
import { callWithList } from "../library/lists.js";
import { Work } from "../library/work.js";
import { $, placeSet } from "/play/dom.js";
import { cellOf, keyOf, put, structureOf, tieClues, wordIn } from "./editing.js";
import { slotsOf } from "./renumbering.js";
import { PATTERN } from "./sample.js";

/** The state of a new item. `fields` may give it more than its puzzle. */
export function stateOf(puzzle, fields = {}) {
  return {
    puzzle,
    found: [],
    banned: [],
    list: null,
    symmetry: "rotational",
    words: "",
    listedClues: {},
    ...fields,
  };
}

export const work = new Work("crossword", {
  name: "Crossword",
  state: stateOf(emptyPuzzle(PATTERN)),
});

/** A new item's state, with the word list, the banned words and the language of the open one. */
export function withSameWords(puzzle, fields) {
  const { list, banned, language } = work.state;
  return stateOf(puzzle, { list, banned, ...(language && { language }), ...fields });
}

export const view = {
  look: { structure: "", slots: [], labels: [] }, // from the server
  cell: [0, 0],
  direction: "across",
  region: new Set(),
  faults: new Set(),
  changed: new Set(), // the squares of the entries that were just replaced
  arrows: null, // from the server, if it is an arrowword
  offer: null, // the bank's `clues` for the current slot's `word`, and their `enumeration`
};

const painters = [];
export const onDraw = (paint) => painters.push(paint);
export const draw = () => painters.forEach((paint) => paint());

const askers = [];
/** Register a question to the server, to be asked again whenever the grid or the cursor changes. */
export const onRefresh = (ask) => askers.push(ask);

export function refresh() {
  draw();
  askers.forEach((ask) => ask());
}

/** The slots; or none, while the server has yet to answer for new blocks or bars. */
export function slots() {
  return view.look.structure === structureOf(work.state.puzzle) ? view.look.slots : [];
}

export function currentSlot() {
  const through = slots().filter((slot) => slot.cells.some((cell) => `${cell}` === `${view.cell}`));
  return through.find((slot) => slot.direction === view.direction) ?? through[0];
}

export const slotWithKey = (key) => slots().find((slot) => keyOf(slot) === key);

/** Change the item. Each clue remembers its word first, so that it is marked if that changes. */
export function change(edit, run) {
  work.change((state) => {
    const before = structuredClone(state);
    tieClues(state.puzzle, slotsOf(state.puzzle));
    const tied = JSON.stringify(state);
    edit(state);
    if (JSON.stringify(state) === tied) Object.assign(state, before);
  }, run);
}

/** A copy of the puzzle without the letters that an earlier fill put in these squares. */
export function puzzleWithout(places) {
  const state = structuredClone(work.state);
  for (const place of places) put(state, cellOf(place), ".");
  return state.puzzle;
}

/** The grid as the server's jobs take it. */
export function gridFields({ rows, bars, rebus, labels }) {
  return { rows, bars, rebus, labels };
}

/** What tells the user's own letters from the filler's and a file's. */
export function marksOf({ found, opened }) {
  return { found, opened };
}

/** A finished grid's answers. Which of them are the user's own is for its file to say. */
export function openedIn(puzzle) {
  if (puzzle.rows.some((row) => row.includes("."))) return {};
  return { opened: slotsOf(puzzle).map((slot) => wordIn(puzzle, slot)) };
}

/** Say how a fill or a replacement went. If it failed, `culprits` are lists of cells to mark. */
export function report(text, culprits) {
  view.faults = placeSet(culprits?.flat());
  Object.assign($("desk-report"), { textContent: text, className: culprits ? "fault" : "" });
  draw();
}

/** A level and a region, as an item's state and the server's jobs have them: only if they are set. */
export function voiceOf({ level, region }) {
  return { ...(level && { level }), ...(region && { region }) };
}

/** Call a job with the item's word list and its banned words, and by default its voice. */
export function callWithWords(job, fields, signal) {
  const { list, banned } = work.state;
  const words = { word_list: list?.key ?? null, banned };
  return callWithList(job, { voice: voiceOf(work.state), ...fields, ...words }, signal);
}
