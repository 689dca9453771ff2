import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyPuzzle, fileNameOf, isListed, KINDS, nameOf } from "/scripts/library/kinds.js";

const all = (digit) => Array(81).fill(digit);
const rules = { variants: ["x"], regions: all(1), cages: [{ sum: null, cells: [[1, 1]] }] };
const puzzleWith = (fields) => ({ puzzle: { ...emptyPuzzle(["Я.", ".#"]), ...fields } });
const texts = { words: "ox", title: "", mask: "", message: "", columns: "" };
const form = { ...texts, level: "easy", size: null, clues: false, lowerCase: false };
const ends = [
  [0, 0],
  [0, 1],
];
const hidden = { cells: [["O", "X"]], words: [["ox", ""]], ends: [ends] };

// For each kind: a sound `state` with no key to spare, and changes that are `good` and `bad` for it.
const CASES = {
  sudoku: {
    state: { givens: all(0), cells: all(9), marks: all(511), isSetting: false },
    good: [{ rules }, { rules: null }, { rubbed: { 0: [80] } }, { language: "ru" }],
    bad: [
      { cells: all(10) },
      { givens: [0] },
      { marks: all(512) },
      { rubbed: { 0: [81] } },
      { rules: { ...rules, variants: ["anti-king"] } },
      { rules: { ...rules, regions: all(0) } },
      { rules: { ...rules, cages: [{ sum: 46, cells: [] }] } },
    ],
  },
  crossword: {
    state: {
      ...puzzleWith({}),
      found: [],
      banned: [],
      list: null,
      symmetry: "none",
      words: "",
      listedClues: {},
    },
    good: [
      { list: { key: "abc", name: "Mine" } },
      puzzleWith({ bars: [[0, 0, "right"]], shading: { "0,0": "#d9d9d9" } }),
    ],
    bad: [
      { symmetry: true },
      { list: { key: "abc" } },
      puzzleWith({ rows: ["..", "."] }),
      puzzleWith({ rows: ["1."] }),
      puzzleWith({ bars: [[0, 0, "left"]] }),
      puzzleWith({ shading: { "0,0": "grey" } }),
      puzzleWith({ circles: [[-1, 0]] }),
      puzzleWith({ title: null }),
    ],
  },
  wordsearch: {
    state: { form, madeFrom: null, puzzle: null, remarks: [] },
    good: [{ madeFrom: form, puzzle: hidden }, { language: "ru" }],
    bad: [
      { form: { ...form, level: "fiendish" } },
      { puzzle: { ...hidden, cells: ["OX"] } },
      { puzzle: { ...hidden, ends } },
    ],
  },
  maze: {
    state: { walls: [[0, 1]], start: [0, 0], goals: [], lattice: false },
    good: [{ start: null }, { walls: undefined, tiled: "{}" }],
    bad: [{ walls: [[2]] }, { walls: [] }, { goals: [0, 0] }, { walls: undefined, tiled: {} }],
  },
  fractal: {
    state: { classic: "", axiom: "F", rules: "", draw: "F", angle: 22.5, heading: 0, order: 3 },
    good: [{ heading: null, order: null }],
    bad: [{ angle: null }, { order: -1 }],
  },
  words: { state: { grid: "", vocabulary: "" }, bad: [{ vocabulary: ["A"] }] },
  book: {
    state: { settings: { title: "", seed: 0 }, sections: [] },
    good: [{ sections: ["sudoku", "library", "text"].map((kind) => ({ kind, items: [] })) }],
    bad: [
      { settings: { title: "", seed: -1 } },
      { sections: [{ kind: "chess", items: [] }] },
      { sections: [{ kind: "maze" }] },
    ],
  },
  queens: { state: { n: 6 }, bad: [{ n: "6" }, { n: NaN }] },
  search: { state: { puzzle: "" }, bad: [{ puzzle: all(0) }] },
  calc: { state: { expression: "", postfix: false, integer: true }, bad: [{ postfix: 0 }] },
  mazeForm: { state: { method: "", size: 9, algorithm: "", loops: true }, bad: [{ size: "9" }] },
  drafts: { state: {}, good: [{ theme: "comet" }], bad: [{ theme: null }] },
};

for (const [kind, { isSound }] of Object.entries(KINDS)) {
  test(`a state of ${kind} is sound only in its own shape`, () => {
    const { state, good = [], bad } = CASES[kind];
    const lacks = Object.keys(state).map((key) => ({ [key]: undefined }));
    for (const change of [{}, ...good])
      assert.equal(isSound({ ...state, ...change }), true, JSON.stringify(change));
    for (const change of [...bad, ...lacks])
      assert.equal(isSound({ ...state, ...change }), false, `${Object.entries(change)}`);
    for (const value of [undefined, null, "", []]) assert.equal(isSound(value), false);
  });
}

test("an item is called by its title, unless it has none or the user has named it", () => {
  const item = { kind: "crossword", name: "Given", state: puzzleWith({ title: "Title" }) };
  assert.equal(nameOf(item), "Title");
  assert.equal(nameOf({ ...item, isNamed: true }), "Given");
  assert.equal(nameOf({ ...item, state: puzzleWith({}) }), "Given");
});

test("a new sudoku keeps the name of its grade only while it is as it was made", () => {
  const state = { givens: all(0), made: [all(0), null] };
  const named = (change) =>
    nameOf({ kind: "sudoku", name: "Hard", state: { ...state, ...change } });
  assert.equal(named({}), "Hard");
  assert.equal(named({ givens: all(1) }), "My sudoku");
  assert.equal(named({ rules }), "My sudoku");
});

test("a file's name loses only a file's ending", () => {
  assert.equal(fileNameOf({ kind: "maze", name: "my.maze.json" }), "my.maze");
  assert.equal(fileNameOf({ kind: "maze", name: "No.12" }), "No.12");
});

test("forms and samples are not listed", () => {
  assert.equal(isListed({ kind: "maze", isSample: false }), true);
  assert.equal(isListed({ kind: "maze", isSample: true }), false);
  assert.equal(isListed({ kind: "mazeForm", isSample: false }), false);
});
