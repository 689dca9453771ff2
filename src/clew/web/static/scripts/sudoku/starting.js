// The ways to another sudoku. Each makes a new item, and leaves the old one in the library.

import { askWithDraft, forgetDraft } from "../library/drafts.js";
import { Work } from "../library/work.js";
import { job } from "../shared/api.js";
import { $, el } from "/play/dom.js";
import { safely, say } from "../shared/messages.js";
import { onClick, onPreset } from "../shared/page.js";
import { freshPosition } from "/play/sudoku/position.js";
import { PRESETS } from "./presets.js";

const stateOf = (givens, isSetting = false) => ({ ...freshPosition(givens), isSetting });
const preset = (name) => stateOf([...PRESETS[name]].map((cell) => +cell || 0));
const [FIRST] = Object.keys(PRESETS);

export const work = new Work("sudoku", { name: FIRST, state: preset(FIRST) });

async function generated(grade, variant) {
  const variants = variant ? [variant] : [];
  const { cells, rules } = await job("Making a sudoku", "sudoku.new", { grade, variants });
  const name = [grade[0].toUpperCase() + grade.slice(1), ...variants, "sudoku"].join(" ");
  return { name, state: { ...stateOf(cells), ...(rules && { rules }), made: [cells, rules] } };
}

async function parsed(text) {
  const read = await job("Reading the sudoku", "sudoku.parse", { text });
  const { givens, digits, marks, rules, more, title } = read;
  if (more) say("notes", "There were several puzzles; this is the first.", "warning");
  const state = { ...stateOf(givens), cells: digits, marks, ...(rules && { rules }) };
  return { name: title.slice(0, 120) || "Pasted sudoku", state };
}

async function pasted(text) {
  const item = await parsed(text);
  forgetDraft("sudoku");
  return item;
}

work.read = async (file) => parsed(await file.text());

/** A field keeps what is pasted into it, unless that can only be a puzzle. */
function pasteAnywhere(event) {
  const text = event.clipboardData.getData("text");
  if ($("view-sudoku").hidden || document.querySelector("dialog[open]") || !text.trim()) return;
  const isInField = document.activeElement.matches("input:read-write");
  const isPuzzle = /^\s*https?:/.test(text) || text.replace(/[^\d.]/g, "").length >= 81;
  if (isInField && !isPuzzle) return;
  event.preventDefault();
  document.activeElement.blur();
  return work.startWhen(pasted(text));
}

$("sudoku-preset").append(...Object.keys(PRESETS).map((name) => el("option", {}, name)));
onPreset("sudoku-preset", (name) => work.startSample(name, preset(name)));
onClick("sudoku-blank", () => work.start("My sudoku", stateOf(Array(81).fill(0), true)));
onClick("sudoku-new", () =>
  work.startWhen(generated($("sudoku-grade").value, $("sudoku-variant").value)),
);
onClick("sudoku-paste", async () => {
  const placeholder =
    "81 digits, a grid or its pencil marks, a variant as text, or an f-puzzles link";
  const { isAgreed, text } = await askWithDraft("sudoku", "Paste a sudoku", {}, placeholder);
  if (isAgreed) await work.startWhen(pasted(text));
});
document.addEventListener("paste", safely(pasteAnywhere));
