// Setting a variant: the rules that are ticked, and the tools that draw regions and cages.

import { $, range } from "/play/dom.js";
import { CLASSIC } from "/play/sudoku/position.js";
import { onClick } from "../shared/page.js";
import { work } from "./starting.js";

const REGION_TINTS = range(9).map((at) => `hsl(${(at * 160) % 360} 70% 88%)`);
const boxes = [...document.querySelectorAll("#sudoku-rules [type=checkbox]")];
const chosen = new Set(); // the cells of the cage that is being drawn
const placeOf = (cell) => [Math.floor(cell / 9) + 1, (cell % 9) + 1];
export const cellOf = ([row, col]) => 9 * (row - 1) + col - 1;
const rulesOf = (state) => state.rules ?? { variants: [], regions: CLASSIC.regions, cages: [] };
/** @type {{ board: import("/play/board.js").Board, draw(): void, tell: Function }} */
let host; // the `board`, and the functions to `draw` it and to `tell` of a fault

/** What a click or a key on the board does: `givens`, `regions` or `cages`. */
export function tool() {
  if (!work.state.isSetting) return "givens";
  return document.querySelector("[name=sudoku-tool]:checked").value;
}

function change(edit, run) {
  work.change((state) => {
    const rules = structuredClone(rulesOf(state));
    edit(rules);
    state.rules = rules;
  }, run);
}

export function setRegion(cell, region, run) {
  if (region) change((rules) => (rules.regions[cell] = region), run);
}

export function toggleCell(cell) {
  if (!chosen.delete(cell)) chosen.add(cell);
  host.draw();
}

/** Go back to typing givens. */
export function putToolsAway() {
  chosen.clear();
  $("sudoku-sum").value = "";
  document.querySelector("[name=sudoku-tool][value=givens]").checked = true;
}

/** Show the controls as the state has them. Gives what the tool adds to the board's look. */
export function showRules(layout) {
  const { variants, regions } = rulesOf(work.state);
  $("sudoku-rules").hidden = !work.state.isSetting;
  for (const box of boxes) box.checked = variants.includes(box.value);
  for (const part of document.querySelectorAll("#sudoku-rules [data-tool]")) {
    part.hidden = part.dataset.tool !== tool();
  }
  host.board.element.style.touchAction = tool() === "givens" ? "" : "none";
  if (tool() === "regions") {
    const paper = regions.map((region) => REGION_TINTS[region - 1]);
    return { paper, layout: { ...layout, regions, labels: regions, outlines: [] } };
  }
  if (tool() === "givens") return {};
  return { paper: range(81).map((cell) => (chosen.has(cell) ? "var(--notice)" : null)) };
}

const isApart = (cage) => !cage.cells.some((place) => chosen.has(cellOf(place)));

/** The chosen cells become a cage, in place of any that they were in. */
function makeCage(event) {
  event.preventDefault();
  const count = chosen.size;
  const sum = $("sudoku-sum").value ? +$("sudoku-sum").value : null;
  const least = (count * (count + 1)) / 2;
  const most = 10 * count - least;
  if (!count || count > 9) return host.tell("First choose from one to nine squares.", true);
  if (sum !== null && (sum < least || sum > most)) {
    return host.tell(`These squares can add up only to a number from ${least} to ${most}.`, true);
  }
  const cells = [...chosen].sort((one, other) => one - other).map(placeOf);
  const cages = [...rulesOf(work.state).cages.filter(isApart), { sum, cells }];
  chosen.clear();
  $("sudoku-sum").value = "";
  change((rules) => (rules.cages = cages));
  host.draw();
  host.board.focus();
}

function removeCages() {
  const cages = rulesOf(work.state).cages.filter(isApart);
  chosen.clear();
  change((rules) => (rules.cages = cages));
  host.draw();
}

/** A drag spreads its first cell's region, or chooses cells for a cage. */
function bindDragging({ element }) {
  let stroke = null;
  const cellAt = (event) => {
    const place = host.board.placeAt(event);
    return place && 9 * place[0] + place[1];
  };
  element.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event);
    if (cell === null || tool() === "givens") return;
    stroke = { region: rulesOf(work.state).regions[cell], last: cell, run: Symbol("stroke") };
    if (tool() === "cages") toggleCell(cell);
  });
  element.addEventListener("pointermove", (event) => {
    const cell = cellAt(event);
    if (!stroke || !event.buttons || cell === null || cell === stroke.last) return;
    stroke.last = cell;
    if (tool() === "regions") setRegion(cell, stroke.region, stroke.run);
    else if (!chosen.has(cell)) toggleCell(cell);
  });
  addEventListener("pointerup", () => {
    stroke = null;
  });
}

function takeVariants() {
  const variants = boxes.filter((box) => box.checked).map((box) => box.value);
  change((rules) => (rules.variants = variants));
}

export function bindRules(screen) {
  host = screen;
  for (const box of boxes) box.onchange = takeVariants;
  $("sudoku-tool").onchange = host.draw;
  $("sudoku-cage").onsubmit = makeCage;
  onClick("sudoku-uncage", removeCages);
  onClick("sudoku-boxes", () => change((rules) => (rules.regions = CLASSIC.regions)));
  bindDragging(host.board);
}
