// Watching recursion: one player, one stack and one tree, shared by the scenes.
//
// A scene has its open `work`, and `ask(signal)`, which gives a server's answer. `show(answer)` gives
// the player's frames, with a `draw(frame)` that gives a caption and a stack. `clear(error)` empties
// its stage. It may have a `form` apart from its work, and a `board` that takes the arrow keys.

import { newestOnly, stoppable } from "../shared/api.js";
import { $, el, showValue } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { Player } from "../shared/player.js";
import { calc } from "./calc.js";
import { fractal } from "./fractal.js";
import { maze } from "./maze.js";
import { queens } from "./queens.js";
import { search } from "./sudoku.js";
import { drawTree } from "./tree.js";
import { words } from "./words.js";

const SCENES = { words, queens, search, maze, fractal, calc };
const DEEPEST_SHOWN = 200;
export const VIEWS = Object.keys(SCENES);

const player = new Player($("watch-player"), "Steady");
let current = null; // the scene's name, while this screen is in view
let asked = ""; // what the player's frames are for
export let work = null;
const runs = {}; // each scene's latest `question` with its `answer`, and the frame that it is `at`

/** Space plays and pauses, unless the user has gone to a board to draw on it. */
export const board = {
  focus: () => player.toggle.focus({ preventScroll: true }),
  takeKey(event) {
    if (event.key.startsWith("Arrow")) return SCENES[current].board?.takeKey(event);
    if (event.key !== " ") return;
    event.preventDefault();
    player.toggle.click();
  },
};

const formOf = (name) => SCENES[name].form ?? SCENES[name].work;
const fieldsOf = (name) =>
  [...$(`${name}-form`).elements].filter((each) => each.name in formOf(name).state);

function showMemory(stack, tree, frame) {
  const newestFirst = stack.slice(-DEEPEST_SHOWN).reverse();
  $("stack").replaceChildren(...newestFirst.map((text) => el("li", {}, text)));
  $("tree-side").hidden = !tree;
  if (tree) drawTree($("tree"), tree, frame, $("tree-whole").checked);
}

/** Nothing of the last run stays on view, and the caption says why. */
function showNothing(caption) {
  player.load({ frames: 1, draw: () => caption });
  showMemory([]);
}

async function askScene(stopper) {
  const scene = SCENES[current];
  if (!scene) return {};
  const name = current;
  const question = asked;
  try {
    const answer = await stoppable("Searching", (signal) => scene.ask(signal), stopper);
    runs[name] = { question, answer };
    return { scene, question, answer };
  } catch (error) {
    if (error.topic) throw error;
    return { scene, question, error };
  }
}

function showScene({ scene, question, answer, error }) {
  if (!scene || question !== asked) return;
  player.caption.classList.toggle("fault", Boolean(error));
  if (error) {
    scene.clear(error);
    return showNothing(error.name === "AbortError" ? "Stopped." : error.message);
  }
  const latest = runs[current];
  const { draw, tree, stackName = "The stack", ...film } = scene.show(answer);
  $("stack-name").textContent = stackName;
  const show = (frame) => {
    latest.at = frame;
    const { caption, stack } = draw(frame);
    showMemory(stack, tree, frame);
    return frame === 0 ? [caption, ...(answer.notes ?? [])].join(" ") : caption;
  };
  player.load({ ...film, at: latest.at ?? film.at, draw: show });
}

const run = safely(newestOnly(askScene, showScene));

/** Show the scene's fields. It runs again if its question has changed, and else goes on as it was. */
function follow() {
  const scene = SCENES[current];
  for (const field of fieldsOf(current)) {
    const isHalfTyped = field === document.activeElement && field.type === "number";
    if (!isHalfTyped) showValue(field, formOf(current).state[field.name]);
  }
  const question = JSON.stringify([
    current,
    scene.work.item.id,
    scene.question?.() ?? scene.work.state,
  ]);
  if (question === asked) return;
  asked = question;
  showNothing("");
  scene.prepare?.();
  const latest = runs[current];
  return latest?.question === question ? showScene({ scene, ...latest }) : run();
}

export function enter(name) {
  current = name;
  ({ work } = SCENES[name]);
  for (const element of $("view-watch").querySelectorAll("[data-view]")) {
    element.hidden = element.dataset.view !== name;
  }
  return follow();
}

export function leave() {
  player.pause();
  current = null;
  asked = "";
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  return field.type === "number" ? +field.value : field.value;
}

for (const [name, scene] of Object.entries(SCENES)) {
  const form = $(`${name}-form`);
  const followIfShown = () => {
    if (current === name) follow();
  };
  form.oninput = ({ target }) => {
    if (!fieldsOf(name).includes(target) || (target.type === "number" && target.value === ""))
      return;
    formOf(name).change((state) => (state[target.name] = valueOf(target)), target.name);
  };
  form.addEventListener("focusout", () => setTimeout(followIfShown)); // to restore an emptied number
  form.onsubmit = safely((event) => {
    event.preventDefault();
    if (scene.submit) return scene.submit();
    asked = "";
    delete runs[name];
    return follow();
  });
  for (const watched of new Set([scene.work, formOf(name)])) watched.onChange(followIfShown);
}
$("tree-whole").onchange = () => player.show(player.at);
addEventListener("resize", () => {
  if (current) player.show(player.at);
});
