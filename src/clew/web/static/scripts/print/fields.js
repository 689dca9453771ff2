// The fields of a book and of each kind of section, and the plan that they make.

const GRADES = ["easy", "medium", "hard", "expert", "extreme"];
const VARIANTS = ["x", "jigsaw", "killer", "windoku", "anti-knight"];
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
const LANGUAGES = [
  ["en", "English"],
  ["ru", "Русский"],
  ["es", "Español"],
  ["fr", "Français"],
  ["de", "Deutsch"],
  ["tr", "Türkçe"],
];

// A field has a label, a usual value, and a `type`, some `choices`, or a `range` of numbers.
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

export const SECTIONS = {
  sudoku: {
    name: "New sudoku",
    fields: {
      title,
      count: count(24),
      easiest: { label: "From", usual: "easy", choices: named(GRADES) },
      hardest: { label: "Rising to", usual: "hard", choices: named(GRADES) },
      size: {
        label: "Size",
        usual: "9",
        choices: ["4", "6", "9", "12", "16"].map((side) => [side, `${side}×${side}`]),
      },
      variant: { label: "Rules", usual: "", choices: [["", "Classic"], ...named(VARIANTS)] },
      perPage,
    },
    plan({ count, easiest, hardest, size, variant }) {
      const [first, last] = [easiest, hardest].map((grade) => GRADES.indexOf(grade));
      const grade = size === "4" ? ["easy"] : GRADES.slice(first, Math.max(first, last) + 1);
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
      smallest: { label: "From a width of", usual: 12, range: [3, 100] },
      largest: { label: "Rising to", usual: 24, range: [3, 100] },
      shape: {
        label: "Shape",
        usual: "square",
        choices: [...named(SHAPES), ["every", "Each in turn, from easy to expert"]],
      },
      isGraded: {
        label: "From easy to expert, in place of those widths",
        usual: false,
        type: "checkbox",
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

/** Each field's value: the one that is given if it is of the right type, or else the usual one. */
export function valuesOf(fields, given = {}) {
  const value = (name, { usual }) => (typeof given[name] === typeof usual ? given[name] : usual);
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, value(name, field)]),
  );
}

export const newSection = (kind) => ({ kind, items: [], ...valuesOf(SECTIONS[kind].fields) });

/** The plan's sections for one of the page's. Library items of different kinds make several. */
function planned(section, itemWith) {
  const own = valuesOf(SECTIONS[section.kind].fields, section);
  const shared = { title: own.title, per_page: +own.perPage || null };
  if (section.kind !== "library")
    return [{ kind: section.kind, ...shared, ...SECTIONS[section.kind].plan(own) }];
  const items = section.items.map(itemWith).filter(Boolean);
  const kinds = [...new Set(items.map((item) => item.kind))];
  const statesOf = (kind) => items.filter((item) => item.kind === kind).map((item) => item.state);
  return kinds.map((kind) => ({ kind, ...shared, states: statesOf(kind) }));
}

/** A book as the server's jobs take it. `itemWith(id)` gives an item of the library, if it is there. */
export function planOf({ settings, sections }, itemWith) {
  const { hasAnswers, ...own } = valuesOf(SETTINGS, settings);
  return {
    settings: { ...own, seed: settings.seed, answers: hasAnswers ? "back" : "none" },
    sections: sections.flatMap((section) => planned(section, itemWith)),
  };
}
