// Reading and changing the state of a crossword item. A `cell` is a row and a column.

const GREY = "#d9d9d9";

/** @type {(rows: string[], cell: number[]) => string} */
export const letterAt = (rows, [row, col]) => [...rows[row]][col];
export const keyOf = (slot) => `${slot.cells[0]},${slot.direction}`;
export const cellOf = (place) => place.split(",").map(Number);

/** A slot's letters, with each rebus square in full and a dot for each empty one. */
export function wordIn(puzzle, slot) {
  return slot.cells.map((cell) => puzzle.rebus[cell] ?? letterAt(puzzle.rows, cell)).join("");
}

/** What decides the slots: the blocks and the bars. */
export function structureOf({ rows, bars, labels }) {
  return JSON.stringify([rows.map((row) => row.replace(/[^#]/gu, ".")), bars, labels]);
}

const without = (list, item) => list.filter((each) => `${each}` !== `${item}`);

function toggled(list, item) {
  const rest = without(list, item);
  return rest.length < list.length ? rest : [...list, item];
}

/** Put a letter, several letters, a dot or a block in a square. `isFound` if the filler chose it. */
export function put(state, cell, content, isFound = false) {
  const { puzzle } = state;
  const [row, col] = cell;
  const letters = [...puzzle.rows[row]];
  const isRebus = [...content].length > 1 || !/[#.\p{L}]/u.test(content);
  if ((letters[col] === "#") !== (content === "#")) {
    puzzle.labels = {}; // a file's own numbering no longer holds
    for (const marks of ["circles", "missing", "shown"])
      puzzle[marks] = without(puzzle[marks], cell);
    delete puzzle.shading[cell];
  }
  if (isRebus) puzzle.rebus[cell] = content;
  else delete puzzle.rebus[cell];
  letters[col] = isRebus ? (content.match(/\p{L}/u)?.[0] ?? "X") : content;
  puzzle.rows[row] = letters.join("");
  if (!isFound) state.found = without(state.found, cell);
  else if (!state.found.includes(`${cell}`)) state.found.push(`${cell}`);
}

/**
 * The square that the symmetry pairs with this one; or the same, if there is no symmetry.
 * @returns {Place}
 */
export function imageOf({ puzzle, symmetry }, [row, col]) {
  if (symmetry === "none") return [row, col];
  const across = [...puzzle.rows[0]].length - 1 - col;
  return symmetry === "mirror" ? [row, across] : [puzzle.rows.length - 1 - row, across];
}

export function toggleBlock(state, cell) {
  const makesBlock = letterAt(state.puzzle.rows, cell) !== "#";
  for (const each of [cell, imageOf(state, cell)]) {
    if (makesBlock) put(state, each, "#");
    else if (letterAt(state.puzzle.rows, each) === "#") put(state, each, ".");
  }
}

/** Make or remove the bar between two squares that touch, and its image. */
export function toggleBar(state, one, other) {
  const { puzzle } = state;
  const barBetween = ([row, col], [otherRow, otherCol]) => [
    Math.min(row, otherRow),
    Math.min(col, otherCol),
    row === otherRow ? "right" : "below",
  ];
  const bar = barBetween(one, other);
  const image = barBetween(imageOf(state, one), imageOf(state, other));
  const makesBar = without(puzzle.bars, bar).length === puzzle.bars.length;
  for (const each of [bar, image]) {
    puzzle.bars = without(puzzle.bars, each);
    if (makesBar) puzzle.bars.push(each);
  }
  puzzle.labels = {};
}

export function toggleCircle({ puzzle }, cell) {
  puzzle.circles = toggled(puzzle.circles, cell);
}

export function toggleShade({ puzzle }, cell) {
  if (puzzle.shading[cell]) delete puzzle.shading[cell];
  else puzzle.shading[cell] = GREY;
}

/** A word as the content of each of a slot's squares. Null if it does not fit them. */
export function squaresFor(puzzle, slot, word) {
  const squares = word.match(/\[[^\]]+\]|[\p{L}.]/gu) ?? [];
  if (squares.length === slot.cells.length)
    return squares.map((each) => each.replace(/[[\]]/g, ""));
  const contents = []; // it may spell out the rebus squares that are there
  for (const cell of slot.cells) {
    const rebus = puzzle.rebus[cell];
    contents.push(squares.splice(0, rebus ? [...rebus].length : 1).join(""));
    if (!contents.at(-1) || (rebus && contents.at(-1) !== rebus)) return null;
  }
  return squares.length ? null : contents;
}

/** Whether a word is one that was `written` with dots for the letters that were not yet known. */
function grewFrom(written, word) {
  const [old, letters] = [[...written], [...word]];
  const agrees = old.every((letter, at) => letter === "." || letter === letters[at]);
  return agrees && old.length === letters.length;
}

/** The word that a slot's clue was written for, if the slot no longer holds that. */
export function outdatedFor(puzzle, slot) {
  const key = keyOf(slot);
  const written = puzzle.cluedFor[key];
  return puzzle.clues[key] && written && !grewFrom(written, wordIn(puzzle, slot)) ? written : null;
}

/** The word that a slot's enumeration was written for, if the slot no longer holds that. */
export function lengthsOutdatedFor(puzzle, slot) {
  const key = keyOf(slot);
  const written = puzzle.enumeratedFor?.[key] ?? puzzle.cluedFor[key];
  const isOutdated = written && !grewFrom(written, wordIn(puzzle, slot));
  return puzzle.enumerations[key] && isOutdated ? written : null;
}

function tieLengths(puzzle, slot, word) {
  puzzle.enumeratedFor ??= {};
  puzzle.enumeratedFor[keyOf(slot)] = word;
}

/** Tie each clue and enumeration to the word that it stands with, unless it was written for another. */
export function tieClues(puzzle, slots) {
  for (const slot of slots) {
    const key = keyOf(slot);
    const word = wordIn(puzzle, slot);
    if (puzzle.enumerations[key])
      tieLengths(puzzle, slot, lengthsOutdatedFor(puzzle, slot) ?? word);
    if (puzzle.clues[key] && !outdatedFor(puzzle, slot)) puzzle.cluedFor[key] = word;
  }
}

/** Whether most of its clues have enumerations, as a British puzzle's do. */
export function isEnumerated({ clues, enumerations }) {
  const keys = Object.keys(clues).filter((key) => clues[key]);
  return 2 * keys.filter((key) => enumerations[key]).length >= Math.max(keys.length, 2);
}

export function setLengths(puzzle, slot, lengths) {
  puzzle.enumerations[keyOf(slot)] = lengths;
  tieLengths(puzzle, slot, wordIn(puzzle, slot));
}

export function setClue(puzzle, slot, text) {
  puzzle.clues[keyOf(slot)] = text;
  puzzle.cluedFor[keyOf(slot)] = wordIn(puzzle, slot);
}

/** Each table of a puzzle that is keyed by slot. */
export function tablesBySlot({
  clues,
  cluedFor,
  enumerations,
  enumeratedFor,
  links,
  markup,
  kept,
}) {
  const extras = kept.extras?.at(-1);
  return [clues, cluedFor, enumerations, enumeratedFor, links, markup, extras].filter(Boolean);
}

export function dropClue(puzzle, slot) {
  for (const table of tablesBySlot(puzzle)) delete table[keyOf(slot)];
}
