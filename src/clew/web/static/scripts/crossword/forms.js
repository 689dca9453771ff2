// The other puzzles that the desk's grid may be: a codeword, a fill-in, or an arrowword.

import { drawArrows } from "/play/crossword/arrows.js";
import { $ } from "/play/dom.js";
import { call, newestOnly } from "../shared/api.js";
import { safely } from "../shared/messages.js";
import { change, draw, onDraw, onRefresh, view, work } from "./desk.js";

const DRAWN = ["rows", "clues", "enumerations"]; // what an arrowword's squares show

/** An item's fields for a form and the level of its starting letters: only those that are set. */
export function formOf(form, starters) {
  return form ? { form, ...(starters && { starters }) } : {};
}

const sourceOf = (puzzle) => JSON.stringify([work.item.id, ...DRAWN.map((key) => puzzle[key])]);
let drawnFor = "";

async function askForArrows({ signal }) {
  const { puzzle } = work.state;
  const source = sourceOf(puzzle);
  if (source === drawnFor) return { source, arrows: view.arrows };
  const arrows = puzzle.kept.clueSquares && (await call("crossword.arrows", { puzzle }, signal));
  return { source, arrows };
}

function showArrows({ source, arrows }) {
  if (source === drawnFor) return;
  drawnFor = source;
  if (!arrows && !view.arrows) return;
  view.arrows = arrows;
  drawArrows($("desk-arrows"), arrows ?? { side: 1, shapes: [] }, work.state.puzzle.rows);
  draw();
}

function choose() {
  const chosen = formOf($("desk-form").value, $("desk-starters").value);
  change((state) => {
    delete state.form;
    delete state.starters;
    Object.assign(state, chosen);
  });
}

onRefresh(safely(newestOnly(askForArrows, showArrows)));
onDraw(() => {
  const { form = "", starters, puzzle } = work.state;
  const hasOwn = form === "codeword" && "code" in puzzle.kept;
  $("desk-form").value = form;
  $("desk-starters").hidden = !form;
  $("desk-starters").querySelector("option").hidden = !hasOwn;
  $("desk-starters").value = starters ?? (hasOwn ? "" : "easy");
});
$("desk-form").onchange = choose;
$("desk-starters").onchange = choose;
