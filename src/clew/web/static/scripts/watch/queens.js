// The queens scene: it replays the steps of the textbook search.

import { Work } from "../library/work.js";
import { call } from "../shared/api.js";
import { Board } from "/play/board.js";
import { $, classes, counted } from "/play/dom.js";
import { Tree } from "./tree.js";

const board = new Board($("queens-board"));
const work = new Work("queens", { state: { n: 6 } });

/** `rows` has the row of each column's queen, from 1, and `action` is about the last of them. */
function paint(n, rows, action) {
  board.draw(n, n, (row, col) => {
    const isQueen = rows[col] === row + 1;
    const isLast = isQueen && col === rows.length - 1;
    const flags = {
      dark: (row + col) % 2,
      trying: isLast && action === "t",
      refused: isLast && (action === "x" || action === "u"),
      solved: isQueen && action === "s",
    };
    const className = classes(flags);
    if (!isQueen) return { className };
    if (!flags.refused) return { className, text: "♛", label: "queen" };
    return { className, text: action === "u" ? "↩" : "✕", label: "queen removed" };
  });
}

export const queens = {
  work,
  async ask(signal) {
    const { n } = work.state;
    return { n, ...(await call("tree.of_queens", { n }, signal)) };
  },
  clear: () => paint(1, []),
  show(answer) {
    const tree = new Tree(answer);
    const total = tree.solutions.length;
    function draw(frame) {
      const { action, values: rows, kept, isEnd } = tree.at(frame);
      paint(answer.n, rows, action);
      const found = tree.solutions.filter((stop) => stop <= frame).length;
      const square = `column ${rows.length}, row ${rows.at(-1)}`;
      const captions = {
        t: `Try ${square}.`,
        x: `A queen at ${square} is attacked.`,
        u: `Take back the queen at ${square}.`,
        s: `Solution ${found}${tree.cut ? "" : ` of ${total}`}: ${rows.join(" ")}.`,
      };
      let caption =
        captions[action] ?? "Place a queen in each column, so that none attacks another.";
      if (isEnd)
        caption += tree.cut ? tree.cutShort : ` That is all: ${counted(total, "solution")}.`;
      else if (found && action !== "s") caption += ` ${counted(found, "solution")} so far.`;
      return { caption, stack: kept.map((row, col) => `column ${col + 1}: row ${row}`) };
    }
    return { frames: tree.frames, stops: tree.solutions, tree, draw };
  },
};
