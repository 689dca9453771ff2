import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allowedChoices,
  faultIn,
  faultsIn,
  isUsed,
  newSection,
  planOf,
  secondsFor,
  SECTIONS,
  SETTINGS,
  valuesOf,
} from "/scripts/print/fields.js";
import { Random } from "./random.js";

const choicesOf = (...values) => values.map((value) => [value, value]);

// A form that is small enough to work out by hand.
const FORM = {
  fields: {
    count: { label: "How many", usual: 2, range: [1, 50], unless: { isAll: true } },
    isAll: { label: "All", usual: false },
    size: { label: "Size", usual: "big", choices: choicesOf("small", "big") },
    grade: { label: "Grade", usual: "c", choices: choicesOf("a", "b", "c", "d") },
    ink: { label: "Ink", usual: "red", choices: choicesOf("red", "blue") },
  },
  combinations: [
    { size: "small", grade: "a" },
    { size: "small", grade: "b" },
    { size: "big", grade: "b" },
    { size: "big", grade: "c" },
    { size: "big", grade: "d" },
  ],
};
const USUAL = { count: 2, isAll: false, size: "big", grade: "c", ink: "red" };

test("a field that is not given has its usual value", () => {
  assert.deepEqual(valuesOf(FORM), USUAL);
});

test("a value that is given is kept, even if it is out of range", () => {
  const given = { count: 0, isAll: true, size: "small", grade: "a", ink: "blue" };
  assert.deepEqual(valuesOf(FORM, given), given);
});

test("a stored value that is of another type, or no longer offered, falls back", () => {
  const stale = { count: "7", isAll: null, size: "huge", grade: 1, ink: "", unknown: true };
  assert.deepEqual(valuesOf(FORM, stale), USUAL);
});

test("a field's choices depend on the fields before it, and not on those after", () => {
  assert.deepEqual(allowedChoices(FORM, "grade", { size: "small" }), ["a", "b"]);
  assert.deepEqual(allowedChoices(FORM, "grade", { size: "big" }), ["b", "c", "d"]);
  assert.deepEqual(allowedChoices(FORM, "size", { grade: "d" }), ["small", "big"]);
  assert.deepEqual(allowedChoices(FORM, "ink", { size: "small" }), ["red", "blue"]);
});

test("a choice that is not allowed gives way to the nearest that is", () => {
  assert.equal(valuesOf(FORM, { size: "small", grade: "d" }).grade, "b");
  assert.equal(valuesOf(FORM, { size: "big", grade: "a" }).grade, "b");
  assert.equal(valuesOf(FORM, { size: "small" }).grade, "b");
});

test("whatever is stored for sudoku, the values are a combination that can be made", () => {
  const { fields, combinations } = SECTIONS.sudoku;
  const names = Object.keys(combinations[0]);
  const tied = (values) => names.map((name) => values[name]).join("/");
  const possible = new Set(combinations.map(tied));
  const random = new Random(6);
  const anyValue = (name) => random.choice([...fields[name].choices, ["gone"], [9]])[0];
  for (let trial = 0; trial < 300; trial++) {
    const given = Object.fromEntries(names.map((name) => [name, anyValue(name)]));
    assert.ok(possible.has(tied(valuesOf(SECTIONS.sudoku, given))), tied(given));
  }
  for (const row of combinations) assert.equal(tied(valuesOf(SECTIONS.sudoku, row)), tied(row));
});

test("each real form starts with its usual values, and with no fault", () => {
  for (const form of [SETTINGS, ...Object.values(SECTIONS)]) {
    const values = valuesOf(form);
    for (const [name, field] of Object.entries(form.fields))
      assert.equal(values[name], field.usual, name);
  }
  assert.deepEqual(faultsIn({ sections: Object.keys(SECTIONS).map(newSection) }), []);
});

test("a field is unused while any other has the value that rules it out", () => {
  const field = { unless: { shape: "every", count: 1 } };
  assert.equal(isUsed(field, { shape: "hex", count: 2 }), true);
  assert.equal(isUsed(field, { shape: "hex", count: 1 }), false);
  assert.equal(isUsed(field, { shape: "every", count: 2 }), false);
  assert.equal(isUsed({}, { count: 1 }), true);
});

test("a number must be whole and within its range, unless its field is unused", () => {
  const { count } = FORM.fields;
  const fault = "“How many” must be a whole number from 1 to 50.";
  for (const value of [1, 50]) assert.equal(faultIn(count, value, USUAL), "");
  for (const value of [0, 51, 1.5, NaN]) assert.equal(faultIn(count, value, USUAL), fault);
  assert.equal(faultIn(count, 0, { isAll: true }), "");
});

test("each fault of a book names its section", () => {
  const sections = [
    { kind: "maze", smallest: 2, isGraded: true },
    { kind: "maze", smallest: 2 },
    { kind: "crossword", size: 22, title: "Giants" },
  ];
  assert.deepEqual(faultsIn({ sections }), [
    "Section 2 (New mazes): “From a width of” must be a whole number from 3 to 100.",
    "Section 3 (Giants): “Size” must be a whole number from 5 to 21.",
  ]);
});

test("a plan has every setting, and its seed", () => {
  const settings = { title: "Mine", seed: 7, hasAnswers: false, language: "xx", unknown: 1 };
  assert.deepEqual(planOf({ settings, sections: [] }).settings, {
    title: "Mine",
    subtitle: "",
    author: "",
    copyright: "",
    dedication: "",
    isbn: "",
    back: "",
    paper: "6x9",
    language: "en",
    how_to_play: true,
    large_print: false,
    word_bank: false,
    name_line: false,
    bound: true,
    seed: 7,
    answers: "none",
  });
  assert.equal(planOf({ settings: {}, sections: [] }).settings.answers, "back");
});

test("a plan has a section's values as they are shown", () => {
  const sections = [{ kind: "crossword", items: [], count: 5, style: "gone", perPage: "2" }];
  const usual = { title: "", level: "easy", idea: "", topic: "animals", region: "" };
  assert.deepEqual(planOf({ settings: {}, sections }).sections, [
    {
      kind: "crossword",
      label: "Section 1 (New crosswords)",
      values: { ...usual, count: 5, size: 13, style: "", form: "", perPage: "2" },
      seed: 0,
    },
  ]);
});

test("puzzles of the library make a section for each kind, without any that are gone", () => {
  const library = {
    a: { kind: "maze", name: "A", state: { id: 1 } },
    b: { kind: "sudoku", name: "B", state: { id: 2 } },
    c: { kind: "maze", name: "C", state: { id: 3 } },
  };
  const sections = [{ kind: "library", title: "Mine", items: ["c", "gone", "b", "a"] }];
  const plan = planOf({ settings: {}, sections }, (id) => library[id]);
  const shared = { label: "Section 1 (Mine)", values: { title: "Mine", perPage: "" } };
  assert.deepEqual(plan.sections, [
    { kind: "maze", ...shared, items: Object.entries({ C: { id: 3 }, A: { id: 1 } }) },
    { kind: "sudoku", ...shared, items: [["B", { id: 2 }]] },
  ]);
});

test("only new puzzles take time to make", () => {
  const sections = [
    { kind: "crossword", values: { count: 4 } },
    { kind: "crossword", values: {}, items: [] },
    { kind: "text", values: {} },
  ];
  assert.equal(secondsFor({ sections }), 4 * SECTIONS.crossword.seconds);
});
