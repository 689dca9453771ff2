// The crossword desk: the grid, its words and its clues.

import { call, newestOnly } from "./api.js";
import { Board } from "./board.js";
import { bindFiles, callWithWords, emptyPuzzle } from "./desk-files.js";
import { $, classes, el, onClick, placeSet, range, safely, say } from "./page.js";
import { PATTERN } from "./presets.js";
import { history, keep, work } from "./store.js";

work.crossword ??= {
  puzzle: emptyPuzzle(PATTERN),
  found: [],
  banned: [],
  list: null,
  symmetry: true,
};

let slots = []; // from the server, for the blocks in `slotsFor`
let slotsFor = "";
let direction = "across";
let region = new Set();
let corner = null; // where a region's rectangle began
let faults = new Set();
let stopper = null;

const rows = () => work.crossword.puzzle.rows;
const blocks = () =>
  rows()
    .join("\n")
    .replace(/[^#\n]/gu, ".");
const letterAt = ([row, col], grid = rows()) => [...grid[row]][col];
const wordIn = (slot) =>
  slot.cells.map((place) => work.crossword.puzzle.rebus[place] ?? letterAt(place)).join("");
const clueKey = (slot) => `${slot.cells[0]},${slot.direction}`;
const here = () => [board.row, board.col];
const tool = () => $("desk-tool").querySelector(":checked").value;

const board = new Board($("desk-board"), { click, move, key });
const change = history("crossword", $("desk-undo"), $("desk-redo"), () => (report(""), open()));
const refresh = safely(newestOnly(askAboutGrid, showWords));

export function open() {
  draw();
  return refresh();
}

function currentSlot() {
  const through =
    slotsFor === blocks() ? slots.filter((slot) => placeSet(slot.cells).has(`${here()}`)) : [];
  return through.find((slot) => slot.direction === direction) ?? through[0];
}

async function askAboutGrid() {
  if (slotsFor !== blocks()) {
    const asked = blocks();
    ({ slots } = await call("crossword.look", { rows: rows() }));
    slotsFor = asked;
    listClues();
    draw();
  }
  const slot = currentSlot();
  return slot
    ? { slot, ...(await callWithWords("crossword.suggest", { rows: rows(), slot: slot.name })) }
    : { words: [] };
}

function draw() {
  const { puzzle, found, banned, list, symmetry } = work.crossword;
  const [slot, ringed, isFound] = [currentSlot(), placeSet(puzzle.circles), new Set(found)];
  const current = placeSet(slot?.cells);
  const numbers = new Map(slots.map((each) => [`${each.cells[0]}`, each.number]));
  board.draw(rows().length, [...rows()[0]].length, (...cell) => {
    const [letter, place] = [letterAt(cell), `${cell}`];
    if (letter === "#") return { className: "block", label: "block" };
    const text = puzzle.rebus[place] ?? letter.replace(".", "");
    const flags = {
      [isFound.has(place) ? "found" : "own"]: text,
      rebus: text.length > 2,
      ringed: ringed.has(place),
      current: current.has(place),
      region: region.has(place),
      fault: faults.has(place),
    };
    return {
      className: classes(flags),
      text,
      number: numbers.get(place),
      label: text + (flags.fault ? " at fault" : ""),
    };
  });
  for (const item of slotsFor === blocks() ? $("desk-clues").children : []) {
    item.querySelector("span").textContent = wordIn(item.entry);
    item.querySelector("input").value = puzzle.clues[clueKey(item.entry)] ?? "";
    item.className = item.entry === slot ? "current" : "";
    if (item.entry === slot && !$("desk-clues").contains(document.activeElement))
      $("desk-clues").scrollTop = item.offsetTop - $("desk-clues").offsetTop - 40;
  }
  const allow = (word) => () => change((own) => own.banned.splice(own.banned.indexOf(word), 1));
  $("desk-banned").replaceChildren(
    ...banned.map((word) =>
      el(
        "button",
        { ariaLabel: `Allow ${word} again`, onclick: allow(word) },
        el("s", {}, word),
        " ↺",
      ),
    ),
  );
  for (const field of ["title", "author"]) $(`desk-${field}`).value = puzzle[field];
  $("desk-symmetry").checked = symmetry;
  $("desk-list-name").textContent = list?.name ?? "";
  $("desk-built-in").hidden = !list;
  $("desk-refill").disabled = $("desk-fill").disabled = Boolean(stopper);
  $("desk-stop").hidden = !stopper;
}

let typed = {}; // the field last typed in, and the state of the work that holds its text

/** A run of typing in one field is one step to undo, so that no other step takes it along. */
function typing(set) {
  return ({ target }) => {
    const edit = (own) => set(own.puzzle, target.value);
    if (typed.target === target && typed.state === work.crossword) {
      edit(work.crossword);
      keep("crossword");
    } else change(edit);
    typed = { target, state: work.crossword };
  };
}

function listClues() {
  const item = (entry) => {
    const oninput = typing((puzzle, text) => (puzzle.clues[clueKey(entry)] = text));
    const onfocus = () => (
      (direction = entry.direction),
      board.go(...entry.cells[0], false),
      open()
    );
    return el(
      "li",
      { entry },
      el(
        "label",
        {},
        el("b", {}, entry.name),
        el("span"),
        el("input", { ariaLabel: `Clue for ${entry.name}`, oninput, onfocus }),
      ),
    );
  };
  $("desk-clues").replaceChildren(...slots.map(item));
}

function showWords({ slot, words, count }) {
  const total = count
    ? `${count.toLocaleString()} word${count === 1 ? "" : "s"}`
    : "no word survives its crossings";
  $("desk-slot").textContent = slot ? `${slot.number} ${slot.direction}: ${total}` : "No slot here";
  const act = (action) => () => (action(), board.go(...here()));
  const item = ([word, score]) =>
    el(
      "li",
      {},
      el(
        "button",
        { className: "word", onclick: act(() => write(slot, word)) },
        el("span", {}, word),
        el("small", {}, score),
      ),
      el(
        "button",
        {
          className: "quiet",
          ariaLabel: `Ban ${word}`,
          onclick: act(() => change((own) => own.banned.push(word))),
        },
        "ban",
      ),
    );
  $("desk-words").replaceChildren(...words.map(item));
}

function report(text, culprits) {
  faults = placeSet(culprits?.flat());
  Object.assign($("desk-report"), { textContent: text, className: culprits ? "fault" : "" });
}

function put(own, [row, col], letter, isFound = false) {
  const [cells, place] = [[...own.puzzle.rows[row]], `${row},${col}`];
  if (cells[col] !== letter) delete own.puzzle.rebus[place];
  if (letter === "#") own.puzzle.circles = own.puzzle.circles.filter((each) => `${each}` !== place);
  cells[col] = letter;
  own.puzzle.rows[row] = cells.join("");
  own.found = [...own.found.filter((each) => each !== place), ...(isFound ? [place] : [])];
}

function write(slot, word) {
  change((own) => [...word].forEach((letter, at) => put(own, slot.cells[at], letter)));
}

function toggleBlock() {
  const mirror = [rows().length - 1 - board.row, [...rows()[0]].length - 1 - board.col];
  const makesBlock = letterAt(here()) !== "#";
  const places = [
    here(),
    ...(work.crossword.symmetry && (makesBlock || letterAt(mirror) === "#") ? [mirror] : []),
  ];
  change((own) => places.forEach((place) => put(own, place, makesBlock ? "#" : ".")));
}

function markRegion(from) {
  corner ??= from;
  const span = (a, b) => range(Math.abs(a - b) + 1).map((step) => Math.min(a, b) + step);
  region = placeSet(
    span(corner[0], board.row).flatMap((row) =>
      span(corner[1], board.col).map((col) => [row, col]),
    ),
  );
}

let previous = [0, 0];
function click(event, wasHere) {
  if (tool() === "block") return toggleBlock();
  if (event.shiftKey) markRegion(previous);
  else if (tool() === "region") {
    const isSecondCorner = corner !== null;
    markRegion(here());
    if (isSecondCorner) corner = null;
  } else {
    [corner, region, previous] = [null, new Set(), here()];
    if (wasHere) direction = direction === "across" ? "down" : "across";
  }
  open();
}

function move(event, from) {
  if (event.shiftKey) markRegion(from);
  else [corner, region, previous] = [null, new Set(), here()];
  open();
}

function advance(steps) {
  const heading = currentSlot()?.direction ?? direction;
  const [row, col] =
    heading === "across" ? [board.row, board.col + steps] : [board.row + steps, board.col];
  if (board.cells[row]?.[col] && letterAt([row, col]) !== "#") board.go(row, col);
}

function key({ key }) {
  const place = here();
  if (key === "." || key === "#") toggleBlock();
  else if (key === " " || key === "Enter")
    ((direction = direction === "across" ? "down" : "across"), open());
  else if (letterAt(place) === "#") return false;
  else if (key === "Backspace" || key === "Delete") {
    if (key === "Backspace" && letterAt(place) === ".") advance(-1);
    change((own) => put(own, here(), "."));
  } else if (/^\p{L}$/u.test(key)) {
    advance(1);
    change((own) => put(own, place, [...key.toUpperCase()][0]));
  } else return false;
  return true;
}

/** The grid keeps its letters until a fill has been found. */
async function fill(cleared) {
  const before = work.crossword;
  const asked = rows().map((row, r) =>
    [...row]
      .map((letter, c) => (letter !== "#" && cleared.has(`${r},${c}`) ? "." : letter))
      .join(""),
  );
  stopper = new AbortController();
  report("Filling…");
  draw();
  try {
    const answer = await callWithWords(
      "crossword.fill",
      { rows: asked, improve: $("desk-improve").checked ? 3 : 0 },
      stopper.signal,
    );
    if (`${rows()}` !== `${before.puzzle.rows}`)
      return report("The grid changed meanwhile, so that fill was not used.");
    if (!answer.rows)
      return report(
        `${answer.status === "timeout" ? "Out of time" : "No fill"}: ${answer.reason}.`,
        answer.culprits,
      );
    const isReplaced = (cell) => ![".", letterAt(cell, answer.rows)].includes(letterAt(cell));
    const stale = slots.filter(
      (slot) => work.crossword.puzzle.clues[clueKey(slot)] && slot.cells.some(isReplaced),
    );
    if (stale.length)
      say(`Check the clues of ${stale.map((slot) => slot.name).join(", ")}: the words changed.`);
    change((own) =>
      asked.forEach((row, r) =>
        [...row].forEach(
          (letter, c) => letter === "." && put(own, [r, c], letterAt([r, c], answer.rows), true),
        ),
      ),
    );
    report(
      answer.mean === null
        ? "It is full already."
        : `Filled, with a mean score of ${answer.mean.toFixed(1)}. Worst: ${answer.worst.join(", ")}.`,
    );
  } catch (error) {
    report(error.name === "AbortError" ? "Stopped." : "");
    throw error;
  } finally {
    stopper = null;
    draw();
  }
}

onClick("desk-fill", () => fill(new Set(work.crossword.found)));
onClick("desk-refill", () =>
  region.size
    ? fill(region)
    : say("Mark a region first: choose Region and click two corners, or hold Shift."),
);
onClick("desk-stop", () => stopper?.abort());
onClick("desk-unfill", () =>
  change((own) => [...own.found].forEach((place) => put(own, place.split(",").map(Number), "."))),
);
$("desk-symmetry").onchange = ({ target }) => (
  (work.crossword.symmetry = target.checked),
  keep("crossword")
);
for (const field of ["title", "author"]) {
  $(`desk-${field}`).oninput = typing((puzzle, text) => (puzzle[field] = text));
}
$("desk-entry").onchange = ({ target }) => {
  const [slot, letters] = [
    currentSlot(),
    target.value.toUpperCase().normalize().match(/\p{L}/gu) ?? [],
  ];
  if (letters.length !== slot?.cells.length)
    return say(
      slot
        ? `${slot.name} takes ${slot.cells.length} letters, not ${letters.length}.`
        : "Choose a slot first.",
      true,
    );
  target.value = "";
  write(slot, letters);
};
bindFiles((edit) => ((region = new Set()), change(edit)));
