import assert from "node:assert/strict";
import { test } from "node:test";
import { GONE, hasBrokenReference, withReferences } from "/scripts/crossword/references.js";

const marked = (number, direction = "either") => `<${number} ${direction}>`;

const REFERENCES = {
  "With 20-Across, a saying": "With <20 across>-Across, a saying",
  "17-, 23- and 45-Down": "<17 down>-, <23 down>- and <45 down>-Down",
  "1/2 across or 3 dn": "<1 across>/<2 across> across or <3 down> dn",
  "Like 20A and 7d": "Like <20 across>A and <7 down>d",
  "See 20": "See <20 either>",
  "(see also 4, 9)": "(see also <4 either>, <9 either>)",
  "See 3D": "See <3 down>D",
  "1A and 3D": "<1 across>A and <3 down>D",
};

for (const [text, expected] of Object.entries(REFERENCES)) {
  test(`the references in “${text}” are found`, () => {
    assert.equal(withReferences(text, marked), expected);
  });
}

test("other numbers are left alone", () => {
  const texts = ["Hit of 1984", "$5 down", "10% down", "2.5 across", "B12 down", "40 acres"];
  for (const text of [...texts, "See 3 ships", "7 days", "9 Downing Street"])
    assert.equal(withReferences(text, marked), text);
});

test("what may be about dimensions is left alone, and told of", () => {
  const doubts = [];
  const onDoubt = (words, number) => doubts.push(`${words} ${number}`);
  assert.equal(withReferences("Shown in 3D", marked, onDoubt), "Shown in 3D");
  assert.equal(withReferences("2D art in 5A", marked, onDoubt), "2D art in <5 across>A");
  assert.deepEqual(doubts, ["3D 3", "2D 2"]);
});

test("a reference that has lost its entry is known as broken", () => {
  for (const text of Object.keys(REFERENCES)) {
    const broken = withReferences(text, () => GONE);
    assert.equal(hasBrokenReference(text), false, text);
    assert.equal(hasBrokenReference(broken), true, broken);
  }
});

test("one lost entry among several is enough", () => {
  for (const text of ["1/? across", "? and 5 Across", "See 4, ?", "With 1A and “?–Down”"])
    assert.equal(hasBrokenReference(text), true, text);
});

test("a question is no broken reference", () => {
  for (const text of ["Feeling down?", "Who? A poet", "Which way? Across", "See 20?", "“Up”? Down"])
    assert.equal(hasBrokenReference(text), false, text);
});
