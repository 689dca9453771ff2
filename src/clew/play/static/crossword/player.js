// Playing a crossword, or one of the puzzles that share its grid.

import { Arrowword } from "./arrowword.js";
import { Codeword } from "./codeword.js";
import { FillIn } from "./fill-in.js";
import { Solver } from "./solver.js";

const VARIETIES = { arrowword: Arrowword, codeword: Codeword, "fill-in": FillIn };

export function play(session) {
  const player = new (VARIETIES[session.puzzle.variety] ?? Solver)(session);
  player.start();
  return player;
}
