// The ways out: a sheet, a page to play on, a file and a link. Each has the puzzle's name.

import { $ } from "/play/dom.js";
import { nameOf } from "../library/kinds.js";
import { downloadPage } from "../library/playing.js";
import { blobOf, job } from "../shared/api.js";
import { bindLanguage, languageOf } from "../shared/languages.js";
import { download, onClick, onPreset } from "../shared/page.js";
import { work } from "./starting.js";

const FILE_ENDINGS = { text: "txt", "f-puzzles": "json", ipuz: "ipuz" };

function asSet() {
  return { cells: work.state.givens, rules: work.state.rules, title: nameOf(work.item) };
}

async function print() {
  const fields = { ...asSet(), language: languageOf(work.state) };
  const { file } = await job("Making the PDF", "sudoku.printed", fields, { topic: "work" });
  download(`${fields.title}.pdf`, blobOf(file));
}

/** Download the puzzle as a file, or show it as a link to copy. */
async function share(form) {
  const fields = { ...asSet(), form };
  const { text } = await job("Writing the sudoku", "sudoku.written", fields);
  if (FILE_ENDINGS[form]) download(`${fields.title}.${FILE_ENDINGS[form]}`, new Blob([text]));
  else Object.assign($("sudoku-link"), { value: text, hidden: false }).select();
}

bindLanguage("sudoku-language", work);
onPreset("sudoku-share", share);
onClick("sudoku-print", print);
onClick("sudoku-page", () => downloadPage(work.item));
$("item-name").addEventListener("input", () => ($("sudoku-link").hidden = true));
