// The user's work, kept in the browser. docs/workbench.md describes the format.

import { say } from "./page.js";

const KEY = "clew-workbench";
const VERSION = 1;
const MOST_UNDOS = 200;

const isGrid = (rows, isCell) =>
  rows.length > 0 &&
  rows[0].length > 0 &&
  rows.every((row) => [...row].length === [...rows[0]].length && [...row].every(isCell));
const isDigits = (cells, most) =>
  cells.length === 81 && cells.every((each) => Number.isInteger(each) && each >= 0 && each <= most);
const SOUND = {
  sudoku: (own) => isDigits(own.givens, 9) && isDigits(own.cells, 9) && isDigits(own.marks, 511),
  crossword: ({ puzzle, found, banned }) =>
    isGrid(puzzle.rows, (cell) => /[#.\p{L}]/u.test(cell)) &&
    [puzzle.circles, found, banned].every(Array.isArray) &&
    puzzle.clues &&
    puzzle.rebus,
  maze: (own) => isGrid(own.walls, (tile) => tile === 0 || tile === 1),
};

/** The work in a saved text, or an error that says why it is none. */
export function checked(text) {
  let saved;
  try {
    saved = JSON.parse(text);
    if (saved.format === KEY && saved.version === VERSION) {
      if (Object.entries(SOUND).every(([part, isSound]) => !saved[part] || isSound(saved[part])))
        return saved;
    }
  } catch {
    // Reported below, like any other damage.
  }
  const isNewer = saved?.format === KEY && saved.version > VERSION;
  throw new Error(
    isNewer
      ? "That work was saved by a newer Clew."
      : "That is not workbench work, or it is damaged.",
  );
}

function load() {
  let text = null;
  try {
    text = localStorage.getItem(KEY);
    if (text) return checked(text);
  } catch (error) {
    if (text) localStorage.setItem(`${KEY}-set-aside`, text);
    say(
      text
        ? `${error.message} It has been set aside, not lost.`
        : "This browser keeps nothing: download your work.",
      true,
    );
  }
  return { format: KEY, version: VERSION };
}

export const work = load();

export function replaceWork(other) {
  localStorage.setItem(KEY, JSON.stringify(other));
}

/** Only the part that changed is written, so that another tab's work on the rest stays. */
export function keep(part) {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    replaceWork({ ...(stored?.version === VERSION ? stored : work), [part]: work[part] });
  } catch {
    try {
      replaceWork(work);
    } catch {
      say("The browser could not keep this change: download your work.", true);
    }
  }
}

/** Changes to one part of the work, with undo and redo. */
export function history(part, undoButton, redoButton, draw) {
  const [past, future] = [[], []];
  function show() {
    [undoButton.disabled, redoButton.disabled] = [!past.length, !future.length];
    draw();
  }
  function travel(from, to) {
    if (!from.length) return;
    to.push(work[part]);
    work[part] = from.pop();
    keep(part);
    show();
  }
  undoButton.onclick = () => travel(past, future);
  redoButton.onclick = () => travel(future, past);
  undoButton.disabled = redoButton.disabled = true;
  undoButton.closest(".view").addEventListener("keydown", (event) => {
    const key =
      (event.ctrlKey || event.metaKey) &&
      !event.target.matches("input, textarea") &&
      event.key.toLowerCase();
    if (key === "z" || key === "y")
      (key === "y" || event.shiftKey ? redoButton : undoButton).click();
  });
  return function change(edit) {
    const next = structuredClone(work[part]);
    edit(next);
    if (JSON.stringify(next) === JSON.stringify(work[part])) return draw();
    past.push(work[part]);
    past.splice(0, past.length - MOST_UNDOS);
    future.length = 0;
    work[part] = next;
    keep(part);
    show();
  };
}

// A word list is too large for localStorage.
function withFiles(mode, action) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error("The browser could not keep the word list."));
    const opening = Object.assign(indexedDB.open(KEY, 1), { onerror: fail });
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
      const transaction = Object.assign(opening.result.transaction("files", mode), {
        onabort: fail,
      });
      const request = action(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
    };
  });
}
export const keepWordList = (bytes) => withFiles("readwrite", (files) => files.put(bytes, "words"));
export const keptWordList = () => withFiles("readonly", (files) => files.get("words"));
