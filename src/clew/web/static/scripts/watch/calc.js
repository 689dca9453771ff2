// The calculator scene: it replays the two stacks, token by token.

import { Work } from "../library/work.js";
import { call } from "../shared/api.js";
import { $, classes, el } from "/play/dom.js";

const work = new Work("calc", {
  state: { expression: "2 - 3 * (4 + 5) ^ 2", postfix: false, integer: false },
});

function showTokens(id, tokens, now = -1) {
  const span = (token, at) =>
    el("span", { className: classes({ done: at < now, now: at === now }) }, token);
  $(id).replaceChildren(...tokens.map(span));
}

export const calc = {
  work,
  ask: (signal) => call("watch.calc_steps", work.state, signal),
  clear(error) {
    for (const id of ["calc-tokens", "calc-output", "calc-stack"]) showTokens(id, []);
    $("calc-caret").textContent = error.caret ?? "";
  },
  show({ steps, cut, reason }) {
    const tokensOf = (wanted) =>
      steps.filter(([stage]) => stage === wanted).map(([, token]) => token);
    const infix = tokensOf("convert");
    const queue = tokensOf("evaluate");
    $("calc-caret").textContent = "";
    function draw(frame) {
      const [stage, token, stack, output] = steps[frame - 1] ?? [steps[0]?.[0], null, [], []];
      const isConverting = stage === "convert";
      showTokens("calc-tokens", infix.slice(0, -1), frame - 1);
      if (isConverting) showTokens("calc-output", output);
      else showTokens("calc-output", queue, frame - 1 - infix.length);
      showTokens("calc-stack", stack);
      $("calc-stack-name").textContent = isConverting
        ? "Operators that wait, newest last"
        : "Values, newest last";
      if (token === null) return { caption: "Read the tokens from left to right.", stack };
      let caption = isConverting ? "To postfix. " : "Evaluating. ";
      caption +=
        token === "end" ? "The end: the operators that are left go out." : `Read ${token}.`;
      if (frame === steps.length && cut)
        caption += " It goes on, but the page follows it no further.";
      else if (frame === steps.length && reason) caption += ` ${reason}`;
      else if (frame === steps.length && !isConverting) caption += ` The value is ${stack[0]}.`;
      return { caption, stack };
    }
    return { frames: steps.length + 1, draw };
  },
};
