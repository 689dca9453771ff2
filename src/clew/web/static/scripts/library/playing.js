// An item in the player that solvers get: tried on the spot, or saved as a page to send.

import { play as playCrossword } from "/play/crossword/player.js";
import { $, el } from "/play/dom.js";
import { play as playMaze } from "/play/maze/player.js";
import { Session } from "/play/session.js";
import { blobOf, job } from "../shared/api.js";
import { download, shown } from "../shared/page.js";
import { fileNameOf, nameOf } from "./kinds.js";

const PLAYERS = { crossword: playCrossword, maze: playMaze };

export async function testSolve(item) {
  const { kind, state } = item;
  const { puzzle, words } = await job(
    "Getting it ready",
    "play.data",
    { kind, state },
    { topic: "work" },
  );
  const close = el("button", { onclick: () => $("test").close() }, "‹ Back to the workbench");
  const view = el(
    "div",
    { className: "play" },
    el("header", {}, close, el("h1", {}, nameOf(item))),
  );
  $("test").replaceChildren(view);
  const closed = shown($("test"));
  const session = new Session(view, puzzle, words);
  PLAYERS[kind](session);
  session.board.focus();
  await closed;
  view.remove();
}

/** A crossword has a title of its own, which may be none. */
const titleOf = (item) => (item.kind === "crossword" ? "" : fileNameOf(item));

/** Gives the writer's notes. */
export async function downloadPage(item, answers = true) {
  const { kind, state } = item;
  const { file, notes } = await job(
    "Making the page",
    "play.page",
    { kind, state, answers, title: titleOf(item) },
    { topic: "work" },
  );
  download(`${fileNameOf(item)}.html`, blobOf(file));
  return notes;
}
