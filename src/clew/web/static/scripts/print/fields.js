// The fields of a book and of each kind of section, and the plan that they make.

import { nameOf } from "../library/kinds.js";
import { LANGUAGES } from "../shared/languages.js";
import { FORMS } from "../shared/table.js";

const PER_PAGE = [
  ["", "As many as suit"],
  ["1", "1"],
  ["2", "2"],
  ["4", "4"],
  ["6", "6"],
];
// A field has a label, a usual value, and a `type`, some `choices`, or a `range` of numbers. It is not
// used while another field has a value that `unless` gives it. A form's `combinations`, if it has
// any, are the only choices that go together.
const SETTING_FIELDS = {
  title: { label: "Title", usual: "My puzzle book", isWide: true },
  subtitle: { label: "Subtitle", usual: "" },
  author: { label: "Author", usual: "" },
  copyright: { label: "Copyright notice", usual: "", type: "textarea", rows: 2 },
  dedication: { label: "Dedication", usual: "" },
  isbn: { label: "ISBN", usual: "" },
  back: { label: "Text for the back cover", usual: "", type: "textarea", rows: 2, isWide: true },
  paper: { label: "Paper: A4, 6x9, 17x24cm…", usual: "6x9" },
  language: { label: "Language", usual: "en", choices: LANGUAGES },
  hasAnswers: { label: "Answers at the back", usual: true },
  how_to_play: { label: "How to play", usual: true },
  large_print: { label: "Large print", usual: false },
  word_bank: { label: "Word banks", usual: false },
  name_line: { label: "Name lines", usual: false },
  isLoose: { label: "Loose sheets, not a book", usual: false },
};

const title = { label: "Heading", usual: "" };
const perPage = { label: "To a page", usual: "", choices: PER_PAGE };
const text = {
  label: "Text, with a blank line between paragraphs",
  usual: "",
  type: "textarea",
  isWide: true,
};
const framed = (form) => ({ ...form, fields: { title, ...form.fields, perPage } });

export const SETTINGS = { fields: SETTING_FIELDS };
export const SECTIONS = {
  ...Object.fromEntries(Object.entries(FORMS).map(([kind, form]) => [kind, framed(form)])),
  library: framed({ name: "Puzzles from my library" }),
  text: { name: "My own text", fields: { title: { ...title, isWide: true }, text } },
};

export const isUsed = ({ unless = {} }, values) =>
  Object.entries(unless).every(([name, value]) => ![value].flat().includes(values[name]));

/** The choices of a field that go with the values of the fields before it. */
export function allowedChoices({ fields, combinations = [] }, name, values) {
  const choices = fields[name].choices.map(([value]) => value);
  const tied = Object.keys(combinations[0] ?? {});
  if (!tied.includes(name)) return choices;
  const before = tied.slice(0, tied.indexOf(name));
  const rows = combinations.filter((row) => before.every((other) => row[other] === values[other]));
  return choices.filter((choice) => rows.some((row) => row[name] === choice));
}

/** The choice that is wanted; or if that lies past all that are allowed, the last; or the first. */
function nearest(wanted, allowed, { choices }) {
  const rank = (choice) => choices.findIndex(([value]) => value === choice);
  if (allowed.includes(wanted)) return wanted;
  return rank(wanted) > rank(allowed.at(-1)) ? allowed.at(-1) : allowed[0];
}

/** Each field's value, as it is both shown and used. One that is not given is the usual one. */
export function valuesOf(form, given = {}) {
  const values = {};
  for (const [name, field] of Object.entries(form.fields)) {
    const { usual, choices } = field;
    const isOffered = !choices || choices.some(([value]) => value === given[name]);
    const value = typeof given[name] === typeof usual && isOffered ? given[name] : usual;
    values[name] = choices ? nearest(value, allowedChoices(form, name, values), field) : value;
  }
  return values;
}

/** What is wrong with a field's number, if anything is. */
export function faultIn(field, value, values) {
  const { label, range } = field;
  if (!range || !isUsed(field, values)) return "";
  if (Number.isInteger(value) && range[0] <= value && value <= range[1]) return "";
  return `“${label}” must be a whole number from ${range[0]} to ${range[1].toLocaleString()}.`;
}

const labelOf = (section, at) =>
  `Section ${at + 1} (${section.title || SECTIONS[section.kind].name})`;

/** A sentence for each number that is out of its range. */
export function faultsIn({ sections }) {
  return sections.flatMap((section, at) => {
    const { fields } = SECTIONS[section.kind];
    const values = valuesOf(SECTIONS[section.kind], section);
    const faults = Object.keys(fields).map((name) => faultIn(fields[name], values[name], values));
    return faults.filter(Boolean).map((fault) => `${labelOf(section, at)}: ${fault}`);
  });
}

export const newSection = (kind) => ({ kind, items: [], ...valuesOf(SECTIONS[kind]) });

/** A section's items of the library, as a list for each kind. */
export function itemsByKind(section, itemWith) {
  const items = section.items.map(itemWith).filter(Boolean);
  const kinds = [...new Set(items.map((item) => item.kind))];
  return kinds.map((kind) => items.filter((item) => item.kind === kind));
}

/** Whether a plan's section asks for puzzles that are not made yet. */
export const isToBeMade = ({ kind, items, puzzles }) => kind in FORMS && !items && !puzzles;

/** The plan's sections for one of the page's. Library items of different kinds make several. */
export function planned(section, at, itemWith) {
  const shared = { label: labelOf(section, at), values: valuesOf(SECTIONS[section.kind], section) };
  if (section.kind !== "library")
    return [{ kind: section.kind, ...shared, seed: section.seed ?? at }];
  return itemsByKind(section, itemWith).map((items) => ({
    kind: items[0].kind,
    ...shared,
    items: items.map((item) => [nameOf(item), item.state]),
  }));
}

/** A book as the server's jobs take it. `itemWith(id)` gives an item of the library, if it is there. */
export function planOf({ settings, sections }, itemWith) {
  const { hasAnswers, isLoose, ...values } = valuesOf(SETTINGS, settings);
  return {
    settings: {
      ...values,
      seed: settings.seed,
      answers: hasAnswers ? "back" : "none",
      bound: !isLoose,
    },
    sections: sections.flatMap((section, at) => planned(section, at, itemWith)),
  };
}

/** About how long a plan's new puzzles take to make. */
export function secondsFor({ sections }) {
  const made = sections.filter(isToBeMade);
  return made.reduce((total, { kind, values }) => total + FORMS[kind].seconds * values.count, 0);
}
