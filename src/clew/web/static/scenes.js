// The crossword, queens, fractal and calculator scenes. Each only replays what the server traced.

import { blobOf, call, newestOnly } from "./api.js";
import { Board } from "./board.js";
import { $, classes, download, el, placeSet, safely } from "./page.js";
import { work } from "./store.js";

const wordsBoard = new Board($("words-board"));
export const words = {
  defaults: {
    grid: ".....\n.#.#.\n.....\n.#.#.\n.....",
    vocabulary:
      "STACK\nTRACE\nSOLVE\nCHARS\nTRIES\nCASES\nAWAKE\nSEEKS\nSTAGE\nSEEMS\nSTEPS\nLOOPS",
  },
  async run({ grid, vocabulary }) {
    const { rows, slots, steps, cut } = await call("watch.words", { grid, vocabulary });
    const named = Object.fromEntries(slots.map((slot) => [slot.name, slot]));
    const numbers = new Map(slots.map((slot) => [`${slot.cells[0]}`, slot.number]));
    function draw(frame) {
      const stack = [];
      for (const [action, name, word] of steps.slice(0, frame)) {
        if (action === "try") stack.push([name, word]);
        else if (action === "undo") stack.pop();
      }
      const [action, name, word] = steps[frame - 1] ?? [];
      const lettersOf = (entries) =>
        new Map(
          entries.flatMap(([slot, text]) =>
            [...text].map((letter, at) => [`${named[slot].cells[at]}`, letter]),
          ),
        );
      const [letters, leaving] = [
        lettersOf(stack),
        lettersOf(action === "undo" ? [[name, word]] : []),
      ];
      const active = placeSet(named[name]?.cells);
      wordsBoard.draw(rows.length, [...rows[0]].length, (row, col) => {
        const [given, place] = [[...rows[row]][col], `${row},${col}`];
        if (given === "#") return { className: "block", label: "block" };
        const kept = given === "." ? letters.get(place) : given;
        const flags = {
          own: given !== ".",
          current: active.has(place) && action === "try",
          fault: active.has(place) && action === "reject",
          leaving: leaving.has(place) && !kept,
        };
        return {
          className: classes(flags),
          text: kept ?? leaving.get(place),
          number: numbers.get(place),
        };
      });
      const captions = {
        try: `${word} fits ${name}: put it in, and fill the rest.`,
        reject: `No word is left for ${name}.`,
        undo: `Take ${word} back out of ${name}.`,
        solution: "Every slot is filled.",
      };
      const ending =
        frame === steps.length && action !== "solution" && !cut ? " There is no fill." : "";
      return {
        caption:
          (captions[action] ?? "Take the slots in order, and try each word that fits.") + ending,
        stack: stack.map((entry) => entry.join(" ")),
      };
    }
    return { frames: steps.length + 1, draw, cut };
  },
};

const queensBoard = new Board($("queens-board"));
export const queens = {
  defaults: { n: 6 },
  async run({ n }) {
    const { steps, cut } = await call("watch.queens", { n });
    function draw(frame) {
      const [action, rows] = steps[frame - 1] ?? [null, []];
      const last = rows.length - 1;
      queensBoard.draw(n, n, (row, col) => {
        const [isQueen, isLast] = [rows[col] === row + 1, col === last && rows[col] === row + 1];
        const flags = {
          dark: (row + col) % 2,
          trying: isLast && action === "try",
          refused: isLast && (action === "reject" || action === "undo"),
          solved: isQueen && action === "solution",
        };
        const text = !isQueen ? "" : flags.refused ? (action === "undo" ? "↩" : "✕") : "♛";
        return {
          className: classes(flags),
          text,
          label: isQueen ? (flags.refused ? "queen removed" : "queen") : "",
        };
      });
      const found = steps.slice(0, frame).filter(([each]) => each === "solution").length;
      const square = `column ${rows.length}, row ${rows[last]}`;
      const captions = {
        try: `Try ${square}.`,
        reject: `A queen at ${square} is attacked.`,
        undo: `Take back the queen at ${square}.`,
        solution: `Placement ${found}: ${rows.join(" ")}.`,
      };
      const ending = frame === steps.length && !cut ? ` That is all: ${found} in total.` : "";
      const kept = action === "reject" || action === "undo" ? rows.slice(0, -1) : rows;
      return {
        caption:
          (captions[action] ?? "Place a queen in each column, so that none attacks another.") +
          ending,
        stack: kept.map((row, col) => `column ${col + 1}: row ${row}`),
      };
    }
    return { frames: steps.length + 1, draw, cut };
  },
};

let presets = null;
const askFractal = ({ name, axiom, rules, angle, order }, suffix) =>
  call("fractal.draw", {
    name,
    system: { axiom, rules, angle, heading: presets.systems[name]?.heading ?? 0 },
    order,
    suffix,
  });
function showFractal({ file }) {
  URL.revokeObjectURL($("fractal-picture").src);
  const blank = new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>'], { type: "image/svg+xml" });
  $("fractal-picture").src = URL.createObjectURL(file ? blobOf(file, blank.type) : blank);
}
const redrawFractal = safely(newestOnly(() => askFractal(work.watch.fractal, ".svg"), showFractal));

export const fractal = {
  defaults: { name: "dragon", axiom: "F", rules: "F=F+F--F+F", angle: 60, order: null },
  async prepare() {
    presets ??= await call("fractal.presets");
    const names = [...presets.classics, ...Object.keys(presets.systems), "your own"];
    $("fractal-form").elements.name.replaceChildren(...names.map((name) => el("option", {}, name)));
  },
  bind(form, rerun) {
    form.elements.name.onchange = ({ target }) => {
      for (const field of presets.systems[target.value] ? ["axiom", "rules", "angle"] : [])
        form.elements[field].value = presets.systems[target.value][field];
      work.watch.fractal.order = null;
      rerun();
    };
    for (const button of form.querySelectorAll("[data-suffix]")) {
      button.onclick = safely(async () => {
        const { file, order } = await askFractal(work.watch.fractal, button.dataset.suffix);
        if (!file) throw new Error("Nothing is drawn at this order.");
        download(`${work.watch.fractal.name}-${order}${button.dataset.suffix}`, blobOf(file));
      });
    }
  },
  async run(fields) {
    $("fractal-editor").hidden = presets.classics.includes(fields.name);
    const { order, sizes } = await askFractal(fields, ".svg");
    const sizeOf = (at) => `${sizes[at].toLocaleString()} segment${sizes[at] === 1 ? "" : "s"}`;
    function draw(frame) {
      fields.order = frame;
      $("fractal-form").oninput();
      redrawFractal();
      const how = frame
        ? `the rule is applied to every piece of order ${frame - 1}`
        : "the starting figure";
      return {
        caption: `Order ${frame}, with ${sizeOf(frame)}: ${how}.`,
        stack: sizes.slice(0, frame + 1).map((_, at) => `order ${at}: ${sizeOf(at)}`),
      };
    }
    return { frames: sizes.length, draw, at: order, unit: "Order" };
  },
};

function showTokens(id, tokens, now = -1) {
  $(id).replaceChildren(
    ...tokens.map((token, at) =>
      el("span", { className: classes({ done: at < now, now: at === now }) }, token),
    ),
  );
}

export const calc = {
  defaults: { expression: "2 - 3 * (4 + 5) ^ 2", postfix: false, integer: false },
  async run({ expression, postfix, integer }) {
    $("calc-caret").textContent = "";
    const { steps, cut } = await call("watch.calc", { expression, postfix, integer }).catch(
      (error) => {
        for (const id of ["calc-tokens", "calc-output", "calc-stack"]) showTokens(id, []);
        $("calc-caret").textContent = error.caret ?? "";
        throw error;
      },
    );
    const tokensOf = (wanted) =>
      steps.filter(([stage]) => stage === wanted).map(([, token]) => token);
    const [infix, queue] = [tokensOf("convert"), tokensOf("evaluate")];
    function draw(frame) {
      const [stage, token, stack, output] = steps[frame - 1] ?? [
        postfix ? "evaluate" : "convert",
        null,
        [],
        [],
      ];
      const isConverting = stage === "convert";
      showTokens("calc-tokens", infix.slice(0, -1), frame - 1);
      showTokens(
        "calc-output",
        isConverting ? output : queue,
        isConverting ? -1 : frame - 1 - infix.length,
      );
      showTokens("calc-stack", stack);
      $("calc-stack-name").textContent = isConverting
        ? "Operators that wait, newest last"
        : "Values, newest last";
      const read =
        token === "end" ? "The end: the operators that are left go out." : `Read ${token}.`;
      const value =
        frame === steps.length && !isConverting && !cut ? ` The value is ${stack[0]}.` : "";
      return {
        caption:
          token === null
            ? "Read the tokens from left to right."
            : `${isConverting ? "To postfix" : "Evaluating"}. ${read}${value}`,
        stack,
      };
    }
    return { frames: steps.length + 1, draw, cut };
  },
};
