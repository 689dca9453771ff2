// Work of format 1, which had one slot for each screen, as items.

import { attempt } from "/play/dom.js";
import { digest, isItem, itemOf } from "./items.js";
import { emptyPuzzle, KINDS } from "./kinds.js";
import { isObject } from "./shapes.js";

export const FORMAT = "clew-workbench";
const CLASSICS = ["koch", "snowflake", "dragon", "sierpinski"];
const PLANT_HEADING = 80;
const OLD_FORMS = {
  words: { grid: "", vocabulary: "" },
  queens: { n: 6 },
  maze: { method: "stack", size: 9, algorithm: "wilson", loops: true },
  fractal: { name: "dragon", axiom: "F", rules: "F=F+F--F+F", angle: 60, order: null },
  calc: { expression: "", postfix: false, integer: false },
};

/** A puzzle that was typed in had no givens, so it is still being set. */
function sudoku({ givens, cells, marks }) {
  const isSetting = !givens.some(Boolean);
  return { givens: isSetting ? cells : givens, cells, marks, isSetting };
}

function crossword({ puzzle, found, banned, list, symmetry }, words) {
  return {
    puzzle: { ...emptyPuzzle(puzzle.rows), ...puzzle },
    found,
    banned,
    list: list ?? null,
    symmetry: symmetry ? "rotational" : "none",
    words,
    listedClues: {},
  };
}

function maze({ walls, start = null, goal }) {
  return { walls, start, goals: goal ? [goal] : [], lattice: false };
}

function fractal({ name, ...system }) {
  const heading = name === "plant" ? PLANT_HEADING : 0;
  return { classic: CLASSICS.includes(name) ? name : "", draw: "FG", heading, ...system };
}

/** Each part that the work has, as its kind and a function that gives its state. */
function partsOf(saved) {
  const { watch = {}, layoutWords } = saved;
  const form = (name) => (isObject(watch[name]) ? { ...OLD_FORMS[name], ...watch[name] } : null);
  const parts = [
    ["sudoku", saved.sudoku, sudoku],
    ["crossword", saved.crossword, (part) => crossword(part, layoutWords ?? "")],
    ["maze", saved.maze, maze],
    ["drafts", layoutWords, () => ({ layout: layoutWords })],
    ["words", isObject(watch) ? watch.words : true, () => form("words")],
    ["fractal", watch?.fractal, () => fractal(form("fractal"))],
    ["queens", watch?.queens, () => form("queens")],
    ["calc", watch?.calc, () => form("calc")],
    ["mazeForm", watch?.maze, () => form("maze")],
  ];
  return parts.filter(([, part]) => part !== undefined);
}

/** The items in some work, and whether it is whole. The same content always gets the same id. */
export function itemsOfVersion1(saved) {
  const items = partsOf(saved).map(([kind, part, convert]) => {
    const state = attempt(() => convert(part));
    const { label } = KINDS[kind];
    const name = `${kind}-${digest(JSON.stringify(state) ?? "")}`;
    if (label) return itemOf({ id: name, kind, name: label, state });
    return itemOf({ id: kind, kind, state, changed: 0, writers: [[name, 1]] });
  });
  const sound = items.filter(isItem);
  return { items: sound, isWhole: sound.length === items.length };
}
