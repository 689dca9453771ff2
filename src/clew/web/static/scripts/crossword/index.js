// The crossword desk. Its parts bind their own controls, and meet in desk.js.

import { $, bindMenu } from "/play/dom.js";
import "./clues.js";
import { draw, refresh, view, work } from "./desk.js";
import "./files.js";
import "./filling.js";
import { board } from "./grid.js";
import "./making.js";
import "./replacing.js";
import { followReport } from "./report.js";

export { board, work };

export function enter() {
  refresh();
  followReport();
}

work.onChange((isAnother) => {
  if (isAnother) {
    view.region = new Set();
    view.direction = "across";
    board.go(0, 0, false);
    view.cell = board.place;
  }
  if (!$("view-crossword").hidden) refresh();
});

$("desk-tabs").onchange = () => {
  const chosen = $("desk-tabs").querySelector(":checked").value;
  for (const tab of document.querySelectorAll("[data-tab]"))
    tab.hidden = tab.dataset.tab !== chosen;
  draw();
  followReport();
};

bindMenu($("desk-more"));
