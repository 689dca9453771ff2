import assert from "node:assert/strict";
import { test } from "node:test";
import { renumber, slotsOf } from "/scripts/crossword/renumbering.js";
import { emptyPuzzle } from "/scripts/library/kinds.js";
import { Random } from "./random.js";

const OPEN = ["...", "...", "..."]; // 1, 4 and 5 across; 1, 2 and 3 down
const NO_CORNER = ["#..", "...", "..."]; // 1, 3 and 4 across; 3, 1 and 2 down
const NO_CENTRE = ["...", ".#.", "..."]; // 1 and 3 across; 1 and 2 down

const puzzleOf = (rows, fields) => ({ ...emptyPuzzle(rows), ...fields });

function described(puzzle) {
  return slotsOf(puzzle).map((slot) => `${slot.number} ${slot.direction}: ${slot.cells.join(" ")}`);
}

/** Give a puzzle other rows, and renumber it. Gives what was lost. */
function redraw(puzzle, rows) {
  const before = slotsOf(puzzle);
  puzzle.rows = rows;
  return renumber(puzzle, before);
}

/** The slots by another way: a pattern finds the runs in each row and each column. */
function slotsByPattern(rows) {
  const columns = [...rows[0]].map((_, col) => rows.map((row) => row[col]).join(""));
  const slots = [];
  for (const [direction, lines] of Object.entries({ across: rows, down: columns })) {
    for (const [line, text] of lines.entries()) {
      const cellAt = (at) => (direction === "across" ? [line, at] : [at, line]);
      for (const run of text.matchAll(/[^#]{2,}/g))
        slots.push({ direction, cells: [...run[0]].map((_, step) => cellAt(run.index + step)) });
    }
  }
  const startOf = ({ cells: [[row, col]] }) => row * columns.length + col;
  slots.sort((one, other) => startOf(one) - startOf(other));
  const starts = [...new Set(slots.map(startOf))];
  return slots.map((slot) => ({ ...slot, number: `${starts.indexOf(startOf(slot)) + 1}` }));
}

test("slots are numbered in reading order", () => {
  assert.deepEqual(described(puzzleOf(NO_CENTRE)), [
    "1 across: 0,0 0,1 0,2",
    "1 down: 0,0 1,0 2,0",
    "2 down: 0,2 1,2 2,2",
    "3 across: 2,0 2,1 2,2",
  ]);
});

test("a bar ends a slot", () => {
  const row = puzzleOf(["...."], { bars: [[0, 1, "right"]] });
  const column = puzzleOf([".", ".", "."], { bars: [[0, 0, "below"]] });
  assert.deepEqual(described(row), ["1 across: 0,0 0,1", "2 across: 0,2 0,3"]);
  assert.deepEqual(described(column), ["1 down: 1,0 2,0"]);
});

test("a file's own numbers are used", () => {
  assert.deepEqual(described(puzzleOf([".."], { labels: { "0,0": "7" } })), ["7 across: 0,0 0,1"]);
});

test("the slots of random grids are their runs of two or more squares", () => {
  const random = new Random(5);
  for (let trial = 0; trial < 200; trial++) {
    const width = 1 + random.below(7);
    const row = () => random.list(width, () => random.choice("..A#")).join("");
    const rows = random.list(1 + random.below(7), row);
    assert.deepEqual(slotsOf(puzzleOf(rows)), slotsByPattern(rows), rows.join("/"));
  }
});

test("references follow their entries, wherever they are written", () => {
  const puzzle = puzzleOf(OPEN, {
    clues: { "2,0,across": "With 4-Across and 1-Down, not 99-Down" },
    markup: { "2,0,across": "<i>See 5</i>" },
    title: "About 2-Down",
    notes: "Start at 3-Down",
  });
  assert.deepEqual(redraw(puzzle, NO_CORNER), []);
  assert.deepEqual(puzzle.clues, { "2,0,across": "With 3-Across and 3-Down, not 99-Down" });
  assert.deepEqual(puzzle.markup, { "2,0,across": "<i>See 4</i>" });
  assert.equal(puzzle.title, "About 1-Down");
  assert.equal(puzzle.notes, "Start at 2-Down");
});

test("a clue moves with its slot's start, and so does all that goes with it", () => {
  const puzzle = puzzleOf(OPEN, {
    clues: { "0,0,across": "Pet" },
    cluedFor: { "0,0,across": "CAT" },
    enumerations: { "0,0,across": "3" },
    links: { "2,0,across": ["0,0,across"] },
    kept: { clueLabels: {} },
  });
  assert.deepEqual(redraw(puzzle, NO_CORNER), []);
  assert.deepEqual(puzzle.clues, { "0,1,across": "Pet" });
  assert.deepEqual(puzzle.cluedFor, { "0,1,across": "CAT" });
  assert.deepEqual(puzzle.enumerations, { "0,1,across": "3" });
  assert.deepEqual(puzzle.links, { "2,0,across": ["0,1,across"] });
  assert.deepEqual(puzzle.kept, {});
});

test("a slot that loses its start goes on as the part with most of its squares", () => {
  const puzzle = puzzleOf(["........"], { clues: { "0,0,across": "Long" } });
  redraw(puzzle, ["#..#...."]);
  assert.deepEqual(puzzle.clues, { "0,4,across": "Long" });
});

test("of two slots that join, the second one's clue is put by", () => {
  const clues = { "0,0,across": "First", "0,3,across": "Second" };
  const puzzle = puzzleOf(["..#.."], { clues: { ...clues } });
  assert.deepEqual(redraw(puzzle, ["....."]), [
    "The clue of what was 2 across is put by until its entry is back.",
  ]);
  assert.deepEqual(puzzle.clues, clues);
});

test("a reference to an entry that is gone is marked, and told of once", () => {
  const puzzle = puzzleOf(OPEN, { clues: { "0,0,across": "See 4-Across", "0,0,down": "Not 4A" } });
  assert.deepEqual(redraw(puzzle, NO_CENTRE), ["A reference to what was 4 across now has a “?”."]);
  assert.deepEqual(puzzle.clues, { "0,0,across": "See ?-Across", "0,0,down": "Not ?A" });
});

test("a doubtful reference is told of only if its entry has another number", () => {
  const puzzle = puzzleOf(OPEN, { clues: { "0,0,across": "Shown in 3D" } });
  assert.deepEqual(redraw(puzzle, ["...", "...", "..#"]), []);
  assert.deepEqual(redraw(puzzle, NO_CENTRE), [
    "“3D” was left as it is in a clue. If it meant 3 down, mend it.",
  ]);
  assert.deepEqual(puzzle.clues, { "0,0,across": "Shown in 3D" });
});
