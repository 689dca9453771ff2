// Choose the screen from the address, and give it the header's bar and the keyboard.
//
// A screen has `enter(name)`, which draws it, and may have `leave()`. `work` is its open item, and
// `board` the board that takes keys, if it has one.

import * as desk from "./scripts/crossword/index.js";
import { bindBar, showBar } from "./scripts/library/bar.js";
import { whenBack } from "./scripts/shared/api.js";
import { routeKeys } from "./scripts/shared/keys.js";
import { safely, unsay } from "./scripts/shared/messages.js";
import * as print from "./scripts/print/index.js";
import * as sudoku from "./scripts/sudoku/index.js";
import * as watch from "./scripts/watch/index.js";
import * as wordsearch from "./scripts/wordsearch/index.js";

const SCREENS = { sudoku, crossword: desk, wordsearch, watch, print };
let screen = null;

function viewOf(name) {
  if (watch.VIEWS.includes(name)) return "watch";
  return Object.hasOwn(SCREENS, name) ? name : "sudoku";
}

function route() {
  const name = location.hash.slice(1);
  const view = viewOf(name);
  for (const section of document.querySelectorAll(".view")) {
    section.hidden = section.id !== `view-${view}`;
  }
  for (const link of document.querySelectorAll("nav a")) {
    const names = link.dataset.views?.split(" ") ?? [link.hash.slice(1)];
    link.ariaCurrent = names.includes(view === "watch" ? name : view) ? "page" : null;
  }
  if (view === "watch") document.getElementById("watch-link").hash = name;
  screen?.leave?.();
  screen = SCREENS[view];
  const entering = screen.enter(name);
  showBar();
  return entering;
}

addEventListener("hashchange", () => {
  unsay("work");
  unsay("notes");
  safely(route)();
});
bindBar(() => screen.work);
routeKeys(() => screen);
whenBack(safely(route));
safely(route)();
