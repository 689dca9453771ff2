// The editor's report, which follows the puzzle for as long as it is in view.

import { callWithList } from "../library/lists.js";
import { newestOnly } from "../shared/api.js";
import { $, el, placeSet } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { cautionsFor } from "./cautions.js";
import { draw, view, work } from "./desk.js";
import { lookAtGrid } from "./words.js";

async function askForReport({ signal }) {
  await lookAtGrid();
  const { puzzle, list } = work.state;
  return callWithList("crossword.check", { puzzle, word_list: list?.key ?? null }, signal);
}

function showReport({ summary, problems: found }) {
  const others = found.filter(({ rule }) => rule !== "dangling"); // which is among the cautions
  const problems = [...cautionsFor(work.state.puzzle), ...others];
  const row = ({ text, cells }) => {
    const onclick = () => {
      view.faults = placeSet(cells);
      draw();
    };
    return el("li", {}, el("button", { onclick }, text));
  };
  $("desk-summary").textContent = summary;
  $("desk-problems").replaceChildren(
    ...(problems.length ? problems.map(row) : [el("li", {}, "No problems found.")]),
  );
}

const refreshReport = safely(newestOnly(askForReport, showReport));

export function followReport() {
  if ($("desk-problems").offsetParent) refreshReport();
}

work.onChange(followReport);
