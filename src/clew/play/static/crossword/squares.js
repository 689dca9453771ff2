// How a crossword's squares look, wherever one is drawn.

import { classes, placeSet } from "../dom.js";

const DARK = 110; // of 255; on a darker shade, letters are white

function isDark(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < DARK;
}

/** The missing squares that others enclose, which would else look like more of those. */
function enclosed(missing, height, width) {
  const inside = new Set(missing.map(String));
  const isOnRim = ([row, col]) => row === 0 || col === 0 || row === height - 1 || col === width - 1;
  const reached = missing.filter((cell) => isOnRim(cell) && inside.delete(`${cell}`));
  for (const [row, col] of reached) {
    const beside = [
      [row - 1, col],
      [row + 1, col],
      [row, col - 1],
      [row, col + 1],
    ];
    reached.push(...beside.filter((cell) => inside.delete(`${cell}`)));
  }
  return inside;
}

/**
 * Draw a grid with its blocks, bars, circles and shading. `labels` lists each number after its row
 * and column. `contentOf(cell)` gives an open square's `text`, any `flags`, and any `remark`.
 */
export function drawCrossword(board, puzzle, labels, contentOf) {
  const rows = puzzle.rows.map((row) => [...row]);
  const ringed = placeSet(puzzle.circles);
  const missing = placeSet(puzzle.missing);
  const bars = new Set(puzzle.bars.map(String));
  const numbers = new Map(labels.map(([row, col, label]) => [`${row},${col}`, label]));
  const gaps = enclosed(puzzle.missing ?? [], rows.length, rows[0].length);
  const solution = (puzzle.solutionCells ?? []).map(String);
  board.element.classList.toggle("shaped", missing.size > 0);
  board.draw(rows.length, rows[0].length, (row, col) => {
    const place = `${row},${col}`;
    if (puzzle.arrows?.squares[place]) return { className: "of-clues", label: "■" };
    if (rows[row][col] === "#") {
      return missing.has(place)
        ? { className: gaps.has(place) ? "missing gap" : "missing", label: "–" }
        : { className: "block", label: "■" };
    }
    const { text = "", flags, remark } = contentOf([row, col]);
    const shade = puzzle.shading?.[place];
    const markings = {
      rebus: [...text].length > 2,
      ringed: ringed.has(place) || solution.includes(place),
      "on-dark": shade && isDark(shade),
      "bar-after": bars.has(`${place},right`),
      "bar-below": bars.has(`${place},below`),
      "bar-before": bars.has(`${row},${col - 1},right`),
      "bar-above": bars.has(`${row - 1},${col},below`),
    };
    const said = [text, markings.ringed && "circled", shade && "shaded", remark];
    said.push(markings["bar-after"] && "bar after", markings["bar-below"] && "bar below");
    const label = said.filter(Boolean).join(", ");
    return {
      className: classes({ ...markings, ...flags }),
      text,
      number: numbers.get(place),
      mark: solution.indexOf(place) + 1,
      shade,
      label,
    };
  });
}
