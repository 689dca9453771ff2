// The desk's ways in and out. Each way in makes a new item, and leaves the old one in the library.

import { askWithDraft, forgetDraft } from "../library/drafts.js";
import { CREDITS, emptyPuzzle, fileNameOf } from "../library/kinds.js";
import { downloadPage, testSolve } from "../library/playing.js";
import { blobOf, fileFields, job } from "../shared/api.js";
import { $ } from "/play/dom.js";
import { bindLanguage, languageOf } from "../shared/languages.js";
import { say } from "../shared/messages.js";
import { ask, download, onClick, onFile, shown } from "../shared/page.js";
import { cautionsFor } from "./cautions.js";
import { callWithWords, marksOf, openedIn, slots, voiceOf, withSameWords, work } from "./desk.js";
import { keyOf, outdatedFor, wordIn } from "./editing.js";
import { formOf } from "./forms.js";
import { offerIdeas } from "./ideas.js";
import { lookAtGrid } from "./words.js";

const EXAMPLE = "comet: A dirty snowball\norbit: A path round a star";
let shape = { size: 15, style: "american" }; // as last asked for

async function newGrid({ size, style }) {
  const name = `${size}×${size} grid`;
  if (!style)
    return { name, state: withSameWords(emptyPuzzle(Array(size).fill(".".repeat(size)))) };
  const { puzzle } = await job(
    "Designing a grid",
    "crossword.pattern",
    { size, style: style === "any" ? "american" : style, voice: {} },
    { caller: callWithWords },
  );
  return { name, state: withSameWords(puzzle, style === "arrowword" ? { symmetry: "none" } : {}) };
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
async function laidOut({ text, columns, topic, clues, region, form }) {
  await lookAtGrid();
  const old = work.state;
  const edited = editedClues();
  const oldAnswers = new Set(old.words ? slots().map((slot) => wordIn(old.puzzle, slot)) : []);
  const voice = voiceOf({ level: clues, region });
  const fields = { words: text, columns: columns || null, topic: topic || null, voice };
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
  if (text.trim() && Object.values(answers).some((answer) => oldAnswers.has(answer))) {
    for (const name of CREDITS) puzzle[name] = old.puzzle[name] || puzzle[name];
  }
  forgetDraft("layout"); // the item has the words now
  return {
    warning: unplaced.length && `These found no place: ${unplaced.join(", ")}.`,
    name: "My words",
    state: withSameWords(puzzle, {
      words: text,
      listedClues,
      symmetry: "none",
      ...voice,
      ...formOf(form, "hard"),
    }),
  };
}

async function opened(file) {
  const { puzzle, voice, isCodeword } = await job(
    "Opening the file",
    "crossword.opened",
    await fileFields(file),
  );
  const form = formOf(isCodeword ? "codeword" : "");
  return {
    name: file.name,
    state: withSameWords(puzzle, { ...openedIn(puzzle), ...voice, ...form }),
  };
}

onClick("desk-new", async () => {
  const entered = await ask("A new grid", shape, "", ["size"]);
  if (!entered.isAgreed) return;
  shape = { size: +entered.size, style: entered.style };
  await work.startWhen(newGrid(shape));
});

onClick("desk-layout", async () => {
  await offerIdeas();
  const title = "Your words, one a line, with or without clues; or none, and a topic";
  const entered = await askWithDraft(
    "layout",
    title,
    { text: work.state.words, columns: "", topic: "", clues: "", region: "", form: "" },
    EXAMPLE,
  );
  if (entered.isAgreed) await work.startWhen(laidOut(entered));
});

work.read = opened;
onFile("desk-open", (file) => work.startWhen(opened(file)));

/** Download in one of the forms that the list offers. Gives the writer's notes. */
async function downloadAs(form) {
  if (form === ".html" || form === "bare") return downloadPage(work.item, form === ".html");
  const name = fileNameOf(work.item);
  const submission = form === "submission";
  const suffix = submission ? ".pdf" : form;
  const fields = {
    puzzle: work.state.puzzle,
    marks: marksOf(work.state),
    suffix,
    submission,
    address: $("desk-address").value,
    email: $("desk-email").value,
    language: languageOf(work.state),
    form: work.state.form ?? null,
    starters: work.state.starters ?? null,
  };
  const { file, notes } = await job("Making the file", "crossword.saved", fields, {
    topic: "work",
  });
  download(name + suffix, blobOf(file));
  return notes;
}

onClick("desk-test", () => testSolve(work.item));

$("desk-format").onchange = () => {
  for (const label of $("desk-saving").querySelectorAll("[data-for]"))
    label.hidden = label.dataset.for !== $("desk-format").value;
};

bindLanguage("desk-language", work);
onClick("desk-download", async () => {
  if (!(await shown($("desk-saving")))) return;
  const isUnchanged = work.watch();
  const cautions = cautionsFor(work.state.puzzle).map(({ text }) => text);
  const notes = await downloadAs($("desk-format").value);
  if (cautions.length && isUnchanged()) say("work", [...notes, ...cautions].join(" "), "warning");
});
