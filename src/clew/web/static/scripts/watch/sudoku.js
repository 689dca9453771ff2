// The sudoku scene: it replays the steps of the textbook solver.

import { Work } from "../library/work.js";
import { call } from "../shared/api.js";
import { Board } from "/play/board.js";
import { $, range } from "/play/dom.js";
import { onClick } from "../shared/page.js";
import { freshPosition } from "/play/sudoku/position.js";
import { drawSudoku } from "/play/sudoku/squares.js";
import { work as onTheBoard } from "../sudoku/starting.js";
import { Tree } from "./tree.js";

const SAMPLE = "15...4....9...38..324.8.79...52...3761..4..8993...51...79.5.263..16...7....9...18";
const board = new Board($("search-board"));
const work = new Work("search", { state: { puzzle: SAMPLE } });
const placeOf = (cell) => [Math.floor(cell / 9) + 1, (cell % 9) + 1];
const nameOf = (cell) => `r${placeOf(cell).join("c")}`;

onClick("search-take", () => {
  const { givens, rules } = onTheBoard.state;
  const line = givens.map((digit) => digit || ".").join("");
  const puzzle = rules ? JSON.stringify({ puzzle: line, ...rules }) : line;
  work.change((state) => (state.puzzle = puzzle));
});

export const search = {
  work,
  ask: (signal) => call("tree.of_sudoku", work.state, signal),
  clear: () => drawSudoku(board, freshPosition(Array(81).fill(0)), {}),
  show(answer) {
    const tree = new Tree(answer);
    const empty = range(81).filter((cell) => !answer.cells[cell]);
    function draw(frame) {
      const { action, values, kept, isEnd } = tree.at(frame);
      const cell = empty[action === "d" ? values.length : values.length - 1];
      const position = freshPosition(answer.cells);
      kept.forEach((digit, depth) => (position.cells[empty[depth]] = digit));
      const marked = cell === undefined || action === "s" ? [] : [placeOf(cell)];
      const look =
        action === "d" ? { wrong: marked } : { frame: { cells: position.cells, tinted: marked } };
      drawSudoku(board, position, { ...look, layout: answer.layout });
      const captions = {
        t: `${values.at(-1)} fits ${nameOf(cell)}: write it, and solve the rest.`,
        d: `No digit is left for ${nameOf(cell)}.`,
        u: `Rub out the ${values.at(-1)} at ${nameOf(cell)}.`,
        s: "Every cell has its digit.",
      };
      let caption =
        captions[action] ?? "Take the empty cells in order, and try each digit that fits.";
      if (isEnd && action !== "s") caption += tree.cut ? tree.cutShort : " There is no solution.";
      return { caption, stack: kept.map((digit, depth) => `${nameOf(empty[depth])}: ${digit}`) };
    }
    return { frames: tree.frames, stops: tree.solutions, tree, draw };
  },
};
