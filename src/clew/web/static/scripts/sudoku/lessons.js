// Hints and explanations: each is a run of frames that are drawn on the board.

import { $ } from "/play/dom.js";
import { bitOf, place } from "/play/sudoku/position.js";
import { onClick } from "../shared/page.js";
import { Player } from "../shared/player.js";
import { cellOf } from "./rules.js";
import { askAbout, board, draw, position, tell, view } from "./screen.js";
import { work } from "./starting.js";

export const player = new Player($("lesson-player"), "Slow", { hidesWhenStill: true });

export function closeLesson() {
  player.pause();
  view.frame = null;
  draw();
}

async function teach(name, parts) {
  const lesson = await askAbout("Working out the steps", name, parts);
  if (!lesson) return;
  const { steps, cells, ending } = lesson;
  if (!steps.length) return tell(ending);
  const frames = steps.flatMap((step) => [...(step.parts ?? []), step]);
  if (!name.startsWith("hint")) frames.push({ cells, title: "The end", text: ending });
  function show(at) {
    const frame = frames[at];
    const taken = name === "hints" ? [frame] : frames.slice(0, at + 1);
    view.frame = { ...frame, hasMarks: taken.some((step) => step.eliminations?.length) };
    $("lesson-title").textContent = frame.title;
    $("lesson-keep").disabled = Boolean(frame.supposed?.length);
    draw();
    return frame.notation ? `${frame.text}\nEureka: ${frame.notation}` : frame.text;
  }
  player.load({ frames: frames.length, draw: show });
  player.caption.focus();
}

/** Take the step that is shown. If it or one before it removed marks, the marks are kept too. */
function keepPosition() {
  const { cells, candidates, hasMarks, eliminations = [], placements = [] } = view.frame;
  closeLesson();
  work.change((state) => {
    Object.assign(state, structuredClone(position()), { isSetting: false });
    if (hasMarks && candidates) state.marks = [...candidates];
    for (const [cell, digit] of cells.entries()) {
      if (digit && !state.cells[cell]) place(state, view.peers, cell, digit);
    }
    for (const [row, col, digit] of eliminations) state.marks[cellOf([row, col])] &= ~bitOf(digit);
    for (const [row, col, digit] of placements) place(state, view.peers, cellOf([row, col]), digit);
  });
  board.focus();
}

onClick("sudoku-hint", () => teach("hint", ["cells", "givens", "marks"]));
onClick("sudoku-hints", () => teach("hints", ["cells", "givens", "marks"]));
onClick("sudoku-explain", () => teach("explain", ["cells", "givens", "marks"]));
onClick("sudoku-colour", () => teach("colour", ["cells", "givens"]));
onClick("lesson-keep", keepPosition);
onClick("lesson-close", () => {
  closeLesson();
  board.focus();
});
