// Choose the view from the address, and download and open the whole of the work.

import { blobOf, encoded } from "./api.js";
import * as desk from "./desk.js";
import { $, download, onClick, onFile, safely, say } from "./page.js";
import { checked, keepWordList, keptWordList, replaceWork, work } from "./store.js";
import * as sudoku from "./sudoku.js";
import * as watch from "./watch.js";

async function route() {
  const name = location.hash.slice(1);
  const view = watch.VIEWS.includes(name) ? "watch" : name === "crossword" ? name : "sudoku";
  for (const section of document.querySelectorAll(".view"))
    section.hidden = section.id !== `view-${view}`;
  for (const link of document.querySelectorAll("nav a")) {
    const names = link.dataset.views?.split(" ") ?? [link.hash.slice(1)];
    link.ariaCurrent = names.includes(view === "watch" ? name : view) ? "page" : null;
  }
  watch.pause();
  await { sudoku, crossword: desk, watch }[view].open(name);
}

onClick("save-work", async () => {
  const list = work.crossword.list && (await keptWordList());
  const saved = { ...work, wordList: list ? await encoded(new Blob([list])) : undefined };
  download("clew-work.json", new Blob([JSON.stringify(saved)], { type: "application/json" }));
});

onFile("open-work", async (file) => {
  const { wordList, ...saved } = checked(await file.text());
  if (!confirm(`Replace the work on this page with ${file.name}?`)) return;
  if (wordList) await keepWordList(await blobOf(wordList).arrayBuffer());
  replaceWork(saved);
  location.reload();
});

addEventListener(
  "hashchange",
  safely(() => (say(""), route())),
);
safely(route)();
