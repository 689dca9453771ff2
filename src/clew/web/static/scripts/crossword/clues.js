// The list of clues, with the bank's on offer; and the title, credits and notes.

import { CREDITS } from "../library/kinds.js";
import { isSame } from "../library/patches.js";
import { call, job, newestOnly } from "../shared/api.js";
import { $, classes, counted, el, showValue } from "/play/dom.js";
import { safely, say } from "../shared/messages.js";
import { onClick } from "../shared/page.js";
import {
  change,
  currentSlot,
  draw,
  onDraw,
  onRefresh,
  slots,
  slotWithKey,
  view,
  voiceOf,
  work,
} from "./desk.js";
import {
  dropClue,
  isEnumerated,
  keyOf,
  lengthsOutdatedFor,
  outdatedFor,
  setClue,
  setLengths,
  wordIn,
} from "./editing.js";
import { goTo } from "./grid.js";
import { lookAtGrid } from "./words.js";

const list = $("desk-clues");
let listed = null; // the slots that the list was built for
let scrolledTo = null;
let measured = { puzzle: null, lengths: {} }; // by the server, for entries whose words have changed

const outdatedSlots = () => slots().filter((slot) => outdatedFor(work.state.puzzle, slot));

function nextClueOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  event.target.closest("li").nextElementSibling?.querySelector("textarea").focus();
}

/** Where other clues have enumerations, a new one gets the bank's, or else its word's length. */
function writeClue(puzzle, slot, text) {
  const isNew = !puzzle.clues[keyOf(slot)] && !(keyOf(slot) in puzzle.enumerations);
  const word = wordIn(puzzle, slot);
  setClue(puzzle, slot, text);
  if (!isNew || !isEnumerated(puzzle) || word.includes(".")) return;
  const offered = view.offer?.word === word && view.offer.enumeration;
  setLengths(puzzle, slot, offered || `${[...word].length}`);
}

function rowFor(slot) {
  const key = keyOf(slot);
  const onfocus = () => {
    if (slot !== currentSlot()) goTo(slot);
  };
  const clue = el("textarea", {
    rows: 1,
    dir: "auto",
    ariaLabel: `Clue for ${slot.name}`,
    onfocus,
  });
  clue.onkeydown = nextClueOnEnter;
  clue.oninput = () => change(({ puzzle }) => writeClue(puzzle, slot, clue.value), `clue ${key}`);
  const lengths = el("input", {
    ariaLabel: `Lengths for ${slot.name}`,
    placeholder: "(…)",
    onfocus,
  });
  lengths.oninput = () => {
    const written = lengths.value.replace(/[()]/g, "");
    change(({ puzzle }) => setLengths(puzzle, slot, written), `lengths ${key}`);
  };
  const parts = {
    word: el("span", { className: "answer" }),
    clue,
    lengths,
    extra: el("div", { className: "row" }),
  };
  return el("li", { entry: slot, parts }, el("b", {}, slot.name), ...Object.values(parts));
}

/** What is under a clue: why it is marked, what it is linked to, and what the bank offers. */
function extrasFor(slot, isCurrent) {
  const { puzzle } = work.state;
  const key = keyOf(slot);
  const act = (edit) => () => change((state) => edit(state.puzzle));
  const extras = [];
  const old = outdatedFor(puzzle, slot);
  if (old) {
    const keep = act((edited) => setClue(edited, slot, edited.clues[key]));
    const drop = act((edited) => dropClue(edited, slot));
    extras.push(
      el("span", { className: "fault" }, `Written for ${old}`),
      el("button", { ariaLabel: `Keep the clue for ${slot.name}`, onclick: keep }, "Keep"),
      el("button", { ariaLabel: `Drop the clue for ${slot.name}`, onclick: drop }, "Drop"),
    );
  }
  const further = (puzzle.links[key] ?? []).map((each) => slotWithKey(each)?.name).filter(Boolean);
  if (further.length)
    extras.push(el("span", { className: "help" }, `Runs on into ${further.join(", ")}`));
  const { word, clues = [], enumeration } = view.offer ?? {};
  for (const clue of isCurrent && word === wordIn(puzzle, slot) ? clues : []) {
    const use = act((edited) => {
      setClue(edited, slot, clue);
      if (enumeration || edited.enumerations[key]) setLengths(edited, slot, enumeration);
    });
    if (clue !== puzzle.clues[key])
      extras.push(el("button", { className: "offer", onclick: use }, clue));
  }
  return extras;
}

function showRow(row, isCurrent) {
  const { puzzle } = work.state;
  const { entry, parts } = row;
  parts.word.textContent = wordIn(puzzle, entry);
  showValue(parts.clue, puzzle.clues[keyOf(entry)] ?? "");
  const lengths = lengthsOutdatedFor(puzzle, entry) ? measured.lengths : puzzle.enumerations;
  showValue(parts.lengths, lengths[keyOf(entry)] ?? "");
  const extras = extrasFor(entry, isCurrent);
  const summary = extras.map((each) => each.textContent).join("");
  if (summary !== parts.extra.textContent) parts.extra.replaceChildren(...extras);
  row.className = classes({ current: isCurrent, outdated: outdatedFor(puzzle, entry) });
}

onDraw(() => {
  if (listed !== view.look.slots) list.replaceChildren(...view.look.slots.map(rowFor));
  listed = view.look.slots;
  const current = currentSlot();
  for (const row of slots().length ? list.querySelectorAll("li") : []) {
    showRow(row, row.entry === current);
    if (row.entry === current && row !== scrolledTo && list.offsetParent) {
      if (!list.contains(document.activeElement)) list.scrollTop = row.offsetTop - 40;
      scrolledTo = row;
    }
  }
  const outdated = outdatedSlots().length;
  $("desk-clues-tab").textContent = outdated ? `Clues: ${outdated} outdated` : "Clues";
  $("desk-clues-tab").className = outdated ? "fault" : "";
  $("desk-level").value = work.state.level ?? "easy";
  $("desk-drop-outdated").hidden = !outdated;
  for (const field of $("desk-details").querySelectorAll("[name]"))
    showValue(field, work.state.puzzle[field.name]);
});

/** A move of the cursor leaves the puzzle as it was, and so needs no new answer. */
async function askForLengths({ signal }) {
  await lookAtGrid();
  const { puzzle } = work.state;
  if (puzzle === measured.puzzle) return measured;
  if (!slots().some((slot) => lengthsOutdatedFor(puzzle, slot))) return { puzzle, lengths: {} };
  const { lengths } = await call("crossword.lengths", { puzzle }, signal);
  return { puzzle, lengths };
}

function showLengths(answer) {
  const isNews = !isSame(answer.lengths, measured.lengths);
  measured = answer;
  if (isNews) draw();
}

onRefresh(safely(newestOnly(askForLengths, showLengths)));

for (const name of CREDITS) {
  const field = $("desk-details").querySelector(`[name=${name}]`);
  field.oninput = () => change(({ puzzle }) => (puzzle[name] = field.value), name);
}

onClick("desk-drop-outdated", () => {
  const outdated = outdatedSlots();
  change(({ puzzle }) => outdated.forEach((slot) => dropClue(puzzle, slot)));
});

/** The bank's clues at a level, for those of some slots where they differ from the puzzle's. */
async function cluesFor(wanted, level) {
  const isUnchanged = work.watch();
  const { puzzle } = work.state;
  const voice = voiceOf({ ...work.state, level });
  const answer = await job("Finding clues", "crossword.with_clues", { puzzle, voice });
  if (!isUnchanged()) throw new Error("The puzzle changed meanwhile, so no clue was added.");
  const { clues, enumerations } = answer.puzzle;
  const isNew = (slot) => clues[keyOf(slot)] && clues[keyOf(slot)] !== puzzle.clues[keyOf(slot)];
  const found = wanted.filter(isNew);
  const write = (edited) => {
    for (const slot of found) {
      setClue(edited, slot, clues[keyOf(slot)]);
      if (enumerations[keyOf(slot)]) setLengths(edited, slot, enumerations[keyOf(slot)]);
    }
  };
  return { found, write };
}

const isClued = (slot) => Boolean(work.state.puzzle.clues[keyOf(slot)]);

onClick("desk-add-clues", async () => {
  const bare = slots().filter((slot) => !isClued(slot));
  const { found, write } = await cluesFor(bare, work.state.level);
  change(({ puzzle }) => write(puzzle));
  const left = bare.filter((slot) => !found.includes(slot)).map((slot) => slot.name);
  const rest = left.length ? ` It has none for ${left.join(", ")}.` : "";
  say("work", `The bank gave ${counted(found.length, "model-written clue")}.${rest}`);
});

/** The bank's clues follow the level, and the user's own stay. */
async function changeLevel(level) {
  const clued = slots().filter(isClued);
  if (!clued.length) return change((state) => (state.level = level));
  const { found, write } = await cluesFor(clued, level);
  change((state) => {
    state.level = level;
    write(state.puzzle);
  });
  say(
    "work",
    `The bank changed ${counted(found.length, "clue")}. Any of your own are as they were.`,
  );
}

$("desk-level").onchange = safely(() => changeLevel($("desk-level").value).finally(draw));
