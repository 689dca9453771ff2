// The words for the current slot, the box for a whole entry, and the list that they come from.

import * as lists from "../library/lists.js";
import * as store from "../library/store.js";
import { call, checkSize, newestOnly, showNotes, stoppable } from "../shared/api.js";
import { $, counted, el } from "/play/dom.js";
import { safely, say } from "../shared/messages.js";
import { onFile } from "../shared/page.js";
import {
  callWithWords,
  change,
  currentSlot,
  draw,
  gridFields,
  onDraw,
  onRefresh,
  view,
  work,
} from "./desk.js";
import { isEnumerated, put, setLengths, squaresFor, structureOf, wordIn } from "./editing.js";
import { board } from "./grid.js";
import { slotsOf } from "./renumbering.js";

let shownLists = [];

let looking = null; // the question that is on its way

async function look() {
  const { puzzle } = work.state;
  const { rows, bars, labels } = puzzle;
  const answer = await call("crossword.look", { drawn: { rows, bars, labels } });
  view.look = { structure: structureOf(puzzle), ...answer };
  draw();
}

/** Have the slots ready for the grid as it is now. */
export async function lookAtGrid() {
  while (view.look.structure !== structureOf(work.state.puzzle)) {
    looking ??= look().finally(() => (looking = null));
    await looking;
  }
}

async function askForWords({ signal }) {
  await lookAtGrid();
  const slot = currentSlot();
  const { puzzle } = work.state;
  if (!slot) return { words: [] };
  const fields = { drawn: gridFields(puzzle), slot: slot.name };
  const isCurrent = work.watch((state) => structureOf(state.puzzle));
  return {
    slot,
    isCurrent,
    word: wordIn(puzzle, slot),
    ...(await callWithWords("crossword.suggest", fields, signal)),
  };
}

function themeInGrid() {
  const { puzzle } = work.state;
  const entries = slotsOf(puzzle).map((slot) => wordIn(puzzle, slot));
  return entries.filter((entry) => puzzle.kept.theme?.includes(entry));
}

function write(slot, word) {
  const squares = squaresFor(work.state.puzzle, slot, word);
  if (!squares) {
    const letters = word.match(/\[[^\]]+\]|\p{L}/gu) ?? [];
    throw new Error(
      `${slot.name} has ${counted(slot.cells.length, "square")}, not ${letters.length}.`,
    );
  }
  const theme = themeInGrid();
  change((state) => {
    squares.forEach((content, at) => put(state, slot.cells[at], content));
    const isPhrase = /^\p{L}+([ -]\p{L}+)+$/u.test(word);
    const lengths = word.replace(/\p{L}+/gu, (part) => [...part].length).replaceAll(" ", ",");
    if (isPhrase && isEnumerated(state.puzzle)) setLengths(state.puzzle, slot, lengths);
  });
  const spoilt = theme.filter((entry) => !themeInGrid().includes(entry));
  if (spoilt.length) {
    const warning = `That wrote over the theme's ${spoilt.join(" and ")}.`;
    say("work", warning, "warning", { "Take it back": () => work.undo() });
  }
}

function showWords({
  slot,
  isCurrent,
  word,
  words,
  count,
  caution,
  clues,
  enumeration,
  fromRight,
}) {
  const none = word?.includes(".") ? "no word fits" : "no other word fits";
  const total = count ? counted(count, "word") : none;
  const row = ([candidate, score]) => {
    const use = safely(() => {
      if (isCurrent()) write(slot, candidate);
      board.focus();
    });
    const ban = () => {
      change((state) => (state.banned = [...new Set([...state.banned, candidate])]));
      board.focus();
    };
    return el(
      "li",
      {},
      el(
        "button",
        { className: "word", onclick: use },
        el("span", {}, candidate),
        el("small", {}, score),
      ),
      el("button", { className: "quiet", ariaLabel: `Ban ${candidate}`, onclick: ban }, "ban"),
    );
  };
  $("desk-slot").textContent = slot ? `${slot.number} ${slot.direction}: ${total}` : "No slot here";
  $("desk-caution").textContent = caution ?? "";
  $("desk-words").replaceChildren(...words.map(row));
  if (slot) board.element.dir = fromRight ? "rtl" : "ltr";
  view.offer = { word, clues, enumeration };
  draw();
}

function showBanned() {
  const button = (word) => {
    const onclick = () =>
      change((state) => (state.banned = state.banned.filter((each) => each !== word)));
    return el("button", { ariaLabel: `Allow ${word} again`, onclick }, el("s", {}, word), " ↺");
  };
  $("desk-banned").replaceChildren(...work.state.banned.map(button));
}

/** Offer the built-in list, and each that some crossword of the library uses. */
function showLists() {
  const used = store.all().filter((item) => item.kind === "crossword" && item.state.list);
  const byKey = new Map([...used, work.item].map(({ state }) => [state.list?.key, state.list]));
  byKey.delete(undefined);
  shownLists = [null, ...byKey.values()];
  const option = (list) => {
    const selected = list?.key === work.state.list?.key;
    return el("option", { selected }, list?.name ?? "The built-in list");
  };
  $("desk-lists").replaceChildren(...shownLists.map(option));
}

async function loadList(file, signal) {
  checkSize(file, lists.MAX_LIST);
  const bytes = await file.arrayBuffer();
  const key = await lists.upload(bytes, signal);
  const answer = await call("crossword.count_words", { word_list: key }, signal);
  await lists.keep(key, bytes);
  showNotes(answer);
  return { key, name: `${file.name}: ${counted(answer.count, "word")}` };
}

onRefresh(safely(newestOnly(askForWords, showWords)));
work.onChange(showBanned);
work.onChange(showLists);
showBanned();
showLists();
onDraw(() => {
  const slot = currentSlot();
  $("desk-entry").placeholder = slot ? `All of ${slot.name}, then Enter` : "A whole entry";
});

$("desk-entry-form").onsubmit = safely(async (event) => {
  event.preventDefault();
  await lookAtGrid();
  const slot = currentSlot();
  if (!slot) throw new Error("Choose a slot first.");
  write(
    slot,
    $("desk-entry").value.trim().toUpperCase().normalize().replaceAll(".", "").replaceAll("?", "."),
  );
  $("desk-entry").value = "";
});
$("desk-lists").onchange = () => {
  const list = shownLists[$("desk-lists").selectedIndex];
  change((state) => (state.list = list));
};
onFile("desk-list", async (file) => {
  const isSameItem = work.watch(() => null);
  const list = await stoppable("Reading the list", (signal) => loadList(file, signal));
  const use = () => change((state) => (state.list = list));
  if (isSameItem()) use();
  else say("list", `${list.name}.`, "news", { "Use it here": use });
});
