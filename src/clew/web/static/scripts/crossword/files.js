// The desk's ways in and out. Each way in makes a new item, and leaves the old one in the library.

import { askWithDraft, forgetDraft } from "../library/drafts.js";
import { CREDITS, emptyPuzzle, fileNameOf } from "../library/kinds.js";
import { downloadPage, testSolve } from "../library/playing.js";
import { blobOf, call, fileFields, job } from "../shared/api.js";
import { $, placeSet } from "/play/dom.js";
import { bindLanguage, languageOf } from "../shared/languages.js";
import { say } from "../shared/messages.js";
import { ask, download, onClick, onFile, shown } from "../shared/page.js";
import { cautionsFor } from "./cautions.js";
import { callWithWords, slots, stateOf, work } from "./desk.js";
import { keyOf, outdatedFor, wordIn } from "./editing.js";
import { lookAtGrid } from "./words.js";

const EXAMPLE = "comet: A dirty snowball\norbit: A path round a star";
let shape = { size: 15, style: "american" }; // as last asked for

/** A new item's state, with the word list, the banned words and the language of the open one. */
function withSameWords(puzzle, fields) {
  const { list, banned, language } = work.state;
  return stateOf(puzzle, { list, banned, ...(language && { language }), ...fields });
}

async function newGrid({ size, style }) {
  const name = `${size}×${size} grid`;
  if (!style)
    return { name, state: withSameWords(emptyPuzzle(Array(size).fill(".".repeat(size)))) };
  const { puzzle } = await job(
    "Designing a grid",
    "crossword.pattern",
    { size, style },
    { caller: callWithWords },
  );
  return { name, state: withSameWords(puzzle) };
}

async function made({ text, size, style }) {
  const fields = { theme: text, size, style: style || "american" };
  const { puzzle, theme } = await job("Making the puzzle", "crossword.make", fields, {
    caller: callWithWords,
  });
  const themed = placeSet(theme);
  const places = puzzle.rows.flatMap((letters, row) =>
    [...letters].flatMap((letter, col) => (letter === "#" ? [] : `${row},${col}`)),
  );
  const found = places.filter((place) => !themed.has(place));
  const { slots } = await call("crossword.look", {
    drawn: { rows: puzzle.rows, bars: puzzle.bars },
  });
  const bare = slots.filter((slot) => !puzzle.clues[keyOf(slot)]);
  const names = bare.map((slot) => `${slot.name} ${wordIn(puzzle, slot)}`).join(", ");
  const warning = names && `These need a clue: ${names}.`;
  return { name: "Crossword", state: withSameWords(puzzle, { found }), warning };
}

/** The open puzzle's clues by their answers, as far as they were not just its list's. */
function editedClues() {
  const { puzzle, listedClues } = work.state;
  const clued = slots().filter((slot) => puzzle.clues[keyOf(slot)] && !outdatedFor(puzzle, slot));
  /** @type {[answer: string, clue: string][]} */
  const pairs = clued.map((slot) => [wordIn(puzzle, slot), puzzle.clues[keyOf(slot)]]);
  return new Map(pairs.filter(([answer, clue]) => clue !== listedClues[answer]));
}

/** Laying some of the same words out again keeps the credits, and the clues edited on the desk. */
async function laidOut({ text, columns }) {
  await lookAtGrid();
  const old = work.state;
  const edited = editedClues();
  const oldAnswers = new Set(old.words ? slots().map((slot) => wordIn(old.puzzle, slot)) : []);
  const fields = { words: text, columns: columns || null };
  const { puzzle, answers, unplaced } = await job("Laying out", "crossword.layout", fields);
  const listedClues = {};
  for (const [key, answer] of Object.entries(answers)) {
    listedClues[answer] = puzzle.clues[key] ?? "";
    const isListChanged = (old.listedClues[answer] ?? listedClues[answer]) !== listedClues[answer];
    if (oldAnswers.has(answer) && edited.has(answer) && !isListChanged) {
      puzzle.clues[key] = edited.get(answer);
      puzzle.cluedFor[key] = answer;
    }
  }
  if (Object.values(answers).some((answer) => oldAnswers.has(answer))) {
    for (const name of CREDITS) puzzle[name] = old.puzzle[name] || puzzle[name];
  }
  forgetDraft("layout"); // the item has the words now
  return {
    warning: unplaced.length && `These found no place: ${unplaced.join(", ")}.`,
    name: "My words",
    state: withSameWords(puzzle, { words: text, listedClues, symmetry: "none" }),
  };
}

async function opened(file) {
  const { puzzle } = await job("Opening the file", "crossword.opened", await fileFields(file));
  return { name: file.name, state: withSameWords(puzzle) };
}

/** Remember the size and style that a dialog was given. */
function shaped(entered) {
  shape = { size: +entered.size, style: entered.style };
  return { ...entered, ...shape };
}

onClick("desk-new", async () => {
  const entered = await ask("A new grid", shape);
  if (entered.isAgreed) await work.startWhen(newGrid(shaped(entered)));
});

onClick("desk-make", async () => {
  const title = "Theme words, one a line, with or without clues; or none";
  const entered = await askWithDraft(
    "theme",
    title,
    { ...shape, style: shape.style || "american" },
    EXAMPLE,
  );
  if (entered.isAgreed) await work.startWhen(made(shaped(entered)));
});

onClick("desk-layout", async () => {
  const title = "Your words, one a line, with or without clues";
  const entered = await askWithDraft(
    "layout",
    title,
    { text: work.state.words, columns: "" },
    EXAMPLE,
  );
  if (entered.isAgreed) await work.startWhen(laidOut(entered));
});

onFile("desk-open", (file) => work.startWhen(opened(file)));

/** Download in one of the forms that the list offers. Gives the writer's notes. */
async function downloadAs(form) {
  if (form === ".html" || form === "bare") return downloadPage(work.item, form === ".html");
  const name = fileNameOf(work.item);
  const submission = form === "submission";
  const suffix = submission ? ".pdf" : form;
  const fields = {
    puzzle: work.state.puzzle,
    suffix,
    submission,
    language: languageOf(work.state),
  };
  const { file, notes } = await job("Making the file", "crossword.saved", fields, {
    topic: "work",
  });
  download(name + suffix, blobOf(file));
  return notes;
}

onClick("desk-test", () => testSolve(work.item));

bindLanguage("desk-language", work);
onClick("desk-download", async () => {
  if (!(await shown($("desk-saving")))) return;
  const isUnchanged = work.watch();
  const cautions = cautionsFor(work.state.puzzle).map(({ text }) => text);
  const notes = await downloadAs($("desk-format").value);
  if (cautions.length && isUnchanged()) say("work", [...notes, ...cautions].join(" "), "warning");
});
