// The Print screen: make a book from its form, look at its pages, and download it.

import { $, counted, el } from "/play/dom.js";
import { cautionsFor } from "../crossword/cautions.js";
import { fileNameOf, nameOf } from "../library/kinds.js";
import * as store from "../library/store.js";
import { blobOf, call, job, stoppable } from "../shared/api.js";
import { download, onClick } from "../shared/page.js";
import { faultsIn, planOf, secondsFor } from "./fields.js";
import { puzzlesInLibrary, showForm, work } from "./form.js";

let made = null; // the latest PDF: its `plan` as text, its `file`, its `notes` and its page `count`

export { work };

const currentPlan = () =>
  planOf(work.state, (id) => puzzlesInLibrary().find((item) => item.id === id));
const isCurrent = () =>
  !faultsIn(work.state).length && made?.plan === JSON.stringify(currentPlan());

/** The plan, for making something. Its book joins the library, so that its seed is not lost. */
function planToMake() {
  const faults = faultsIn(work.state);
  if (faults.length) throw new Error(faults.join("\n"));
  if (work.item.isSample) work.update(() => ({}));
  return currentPlan();
}

/** What the desk would say of the book's own crosswords. */
function cautions() {
  const ids = new Set(work.state.sections.flatMap((section) => section.items));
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
  const notes = [...cautions(), ...(isUpToDate ? made.notes : [])];
  if (made && !isUpToDate)
    return { text: ["The book has changed since these pages were made.", ...notes].join(" ") };
  if (notes.length) return { text: notes.join(" "), className: "caution" };
  if (!made) return { text: "Choose what the book has, and then press See the pages." };
  return { text: `${counted(made.count, "page")}.` };
}

function showStatus() {
  const isUpToDate = isCurrent();
  const { text, className = "help" } = status(isUpToDate);
  Object.assign($("print-status"), { textContent: text, className });
  $("print-pages").classList.toggle("stale", !isUpToDate);
  $("print-more").hidden = !made || $("print-pages").children.length >= made.count;
}

export function enter() {
  showForm();
  showStatus();
}

function labelFor(plan) {
  const minutes = Math.round(secondsFor(plan) / 60);
  return minutes
    ? `Making the book, which takes about ${counted(minutes, "minute")}`
    : "Making the book";
}

/** Show the next few pages of a PDF, after those that are there or else in their place. */
async function showPages(book, first) {
  const fields = { file: book.file, first };
  const { pictures, count } = await stoppable("Drawing pages", (signal) =>
    call("book.pages", fields, signal),
  );
  const list = $("print-pages");
  if (first === 0) {
    for (const image of list.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    list.replaceChildren();
    made = Object.assign(book, { count });
  }
  if (made !== book || list.children.length !== first) return;
  const page = (picture, at) => {
    const src = URL.createObjectURL(blobOf(picture, "image/png"));
    return el("li", {}, el("img", { src, alt: `Page ${first + at + 1}` }));
  };
  list.append(...pictures.map(page));
  showStatus();
}

/** The PDF of the book as it is now. It is made only once. */
async function pdf() {
  if (isCurrent()) return made;
  const plan = planToMake();
  const fields = { ...plan, form: "pdf" };
  const { file, notes } = await stoppable(labelFor(plan), (signal) =>
    call("book.build", fields, signal),
  );
  const book = { plan: JSON.stringify(plan), file, notes };
  await showPages(book, 0);
  return book;
}

async function save(suffix, making) {
  const name = fileNameOf(work.item);
  download(name + suffix, blobOf((await making).file));
}

store.subscribe(() => {
  if (!$("view-print").hidden) enter();
});
onClick("print-show", pdf);
onClick("print-more", () => showPages(made, $("print-pages").children.length));
onClick("print-pdf", () => save(".pdf", pdf()));
onClick("print-html", () => {
  const plan = planToMake();
  return save(
    ".html",
    job(labelFor(plan), "book.build", { ...plan, form: "html" }, { topic: "work" }),
  );
});
onClick("print-plan", () =>
  save(".toml", job("Writing the plan", "book.plan", planToMake(), { topic: "work" })),
);
