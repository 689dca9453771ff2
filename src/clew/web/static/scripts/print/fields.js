// The fields of a book and of each kind of section, and the plan that they make.

import { nameOf } from "../library/kinds.js";
import { LANGUAGES } from "../shared/languages.js";

const GRADES = ["easy", "medium", "hard", "expert", "extreme"];
// For each size and its rules, the hardest grade that is found within some seconds.
export const HARDEST = {
  4: {
    "": "easy",
    x: "easy",
    jigsaw: "easy",
    killer: "medium",
    windoku: "easy",
    "anti-knight": "easy",
  },
  6: { "": "hard", x: "extreme", jigsaw: "hard", killer: "expert", "anti-knight": "medium" },
  9: {
    "": "extreme",
    x: "extreme",
    jigsaw: "extreme",
    killer: "extreme",
    windoku: "extreme",
    "anti-knight": "extreme",
  },
  12: { "": "extreme", x: "extreme", "anti-knight": "expert" },
  16: { "": "extreme", x: "expert", windoku: "medium", "anti-knight": "hard" },
};
const gradesFor = ({ size, variant }) =>
  GRADES.slice(0, GRADES.indexOf(HARDEST[size][variant]) + 1);
const SHAPES = ["square", "hex", "triangle", "circle"];
const ringsFor = (size) => `${Math.max(2, Math.round(size.split("x")[1] / 2))}`;
const named = (values) => values.map((value) => [value, value[0].toUpperCase() + value.slice(1)]);
const PER_PAGE = [
  ["", "As many as suit"],
  ["1", "1"],
  ["2", "2"],
  ["4", "4"],
  ["6", "6"],
];
// A field has a label, a usual value, and a `type`, some `choices`, or a `range` of numbers. Given the
// values of the other fields, `allowed` gives the choices that can be had, and `isUsed` tells
// whether it counts.
export const SETTINGS = {
  title: { label: "Title", usual: "My puzzle book", isWide: true },
  subtitle: { label: "Subtitle", usual: "" },
  author: { label: "Author", usual: "" },
  copyright: { label: "Copyright notice", usual: "", type: "textarea", rows: 2 },
  isbn: { label: "ISBN", usual: "" },
  paper: { label: "Paper: A4, 6x9, 17x24cm…", usual: "6x9" },
  language: { label: "Language", usual: "en", choices: LANGUAGES },
  hasAnswers: { label: "Answers at the back", usual: true, type: "checkbox" },
  how_to_play: { label: "How to play", usual: true, type: "checkbox" },
  large_print: { label: "Large print", usual: false, type: "checkbox" },
  word_bank: { label: "Word banks", usual: false, type: "checkbox" },
};

const title = { label: "Heading", usual: "" };
const count = (usual) => ({ label: "How many", usual, range: [1, 1000] });
const perPage = { label: "To a page", usual: "", choices: PER_PAGE };
const hasWidths = ({ shape, isGraded }) => shape !== "every" && !isGraded;

export const SECTIONS = {
  sudoku: {
    name: "New sudoku",
    fields: {
      title,
      count: count(24),
      size: {
        label: "Size",
        usual: "9",
        choices: Object.keys(HARDEST).map((side) => [side, `${side}×${side}`]),
      },
      variant: {
        label: "Rules",
        usual: "",
        choices: [["", "Classic"], ...named(Object.keys(HARDEST[9]).slice(1))],
        allowed: ({ size }) => Object.keys(HARDEST[size]),
      },
      easiest: { label: "From", usual: "easy", choices: named(GRADES), allowed: gradesFor },
      hardest: {
        label: "Rising to",
        usual: "hard",
        choices: named(GRADES),
        allowed: (values) => gradesFor(values).slice(GRADES.indexOf(values.easiest)),
        isUsed: ({ count }) => count > 1,
      },
      perPage,
    },
    plan({ count, easiest, hardest, size, variant }) {
      const grade = GRADES.slice(GRADES.indexOf(easiest), GRADES.indexOf(hardest) + 1);
      return { count, grade, size: +size, variant, rising: true, symmetric: true };
    },
  },
  crossword: {
    name: "New crosswords",
    fields: {
      title,
      count: count(2),
      size: { label: "Size", usual: 13, range: [5, 21] },
      style: {
        label: "Style",
        usual: "american",
        choices: named(["american", "british", "barred"]),
      },
    },
    plan: ({ count, size, style }) => ({ make: count, size, style }),
  },
  maze: {
    name: "New mazes",
    fields: {
      title,
      count: count(4),
      smallest: { label: "From a width of", usual: 12, range: [3, 100], isUsed: hasWidths },
      largest: {
        label: "Rising to",
        usual: 24,
        range: [3, 100],
        isUsed: (values) => hasWidths(values) && values.count > 1,
      },
      shape: {
        label: "Shape",
        usual: "square",
        choices: [...named(SHAPES), ["every", "Each in turn, from easy to expert"]],
      },
      isGraded: {
        label: "From easy to expert, in place of those widths",
        usual: false,
        type: "checkbox",
        isUsed: ({ shape }) => shape !== "every",
      },
      perPage,
    },
    plan({ count, smallest, largest, perPage, shape, isGraded }) {
      if (shape === "every") return { count, shape: SHAPES, difficulty: GRADES.slice(0, 4) };
      if (isGraded) return { count, shape, difficulty: GRADES.slice(0, 4) };
      const width = (at) =>
        Math.round(smallest + ((largest - smallest) * at) / Math.max(count - 1, 1));
      const tallness = perPage === "2" ? 0.7 : 1.3;
      const size = [...Array(count).keys()].map(
        (at) => `${Math.round(tallness * width(at))}x${width(at)}`,
      );
      return { count, shape, size: shape === "circle" ? size.map(ringsFor) : size };
    },
  },
  library: { name: "Puzzles from my library", fields: { title, perPage } },
  text: {
    name: "My own text",
    fields: {
      title: { ...title, isWide: true },
      text: {
        label: "Text, with a blank line between paragraphs",
        usual: "",
        type: "textarea",
        isWide: true,
      },
    },
    plan: ({ text }) => ({ text }),
  },
};

/** A choice that can be had: the one that is wanted, or else the nearest grade, or else the first. */
function allowedChoice(wanted, allowed) {
  if (allowed.includes(wanted)) return wanted;
  return GRADES.indexOf(wanted) > GRADES.indexOf(allowed[0]) ? allowed.at(-1) : allowed[0];
}

/** Each field's value, as it is both shown and used. One that is not given is the usual one. */
export function valuesOf(fields, given = {}) {
  const values = {};
  for (const [name, { usual, choices, allowed }] of Object.entries(fields)) {
    const isOffered = !choices || choices.some(([value]) => value === given[name]);
    const value = typeof given[name] === typeof usual && isOffered ? given[name] : usual;
    values[name] = allowed ? allowedChoice(value, allowed(values)) : value;
  }
  return values;
}

/** What is wrong with a field's number, if anything is. */
export function faultIn({ label, range, isUsed }, value, values) {
  if (!range || isUsed?.(values) === false) return "";
  if (Number.isInteger(value) && range[0] <= value && value <= range[1]) return "";
  return `“${label}” must be a whole number from ${range[0]} to ${range[1].toLocaleString()}.`;
}

const labelOf = (section, at) =>
  `Section ${at + 1} (${section.title || SECTIONS[section.kind].name})`;

/** A sentence for each number that is out of its range. */
export function faultsIn({ sections }) {
  return sections.flatMap((section, at) => {
    const { fields } = SECTIONS[section.kind];
    const values = valuesOf(fields, section);
    const faults = Object.keys(fields).map((name) => faultIn(fields[name], values[name], values));
    return faults.filter(Boolean).map((fault) => `${labelOf(section, at)}: ${fault}`);
  });
}

export const newSection = (kind) => ({ kind, items: [], ...valuesOf(SECTIONS[kind].fields) });

/** The plan's sections for one of the page's. Library items of different kinds make several. */
function planned(section, at, itemWith) {
  const own = valuesOf(SECTIONS[section.kind].fields, section);
  const shared = { label: labelOf(section, at), title: own.title, per_page: +own.perPage || null };
  if (section.kind !== "library")
    return [{ kind: section.kind, ...shared, ...SECTIONS[section.kind].plan(own) }];
  const items = section.items.map(itemWith).filter(Boolean);
  const kinds = [...new Set(items.map((item) => item.kind))];
  return kinds.map((kind) => {
    const own = items.filter((item) => item.kind === kind);
    return { kind, ...shared, names: own.map(nameOf), states: own.map((item) => item.state) };
  });
}

/** A book as the server's jobs take it. `itemWith(id)` gives an item of the library, if it is there. */
export function planOf({ settings, sections }, itemWith) {
  const { hasAnswers, ...own } = valuesOf(SETTINGS, settings);
  return {
    settings: { ...own, seed: settings.seed, answers: hasAnswers ? "back" : "none" },
    sections: sections.flatMap((section, at) => planned(section, at, itemWith)),
  };
}
