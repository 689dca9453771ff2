// An item in the player that solvers get: tried on the spot, or saved as a page to send.

import { $, el } from "/play/dom.js";
import { Session } from "/play/session.js";
import { blobOf, job } from "../shared/api.js";
import { download, shown } from "../shared/page.js";
import { fileNameOf, nameOf } from "./kinds.js";

export async function testSolve(item) {
  const { kind, state } = item;
  const { puzzle, words } = await job(
    "Getting it ready",
    "book.play",
    { kind, state },
    { topic: "work" },
  );
  const { play } = await import(`/play/${kind}/player.js`);
  const close = el("button", { onclick: () => $("test").close() }, "‹ Back to the workbench");
  const view = el(
    "div",
    { className: "play" },
    el("header", {}, close, el("h1", {}, nameOf(item))),
  );
  $("test").replaceChildren(view);
  const closed = shown($("test"));
  const session = new Session(view, puzzle, words);
  play(session);
  session.board.focus();
  await closed;
  view.remove();
}

/** A puzzle of words has a title of its own, which may be none. */
const titleOf = (item) => (["crossword", "wordsearch"].includes(item.kind) ? "" : fileNameOf(item));

/** Gives the writer's notes. */
export async function downloadPage(item, answers = true) {
  const { kind, state } = item;
  const { file, notes } = await job(
    "Making the page",
    "book.page_to_play",
    { kind, state, answers, title: titleOf(item) },
    { topic: "work" },
  );
  download(`${fileNameOf(item)}.html`, blobOf(file));
  return notes;
}
