// The book's form: its settings, and a card for each section.

import { $, el, showValue } from "/play/dom.js";
import { KINDS, nameOf } from "../library/kinds.js";
import * as store from "../library/store.js";
import { Work } from "../library/work.js";
import { onClick, onPreset } from "../shared/page.js";
import { PUZZLES } from "../shared/table.js";
import {
  allowedChoices,
  faultIn,
  isUsed,
  newSection,
  SECTIONS,
  SETTINGS,
  valuesOf,
} from "./fields.js";

export const newSeed = () => Math.floor(Math.random() * 1e9);
const seeded = (kind) => ({ ...newSection(kind), seed: newSeed() });
const newBook = () => ({
  settings: { ...valuesOf(SETTINGS), seed: newSeed() },
  sections: ["sudoku", "maze"].map(seeded),
});

export const work = new Work("book", { name: "Book", state: newBook() });
let fillers = []; // each shows the state in one field
let outline = ""; // what the cards were built for

const isBox = (field) => typeof field.usual === "boolean";

/** @returns {PageElement} */
function controlFor(field) {
  const { type, choices, range, rows = 5 } = field;
  if (choices)
    return el("select", {}, ...choices.map(([value, text]) => el("option", { value }, text)));
  if (range) return el("input", { type: "number", min: range[0], max: range[1], required: true });
  if (type === "textarea") return el("textarea", { rows });
  return el("input", isBox(field) ? { type: "checkbox" } : { maxLength: 200 });
}

function showField(control, form, name, values) {
  const field = form.fields[name];
  const isHalfTyped = field.range && control === document.activeElement;
  if (!isHalfTyped) showValue(control, values[name]);
  control.disabled = !isUsed(field, values);
  control.ariaInvalid = faultIn(field, values[name], values) ? "true" : null;
  if (!field.choices) return;
  const allowed = allowedChoices(form, name, values);
  for (const option of control.options) {
    option.disabled = !allowed.includes(option.value);
    option.hidden = option.disabled;
  }
}

/** Fields for one part of the state, which `partOf(state)` gives. */
function fieldsFor(form, partOf) {
  const labelled = ([name, field]) => {
    const control = controlFor(field);
    const run = Symbol(name);
    control.oninput = () => {
      const typed = field.range ? +control.value : control.value;
      work.change((state) => (partOf(state)[name] = isBox(field) ? control.checked : typed), run);
    };
    if (field.range) control.onchange = () => showValue(control, partOf(work.state)[name]);
    fillers.push(() => showField(control, form, name, valuesOf(form, partOf(work.state))));
    if (isBox(field)) return el("label", { className: "tick" }, control, field.label);
    return el(
      "label",
      { className: field.isWide ? "stacked wide" : "stacked" },
      field.label,
      control,
    );
  };
  return el("div", { className: "fields" }, ...Object.entries(form.fields).map(labelled));
}

export const puzzlesInLibrary = () =>
  store.all().filter((item) => PUZZLES.includes(item.kind) && !item.isSample && !item.isDeleted);

/** A box to tick for each puzzle of the library. They are printed in the order that they are ticked. */
function itemChoices(at) {
  const choice = (item) => {
    const box = el("input", { type: "checkbox" });
    box.oninput = () =>
      work.change(({ sections }) => {
        const others = sections[at].items.filter((id) => id !== item.id);
        sections[at].items = box.checked ? [...others, item.id] : others;
      });
    fillers.push(() => (box.checked = work.state.sections[at].items.includes(item.id)));
    return el(
      "label",
      { className: "tick" },
      box,
      `${nameOf(item)} (${KINDS[item.kind].label.toLowerCase()})`,
    );
  };
  const choices = puzzlesInLibrary().map(choice);
  return choices.length
    ? choices
    : [el("p", { className: "help" }, "Your library has no puzzles yet.")];
}

/** A section with no seed goes by its place, and must keep its puzzles when that changes. */
function rearrange(edit) {
  work.change(({ sections }) => {
    sections.forEach((section, at) => (section.seed ??= at));
    edit(sections);
  });
}

function cardFor({ kind }, at, all) {
  const { name } = SECTIONS[kind];
  const button = (text, ariaLabel, disabled, edit) =>
    el("button", { ariaLabel, disabled, onclick: () => rearrange(edit) }, text);
  const move = (by) => (sections) => sections.splice(at + by, 0, ...sections.splice(at, 1));
  const heading = el(
    "div",
    { className: "row heading" },
    el("h2", {}, `${at + 1}. ${name}`),
    button("↑", `Move section ${at + 1} up`, at === 0, move(-1)),
    button("↓", `Move section ${at + 1} down`, at === all.length - 1, move(1)),
    button("Remove", `Remove section ${at + 1}`, false, (sections) => sections.splice(at, 1)),
  );
  const fields = fieldsFor(SECTIONS[kind], (state) => state.sections[at]);
  return el(
    "div",
    { className: "card" },
    heading,
    fields,
    ...(kind === "library" ? itemChoices(at) : []),
  );
}

/** The cards are built anew only when they must be, so that a field keeps its focus. */
export function showForm() {
  const { sections } = work.state;
  const puzzles = puzzlesInLibrary().map((item) => [item.id, nameOf(item)]);
  const wanted = JSON.stringify([sections.map(({ kind }) => kind), puzzles]);
  if (wanted !== outline) {
    outline = wanted;
    fillers = [];
    $("print-settings").replaceChildren(fieldsFor(SETTINGS, (state) => state.settings));
    $("print-sections").replaceChildren(...sections.map(cardFor));
  }
  fillers.forEach((fill) => fill());
}

for (const [value, { name }] of Object.entries(SECTIONS))
  $("print-add").append(el("option", { value }, name));
onPreset("print-add", (kind) => work.change(({ sections }) => sections.push(seeded(kind))));
onClick("print-shuffle", () =>
  work.change(({ settings, sections }) => {
    settings.seed = newSeed();
    for (const section of sections) delete section.changes;
  }),
);
onClick("print-new", () => work.start("Book", newBook()));
