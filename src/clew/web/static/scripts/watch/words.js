// The crossword scene: it replays the steps of the textbook method.

import { drawCrossword } from "/play/crossword/squares.js";
import { Work } from "../library/work.js";
import { call } from "../shared/api.js";
import { Board } from "/play/board.js";
import { $, counted, placeSet } from "/play/dom.js";
import { Tree } from "./tree.js";

const board = new Board($("words-board"));
const work = new Work("words", {
  name: "Words to watch",
  state: {
    grid: ".....\n.#.#.\n.....\n.#.#.\n.....",
    vocabulary:
      "STACK\nTRACE\nSOLVE\nCHARS\nTRIES\nCASES\nAWAKE\nSEEKS\nSTAGE\nSEEMS\nSTEPS\nLOOPS",
  },
});

/** The letter in each square, once these words are in the first of the slots. */
function lettersOf(slots, words) {
  const pairs = words.flatMap((word, depth) =>
    [...word].map((letter, at) => [`${slots[depth].cells[at]}`, letter]),
  );
  return new Map(pairs);
}

export const words = {
  work,
  ask: (signal) => call("tree.of_words", work.state, signal),
  clear: () => board.draw(1, 1, () => ({})),
  show(answer) {
    const { rows, order, labels } = answer;
    const tree = new Tree(answer);
    function draw(frame) {
      const { action, values, kept, isEnd } = tree.at(frame);
      const slot = order[action === "d" ? values.length : values.length - 1];
      const active = placeSet(slot?.cells);
      const staying = lettersOf(order, kept);
      const letters = lettersOf(order, values);
      drawCrossword(board, answer, labels, (cell) => {
        const place = `${cell}`;
        const given = [...rows[cell[0]]][cell[1]];
        const flags = {
          own: given !== ".",
          current: active.has(place) && action === "t",
          fault: active.has(place) && action === "d",
          leaving: given === "." && letters.has(place) && !staying.has(place),
        };
        return { text: flags.own ? given : letters.get(place), flags };
      });
      const captions = {
        t: `${values.at(-1)} fits ${slot?.name}: put it in, and fill the rest.`,
        d: `No word is left for ${slot?.name}.`,
        u: `Take ${values.at(-1)} back out of ${slot?.name}.`,
        s: "Every slot is filled.",
      };
      let caption =
        captions[action] ??
        `Take the slots in order, and try each word that fits. The list has ${counted(answer.count, "word")}.`;
      if (isEnd && action !== "s") caption += tree.cut ? tree.cutShort : " There is no fill.";
      return { caption, stack: kept.map((word, depth) => `${order[depth].name} ${word}`) };
    }
    return { frames: tree.frames, stops: tree.solutions, tree, draw };
  },
};
