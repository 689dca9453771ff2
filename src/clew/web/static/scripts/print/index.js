// The Print screen: make a book from its form, look at its pages, and download it.

import { $, counted, el } from "/play/dom.js";
import { cautionsFor } from "../crossword/cautions.js";
import { fileNameOf, nameOf } from "../library/kinds.js";
import * as store from "../library/store.js";
import { addFile, show } from "../library/work.js";
import { blobOf, call, job, showNotes, stoppable } from "../shared/api.js";
import { safely, say, unsay } from "../shared/messages.js";
import { download, onClick, shown } from "../shared/page.js";
import { faultsIn } from "./fields.js";
import { newSeed, puzzlesInLibrary, showForm, work } from "./form.js";
import { everyPuzzle, makePuzzles, planWithPuzzles } from "./puzzles.js";

const PAGES_AT_ONCE = 12; // as the server draws them
// The latest PDF: its book's `id`, its `plan` as text, its `file`, its `notes`, its page `count`,
// its `puzzles` and their `places`.
let made = null;
let away = null; // while a puzzle is open on its own screen: where the pages were scrolled to

export { work };

const itemWith = (id) => puzzlesInLibrary().find((item) => item.id === id);
const currentPlan = () => planWithPuzzles(work.state, itemWith);
const isCurrent = () =>
  !faultsIn(work.state).length && made?.plan === JSON.stringify(currentPlan());

/** The book, for making something. It joins the library, so that its seed is not lost. */
function stateToMake() {
  const faults = faultsIn(work.state);
  if (faults.length) throw new Error(faults.join("\n"));
  if (work.item.isSample) work.update(() => ({}));
  return work.state;
}

const opened = (section) => Object.values(section.changes ?? {}).map(({ item }) => item);

/** A sentence for each puzzle that was opened, and that the book has no place for now. */
function leftOut() {
  const held = new Set(made.puzzles.map(({ item }) => item?.id));
  const items = work.state.sections.flatMap(opened).map(itemWith).filter(Boolean);
  return items
    .filter((item) => !held.has(item.id))
    .map((item) => `“${nameOf(item)}” is in your library, but no longer in this book.`);
}

/** What the desk would say of the book's own crosswords. */
function cautions() {
  const ids = new Set(work.state.sections.flatMap((each) => [...each.items, ...opened(each)]));
  const crosswords = puzzlesInLibrary().filter(
    (item) => ids.has(item.id) && item.kind === "crossword",
  );
  return crosswords.flatMap((item) =>
    cautionsFor(item.state.puzzle).map(({ text }) => `“${nameOf(item)}”: ${text}`),
  );
}

function status(isUpToDate) {
  const faults = faultsIn(work.state);
  if (faults.length) return { text: faults.join(" "), className: "fault" };
  const empty = work.state.sections.flatMap(({ kind, items }, at) =>
    kind === "library" && !items.some(itemWith) ? [`Section ${at + 1} has no puzzle ticked.`] : [],
  );
  const notes = [...empty, ...cautions(), ...(isUpToDate ? [...leftOut(), ...made.notes] : [])];
  if (made && !isUpToDate)
    return { text: ["The book has changed since these pages were made.", ...notes].join(" ") };
  if (notes.length) return { text: notes.join(" "), className: "caution" };
  if (!made && !work.item.isSample) return { text: "Press See the pages to see this book." };
  if (!made) return { text: "Choose what the book has, and then press See the pages." };
  return { text: `${counted(made.count ?? 0, "page")}. Click a puzzle to swap it or open it.` };
}

function showStatus() {
  const isUpToDate = isCurrent();
  const { text, className = "help" } = status(isUpToDate);
  Object.assign($("print-status"), { textContent: text, className });
  $("print-pages").classList.toggle("stale", !isUpToDate);
  $("print-more").hidden = !made || $("print-pages").children.length >= made.count;
}

function draw() {
  showForm();
  showStatus();
}

/** Coming back from one of its puzzles, the book is shown where it was left, with any change. */
export async function enter() {
  draw();
  if (!away) return;
  $("print-preview").scrollTop = away.scrollTop;
  away = null;
  unsay("book");
  await pdf();
}

/** A button that lies over a puzzle. */
function buttonOver([number, , ...box]) {
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  const button = el("button", {
    ariaLabel: `Puzzle ${number}`,
    onclick: safely(() => offer(number)),
  });
  Object.assign(button.style, { left, top, width, height });
  return button;
}

/** Show a few pages of a PDF, from the `first`, in place of any that are there. */
async function showPages(book, first) {
  const fields = { file: book.file, first };
  const { pictures, count } = await stoppable("Drawing pages", (signal) =>
    call("book.pages", fields, signal),
  );
  const list = $("print-pages");
  book.count = count;
  if (made !== book || list.children.length < first) return;
  pictures.forEach((picture, at) => {
    const number = first + at + 1;
    const src = URL.createObjectURL(blobOf(picture, "image/png"));
    const buttons = book.places.filter(([, page]) => page === number).map(buttonOver);
    const page = el("li", {}, el("img", { src, alt: `Page ${number}` }), ...buttons);
    const old = list.children[number - 1];
    if (old) forget(old, page);
    else list.append(page);
  });
  [...list.children].slice(count).forEach((old) => forget(old));
  showStatus();
}

function forget(page, ...replacement) {
  URL.revokeObjectURL(page.querySelector("img").src);
  page.replaceWith(...replacement);
}

/** The plan with all its puzzles, and the notes on making those. */
async function withPuzzles(form) {
  const state = stateToMake();
  const notes = await makePuzzles(state, itemWith, form);
  return { state, plan: planWithPuzzles(state, itemWith), notes };
}

/** The PDF of the book as it is now. It is made only once, and as many pages are shown as were. */
async function pdf() {
  if (isCurrent()) return made;
  const { state, plan, notes } = await withPuzzles("pdf");
  const puzzles = everyPuzzle(state, itemWith);
  const built = await stoppable("Making the book", (signal) =>
    call("book.build", { ...plan, form: "pdf" }, signal),
  );
  const book = { ...built, plan: JSON.stringify(plan), puzzles };
  book.notes = [...new Set([...notes, ...built.notes])];
  const drawn = made?.id === work.item.id ? $("print-pages").children.length : 0;
  if (!drawn) [...$("print-pages").children].forEach((page) => forget(page));
  made = Object.assign(book, { id: work.item.id });
  await showPages(book, 0);
  for (let first = PAGES_AT_ONCE; first < Math.min(drawn, book.count); first += PAGES_AT_ONCE) {
    await showPages(book, first);
  }
  return book;
}

function record({ at, place, key }, change) {
  work.change(({ sections }) => ((sections[at].changes ??= {})[key] = { ...change, place }));
}

async function recordAnother(chosen, number) {
  const isUnchanged = work.watch();
  const fields = { ...JSON.parse(made.plan), number, seed: newSeed() };
  const { puzzle } = await job("Making another", "book.swap", fields, { topic: "swap" });
  if (!isUnchanged()) throw new Error("The book has changed, so the puzzle was not swapped.");
  record(chosen, puzzle);
}

/** A stray gives way to the puzzle that its section has made for its place. */
async function swap(number) {
  const chosen = made.puzzles[number - 1];
  if (chosen.isStray) work.change(({ sections }) => delete sections[chosen.at].changes[chosen.key]);
  else await recordAnother(chosen, number);
  await pdf();
  $("print-pages").querySelector(`[aria-label="Puzzle ${number}"]`)?.focus();
}

/** A new puzzle joins the library, and from then on the book has it as it is there. */
async function open(number) {
  const chosen = made.puzzles[number - 1];
  const name = `${nameOf(work.item)}, puzzle ${number}`;
  let id = chosen.item?.id;
  if (!id) {
    const { text, suffix } = chosen.puzzle;
    const isUnchanged = work.watch();
    id = await addFile(chosen.kind, new File([text], name + suffix), name);
    if (!isUnchanged()) throw new Error("The book has changed, so choose the puzzle again.");
    record(chosen, { ...chosen.puzzle, item: id });
  }
  away = { scrollTop: $("print-preview").scrollTop };
  show(id);
  say("book", "Changes go into the book.", "news", {
    "Back to the book": () => (location.hash = "print"),
  });
}

async function offer(number) {
  if (!isCurrent()) return say("work", "The book has changed. Press See the pages first.");
  $("print-puzzle-title").textContent = `Puzzle ${number}`;
  $("print-swap").hidden = !made.puzzles[number - 1].puzzle;
  const choice = await shown($("print-puzzle"));
  if (choice === "swap") await swap(number);
  if (choice === "open") await open(number);
}

async function save(suffix, making) {
  const name = fileNameOf(work.item);
  download(name + suffix, blobOf((await making).file));
}

async function fileFrom(label, name, form, fields = {}) {
  const { plan, notes } = await withPuzzles(form);
  const answer = await stoppable(label, (signal) => call(name, { ...plan, ...fields }, signal));
  showNotes({ notes: [...new Set([...notes, ...answer.notes])] }, "work");
  return answer;
}

/** A section that was changed is written with its puzzles, so those must be made. */
async function planFile() {
  const state = stateToMake();
  if (state.sections.some((section) => section.changes)) await makePuzzles(state, itemWith, "html");
  const plan = planWithPuzzles(state, itemWith, { isForAFile: true });
  return job("Writing the plan", "book.plan", plan, { topic: "work" });
}

store.subscribe(() => {
  if (!$("view-print").hidden) draw();
});
onClick("print-show", pdf);
onClick("print-more", () => showPages(made, $("print-pages").children.length));
onClick("print-pdf", () => save(".pdf", pdf()));
onClick("print-cover", () => save("-cover.pdf", fileFrom("Making the cover", "book.cover", "pdf")));
onClick("print-html", () =>
  save(".html", fileFrom("Making the page", "book.build", "html", { form: "html" })),
);
onClick("print-plan", () => save(".toml", planFile()));
