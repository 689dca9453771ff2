// Replacing an entry: one click for the best way, the other ways, and the words for a full slot.

import { isSame } from "../library/patches.js";
import { job, newestOnly } from "../shared/api.js";
import { $, counted, el, placeSet } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { onClick } from "../shared/page.js";
import {
  callWithWords,
  change,
  currentSlot,
  draw,
  marksOf,
  onRefresh,
  openedIn,
  report,
  view,
  work,
} from "./desk.js";
import { dropClue, keyOf, put, setClue, setLengths, wordIn } from "./editing.js";
import { renumber, slotsOf } from "./renumbering.js";
import { lookAtGrid } from "./words.js";

const FEW = 3; // entries that a button names
let choice = null; // the state `before` the last replacement, its `ways`, and the one that is `taken`

const entryAt = (slot) => ({
  puzzle: work.state.puzzle,
  marks: marksOf(work.state),
  slot: slot.name,
});

/** Make a change in a state. Gives a sentence for each thing that could not follow a block. */
function write(state, { squares, entries, referring, circles, theme, rejected }) {
  const { puzzle } = state;
  const before = slotsOf(puzzle);
  if (!state.found.length && !state.opened) Object.assign(state, openedIn(puzzle));
  for (const { cell, content, isFound } of squares) put(state, cell, content, isFound);
  const slots = slotsOf(puzzle);
  const losses = isSame(slots, before) ? [] : renumber(puzzle, before);
  for (const { key, clue, lengths } of entries) {
    const slot = slots.find((each) => keyOf(each) === key);
    dropClue(puzzle, slot);
    if (clue) setClue(puzzle, slot, clue);
    if (lengths) setLengths(puzzle, slot, lengths);
  }
  Object.assign(puzzle.clues, referring.clues);
  puzzle.notes = referring.notes ?? puzzle.notes;
  puzzle.circles = structuredClone(circles);
  Object.assign(puzzle.kept, { theme, rejected: [...(puzzle.kept.rejected ?? []), ...rejected] });
  return losses;
}

/** Take one of the ways, in place of any other. */
function take({ before, ways }, way) {
  let losses = [];
  change((state) => (losses = write(Object.assign(state, structuredClone(before)), way)));
  choice = { before, ways, taken: way };
  view.changed = placeSet(way.squares.map(({ cell }) => cell));
  showWays();
  report([way.account, ...losses].join(" "));
}

function showWays() {
  const button = (way) => {
    const [first, ...others] = way.entries.map(({ word }) => word);
    const isTaken = way === choice.taken;
    const onclick = () => take(choice, way);
    const title = others.join(", ");
    const rest = others.length > FEW ? `with ${others.length} others` : `with ${title}`;
    const parts = [el("b", {}, first), " ", el("small", {}, title ? rest : "alone")];
    return el("button", { ariaPressed: `${isTaken}`, title, onclick }, ...parts);
  };
  $("desk-ways").replaceChildren(...(choice?.ways.length > 1 ? choice.ways.map(button) : []));
}

function forgetChoice() {
  choice = null;
  view.changed = new Set();
  showWays();
  draw();
}

/** Say what holds an entry, and offer to try again with each of those free to change. */
function refuse({ reason, holders }, again) {
  const cells = holders.map((holder) => holder.cells);
  report(reason, cells);
  const words = holders.map(({ word }) => word);
  const offer = (name, some) => {
    return el("button", { onclick: safely(() => again(some)) }, `Let ${name} change`);
  };
  const offers = words.map((word) => offer(word, [word]));
  if (words.length > 1) offers.push(offer("them all", words));
  $("desk-ways").replaceChildren(...offers);
}

/** Replace a slot's entry: with a `word`, or else with whatever changes the least. */
async function replace(slot, word = null, unlock = []) {
  const fields = { entry: { ...entryAt(slot), word, unlock } };
  const isUnchanged = work.watch();
  forgetChoice();
  report("");
  const answer = await job("Replacing", "revising.replaced", fields, { caller: callWithWords });
  if (!isUnchanged()) throw new Error("The puzzle changed meanwhile, so nothing was replaced.");
  if (!answer.way) return refuse(answer, (held) => replace(slot, word, [...unlock, ...held]));
  const ways = [answer.way];
  take({ before: work.state, ways }, answer.way);
  const more = await callWithWords("revising.alternatives", fields);
  ways.push(...more.ways);
  if (choice?.ways === ways) showWays();
}

const isFull = (slot) => slot && !wordIn(work.state.puzzle, slot).includes(".");

async function askForWords({ signal }) {
  await lookAtGrid();
  const slot = currentSlot();
  if (!isFull(slot)) return { words: [] };
  const isCurrent = work.watch((state) => state.puzzle.rows);
  const { words } = await callWithWords("revising.giving_way", { entry: entryAt(slot) }, signal);
  return { slot, isCurrent, words };
}

function showWords({ slot, isCurrent, words }) {
  const row = ([word, score, others]) => {
    const onclick = safely(() => isCurrent() && replace(slot, word));
    const changes = others ? `with ${counted(others, "other")}` : "uncertain";
    const cost = el("small", {}, `${score} · ${changes}`);
    return el("li", {}, el("button", { className: "word", onclick }, el("span", {}, word), cost));
  };
  $("desk-giving-title").hidden = !words.length;
  $("desk-giving").replaceChildren(...words.map(row));
}

onRefresh(safely(newestOnly(askForWords, showWords)));

work.onChange(forgetChoice);

onClick("desk-replace", async () => {
  await lookAtGrid();
  const slot = currentSlot();
  if (!isFull(slot)) throw new Error("Choose an entry that has all its letters first.");
  await replace(slot, $("desk-entry").value.trim() || null);
  $("desk-entry").value = "";
});
