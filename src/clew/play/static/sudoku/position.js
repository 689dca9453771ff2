// A player's position: `givens`, `cells` and `marks`, each with a number for every cell. A cell's
// pencil marks are bits, the lowest for 1. `peers` lists, for each cell, those that it must differ from.
// For each of the player's digits, `rubbed` has the cells whose mark it rubbed out.

import { range } from "../dom.js";

export const bitOf = (digit) => 1 << (digit - 1);

export function freshPosition(givens) {
  return { givens: [...givens], cells: [...givens], marks: givens.map(() => 0), rubbed: {} };
}

function rubOut(position, cell, peer) {
  position.marks[peer] &= ~bitOf(position.cells[cell]);
  position.rubbed ??= {};
  (position.rubbed[cell] ??= []).push(peer);
}

/** Take a digit away. The marks that it rubbed out come back, unless another digit rules them out. */
export function erase(position, peers, cell) {
  const { cells, rubbed = {} } = position;
  const digit = cells[cell];
  const taken = digit ? (rubbed[cell] ?? []) : [];
  cells[cell] = 0;
  for (const peer of taken) {
    const holder = peers[peer].find((other) => cells[other] === digit);
    if (holder === undefined) position.marks[peer] |= bitOf(digit);
    else rubOut(position, holder, peer);
  }
  delete rubbed[cell];
}

/** Write a digit, and rub out its marks in the cells that see it. */
export function place(position, peers, cell, digit) {
  erase(position, peers, cell);
  position.cells[cell] = digit;
  for (const peer of peers[cell]) {
    if (position.marks[peer] & bitOf(digit)) rubOut(position, cell, peer);
  }
}

/** What a digit's key does to a cell that is not a given. 0 erases its digit, or else its marks. */
export function enter(position, peers, cell, digit, isPencil) {
  const isEmpty = !position.cells[cell];
  if (!digit && isEmpty) position.marks[cell] = 0;
  else if (!digit) erase(position, peers, cell);
  else if (!isPencil) place(position, peers, cell, digit);
  else if (isEmpty) position.marks[cell] ^= bitOf(digit);
}

/** Mark every digit that no peer holds. The player's digits go in afterwards, so each can be erased. */
export function markAll(position, peers) {
  const { givens, cells } = position;
  const every = (1 << Math.sqrt(cells.length)) - 1;
  const marks = givens.map((given, cell) => {
    const held = peers[cell].filter((peer) => givens[peer]).map((peer) => bitOf(givens[peer]));
    return given ? 0 : held.reduce((left, bit) => left & ~bit, every);
  });
  Object.assign(position, freshPosition(givens), { marks });
  for (const [cell, digit] of cells.entries()) {
    if (digit && !givens[cell]) place(position, peers, cell, digit);
  }
}

export const markedDigits = (marks, size) =>
  range(size)
    .map((each) => each + 1)
    .filter((digit) => marks & bitOf(digit));

/** The `layout` of a classic 9x9. `layout_of` in outlines.py makes any other, and says what is in it. */
export const CLASSIC = {
  marks: [3, 3],
  regions: range(81).map((cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3) + 1),
  groups: [],
  sums: [],
  tinted: [],
  diagonals: [],
  outlines: [],
  labels: {},
};

/** Whether a cage is full and has the wrong sum, or has reached its sum too soon. */
function isMissed(cells, total, cage) {
  const sum = cage.reduce((before, cell) => before + cells[cell], 0);
  return cage.every((cell) => cells[cell]) ? sum !== total : sum >= total;
}

/** The cells whose digit a peer repeats, or whose cage misses its sum. As `Sudoku.clashing_cells`. */
export function clashesIn(cells, peers, { sums }) {
  const missed = sums.flatMap(([total, cage]) => (isMissed(cells, total, cage) ? cage : []));
  const isRepeated = (cell) => peers[cell].some((peer) => cells[peer] === cells[cell]);
  return range(cells.length).filter(
    (cell) => cells[cell] && (isRepeated(cell) || missed.includes(cell)),
  );
}

export function peersFor({ regions, groups }) {
  const size = Math.sqrt(regions.length);
  const units = regions.map((region, cell) => [Math.floor(cell / size), cell % size, region]);
  const others = regions.map(
    (_, cell) => new Set(groups.filter((group) => group.includes(cell)).flat()),
  );
  const meet = (one, other) =>
    one !== other &&
    (others[one].has(other) || units[one].some((unit, at) => unit === units[other][at]));
  return units.map((_, cell) => range(size * size).filter((other) => meet(cell, other)));
}
