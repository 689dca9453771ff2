// The kinds of item, and the shape of each one's state. docs/workbench.md describes them.

import { PUZZLES } from "../shared/table.js";
import { isSame } from "./patches.js";
import {
  between,
  gridOf,
  isFlag,
  isObject,
  isText,
  listOf,
  mapOf,
  oneOf,
  optional,
  orNull,
  record,
  tuple,
} from "./shapes.js";

const isIndex = between(0, 1000);
const isPlace = tuple(isIndex, isIndex);
const isDigits = listOf(between(0, 9), 81);
const isTexts = mapOf(isText);
export const CREDITS = ["title", "author", "editor", "date", "copyright", "notes"];

const isRules = record({
  variants: listOf(oneOf("x", "windoku", "anti-knight")),
  regions: listOf(between(1, 9), 81),
  cages: listOf(record({ sum: orNull(between(1, 45)), cells: listOf(isPlace) })),
});

const isSquareMaze = record({
  walls: gridOf(Array.isArray, oneOf(0, 1)),
  start: orNull(isPlace),
  goals: listOf(isPlace),
  lattice: isFlag,
});

const isPuzzle = record({
  ...Object.fromEntries(CREDITS.map((key) => [key, isText])),
  rows: gridOf(isText, (cell) => /[#.\p{L}]/u.test(cell)),
  bars: listOf(tuple(isIndex, isIndex, oneOf("right", "below"))),
  rebus: isTexts,
  labels: isTexts,
  circles: listOf(isPlace),
  shading: mapOf((colour) => /^#[0-9a-f]{6}$/.test(colour)),
  missing: listOf(isPlace),
  shown: listOf(isPlace),
  clues: isTexts,
  cluedFor: isTexts,
  enumerations: isTexts,
  enumeratedFor: optional(isTexts),
  links: mapOf(listOf(isText)),
  markup: isTexts,
  kept: isObject,
});

const isWordSearchForm = record({
  words: isText,
  title: isText,
  level: oneOf("child", "easy", "hard"),
  size: orNull(Number.isFinite),
  mask: isText,
  message: isText,
  columns: isText,
  clues: isFlag,
  lowerCase: isFlag,
});

/** A crossword's puzzle with nothing in it but its rows. */
export function emptyPuzzle(rows) {
  const texts = Object.fromEntries(CREDITS.map((key) => [key, ""]));
  const lists = { bars: [], circles: [], missing: [], shown: [] };
  const bySquare = { rebus: {}, labels: {}, shading: {} };
  const bySlot = { clues: {}, cluedFor: {}, enumerations: {}, links: {}, markup: {} };
  return { rows, ...texts, ...lists, ...bySquare, ...bySlot, kept: {} };
}

/** Those with a `label` are listed in the library, and open at `view`. The rest are forms. */
export const KINDS = {
  sudoku: {
    label: "Sudoku",
    view: "sudoku",
    // A new puzzle is named by its grade and its rules, which hold only as it was `made`.
    titleOf: ({ made, givens, rules }) =>
      made && !isSame(made, [givens, rules ?? null]) && "My sudoku",
    isSound: record({
      givens: isDigits,
      cells: isDigits,
      marks: listOf(between(0, 511), 81),
      isSetting: isFlag,
      rules: (rules) => !rules || isRules(rules),
      rubbed: optional(mapOf(listOf(between(0, 80)))),
      language: optional(isText),
    }),
  },
  crossword: {
    label: "Crossword",
    view: "crossword",
    titleOf: (state) => state.puzzle.title,
    isSound: record({
      puzzle: isPuzzle,
      found: listOf(isText),
      opened: optional(listOf(isText)),
      banned: listOf(isText),
      list: orNull(record({ key: isText, name: isText })),
      symmetry: oneOf("rotational", "mirror", "none"),
      words: isText,
      listedClues: isTexts,
      level: optional(oneOf("child", "easy", "hard")),
      region: optional(oneOf("us", "uk")),
      language: optional(isText),
      form: optional(oneOf("codeword", "fill-in")),
      starters: optional(oneOf("child", "easy", "hard")),
    }),
  },
  wordsearch: {
    label: "Word search",
    view: "wordsearch",
    titleOf: (state) => state.form.title,
    isSound: record({
      form: isWordSearchForm,
      madeFrom: orNull(isWordSearchForm),
      puzzle: orNull(
        record({
          cells: gridOf(Array.isArray, isText),
          words: listOf(tuple(isText, isText)),
          ends: listOf(tuple(isPlace, isPlace)),
        }),
      ),
      remarks: listOf(isText),
      language: optional(isText),
    }),
  },
  maze: {
    label: "Maze",
    view: "maze",
    isSound: (state) => isSquareMaze(state) || record({ tiled: isText })(state),
  },
  fractal: {
    label: "Fractal",
    view: "fractal",
    isSound: record({
      classic: isText,
      axiom: isText,
      rules: isText,
      draw: isText,
      angle: Number.isFinite,
      heading: orNull(Number.isFinite),
      order: orNull(isIndex),
    }),
  },
  words: {
    label: "Words to watch",
    view: "words",
    isSound: record({ grid: isText, vocabulary: isText }),
  },
  book: {
    label: "Book",
    view: "print",
    titleOf: (state) => state.settings.title,
    isSound: record({
      settings: record({ title: isText, seed: between(0, 1e9) }),
      sections: listOf(
        record({
          kind: oneOf(...PUZZLES, "library", "text"),
          items: listOf(isText),
          seed: optional(between(0, 1e9)),
          changes: optional(
            mapOf(
              record({ text: isText, suffix: isText, labels: isObject, item: optional(isText) }),
            ),
          ),
        }),
      ),
    }),
  },
  queens: { isSound: record({ n: Number.isFinite }) },
  search: { isSound: record({ puzzle: isText }) },
  calc: { isSound: record({ expression: isText, postfix: isFlag, integer: isFlag }) },
  mazeForm: {
    isSound: record({ method: isText, size: Number.isFinite, algorithm: isText, loops: isFlag }),
  },
  drafts: { isSound: isTexts },
};

/** What an item is called: the user's name for it, or else its title if it has one. */
export function nameOf({ kind, name, isNamed, state }) {
  return (!isNamed && KINDS[kind].titleOf?.(state)) || name;
}

/** An item's name without the ending of any file that it came from. */
export const fileNameOf = (item) => nameOf(item).replace(/\.[a-z]{2,4}$/, "");

/** Whether an item is the user's own work, and so is in the library's list. */
export const isListed = (item) => Boolean(KINDS[item.kind].label) && !item.isSample;
