// The word search screen: a form, and the grid that was last made from it, with its words ringed.

import { Board } from "/play/board.js";
import { $, counted, showValue } from "/play/dom.js";
import { drawLetters, drawRings } from "/play/wordsearch/letters.js";
import { fileNameOf } from "../library/kinds.js";
import { isSame } from "../library/patches.js";
import { downloadPage, testSolve } from "../library/playing.js";
import { Work } from "../library/work.js";
import { blobOf, fileFields, job } from "../shared/api.js";
import { bindLanguage, languageOf } from "../shared/languages.js";
import { safely } from "../shared/messages.js";
import { download, onClick, onFile, onPreset } from "../shared/page.js";
import { banksIdeas, topicGroups } from "../shared/topics.js";

const SAMPLE = "branch choice depth leaf maze path puzzle recursion return search stack tree";
const BLANK = { cells: [["#"]], ends: [] };
const EMPTY_FORM = {
  words: "",
  title: "",
  level: "easy",
  size: null,
  mask: "",
  message: "",
  columns: "",
  clues: false,
  lowerCase: false,
};
const unmade = (form) => ({
  form: { ...EMPTY_FORM, ...form },
  madeFrom: null,
  puzzle: null,
  remarks: [],
});

export const work = new Work("wordsearch", {
  name: "Word search",
  state: unmade({ words: SAMPLE.replaceAll(" ", "\n") }),
});
const board = new Board($("hunt-board"));
const controls = [...$("hunt-form").querySelectorAll("[name]")];
const isUpToDate = () => isSame(work.state.form, work.state.madeFrom);

function status({ puzzle, remarks }) {
  if (!puzzle) return { text: "Type some words, and press Update the grid." };
  if (!isUpToDate()) return { text: "The form has changed since this grid was made." };
  const size = `${puzzle.cells.length}×${puzzle.cells[0].length}`;
  const text = [`${counted(puzzle.words.length, "word")} in ${size}.`, ...remarks].join(" ");
  return { text, className: remarks.length ? "caution" : "help" };
}

function draw() {
  const { form, puzzle } = work.state;
  for (const control of controls) showValue(control, form[control.name] ?? "");
  const shown = puzzle ?? BLANK;
  drawLetters(board, shown);
  drawRings(
    $("hunt-rings"),
    shown,
    shown.ends.map((ends) => ({ ends, className: "found" })),
  );
  const { text, className = "help" } = status(work.state);
  Object.assign($("hunt-status"), { textContent: text, className });
}

/** Make the grid for the form. Unless it is `afresh`, or has another outline, its words stay put. */
async function make({ afresh = false, run = null } = {}) {
  const { form, madeFrom, puzzle } = work.state;
  const isUnchanged = work.watch((state) => state.form);
  const hasSameOutline = form.mask === madeFrom?.mask && form.size === madeFrom?.size;
  const language = languageOf(work.state);
  const fields = { form, puzzle, keeps_places: hasSameOutline && !afresh, language };
  const made = await job("Hiding the words", "wordsearch.made", fields);
  if (!isUnchanged()) return;
  const result = { madeFrom: form, puzzle: made.puzzle, remarks: made.remarks };
  if (work.item.isSample && !afresh) work.adjust(result);
  else work.change((state) => Object.assign(state, result), run);
}

let making = Promise.resolve();

/** One making waits for another, so that each starts from the grid that the last one left. */
function inTurn(action) {
  making = making.catch(() => {}).then(action);
  return making;
}

const update = (run) => inTurn(() => isUpToDate() || make({ run }));

async function started(name, answer) {
  const { form, puzzle, remarks, language = languageOf(work.state) } = await answer;
  return { name, state: { form, madeFrom: form, puzzle, remarks, language } };
}

async function save(choice) {
  await update();
  if (choice === ".html") return downloadPage(work.item);
  const isPaper = !choice.startsWith(".");
  const suffix = isPaper ? ".pdf" : choice;
  const name = fileNameOf(work.item);
  const { puzzle } = work.state;
  const fields = {
    puzzle,
    suffix,
    language: languageOf(work.state),
    paper: isPaper ? choice : "a4",
  };
  const { file } = await job("Making the file", "wordsearch.saved", fields, { topic: "work" });
  download(name + suffix, blobOf(file));
}

function valueOf(control) {
  const { type, checked, value } = control;
  if (type === "checkbox") return checked;
  if (type === "number") return value ? Math.round(+value) : null;
  return value;
}

export async function enter() {
  draw();
  if (work.item.isSample) await update();
  const { topics } = await banksIdeas();
  if (!$("hunt-topic").querySelector("optgroup")) $("hunt-topic").append(...topicGroups(topics));
}

for (const control of controls) {
  const run = Symbol(control.name);
  control.oninput = () => work.change(({ form }) => (form[control.name] = valueOf(control)), run);
  control.onchange = safely(() => work.state.form.words.trim() && update(run));
}
$("hunt-form").onsubmit = safely((event) => {
  event.preventDefault();
  return update();
});
work.onChange(draw);
bindLanguage("hunt-language", work);
onClick("hunt-shuffle", () => inTurn(() => make({ afresh: true })));
onClick("hunt-test", async () => {
  await update();
  await testSolve(work.item);
});
onPreset("hunt-download", save);
onPreset("hunt-topic", (topic) => {
  const fields = { topic, level: work.state.form.level };
  return work.startWhen(
    started("Word search", job("Hiding the words", "wordsearch.on_topic", fields)),
  );
});
onClick("hunt-new", () => {
  work.start("Word search", unmade({ level: work.state.form.level }));
  controls[0].focus();
});
work.read = async (file) =>
  started(file.name, job("Opening the file", "wordsearch.opened", await fileFields(file)));
onFile("hunt-open", (file) => work.startWhen(work.read(file)));
