// Filling the grid or a region of it. The user's own letters always stay.

import { stoppable } from "../shared/api.js";
import { $ } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { onClick } from "../shared/page.js";
import { callWithWords, change, gridFields, puzzleWithout, report, view, work } from "./desk.js";
import { cellOf, letterAt, put } from "./editing.js";

const POLISH_SECONDS = 3;
let running = null; // the fill's `stopper`, and whether its grid and its words are as they were

function showResult({ status, rows, reason, culprits, mean, worst }, asked) {
  if (!rows)
    return report(`${status === "timeout" ? "Out of time" : "No fill"}: ${reason}.`, culprits);
  const cells = asked.flatMap((letters, row) => [...letters].map((_, col) => [row, col]));
  const written = cells.filter(
    (cell) => letterAt(asked, cell) === "." && letterAt(rows, cell) !== ".",
  );
  if (!written.length)
    return report("There is nothing to fill: your own letters stay. Delete clears them.");
  const isSame = `${rows}` === `${work.state.puzzle.rows}`;
  change((state) => written.forEach((cell) => put(state, cell, letterAt(rows, cell), true)));
  if (isSame) report("No other fill was found.");
  else report(`Filled, with a mean score of ${mean.toFixed(1)}. Worst: ${worst.join(", ")}.`);
}

/** `region` is a set of squares, or null for the whole grid. Its letters stay until a fill is found. */
async function fill(region) {
  running?.stopper.abort();
  const { puzzle, found } = work.state;
  const { rows } = puzzleWithout(found.filter((place) => !region || region.has(place)));
  const fields = {
    drawn: { ...gridFields(puzzle), rows },
    improve: $("desk-improve").checked ? POLISH_SECONDS : 0,
  };
  if (region) Object.assign(fields, { region: [...region].map(cellOf), unlike: puzzle.rows });
  const thisFill = {
    region,
    stopper: new AbortController(),
    hasSameGrid: work.watch((state) => [gridFields(state.puzzle), state.found]),
    hasSameWords: work.watch(({ list, banned, level }) => [list, banned, level]),
  };
  running = thisFill;
  report("Filling…");
  let answer;
  try {
    answer = await stoppable(
      "Filling",
      (signal) => callWithWords("crossword.fill", fields, signal),
      thisFill.stopper,
    );
  } catch (error) {
    if (running === thisFill) {
      running = null;
      report(error.name === "AbortError" ? "Stopped." : "");
    }
    throw error;
  }
  if (running !== thisFill || isOvertaken()) return;
  running = null;
  showResult(answer, rows);
}

/** End a fill whose grid has changed, and start one again whose words have. Gives whether it did. */
function isOvertaken() {
  const { stopper, region, hasSameGrid, hasSameWords } = running;
  if (hasSameGrid() && hasSameWords()) return false;
  running = null;
  stopper.abort();
  if (hasSameGrid()) safely(fill)(region);
  else report("The grid changed, so the fill was stopped.");
  return true;
}

work.onChange(() => (running ? isOvertaken() : report("")));
onClick("desk-fill", () => fill(null));
onClick("desk-refill", () => fill(view.region));
onClick("desk-unfill", () => {
  change((state) => [...state.found].forEach((place) => put(state, cellOf(place), ".")));
});
