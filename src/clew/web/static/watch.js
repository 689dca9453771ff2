// Watching recursion: one player and one stack, shared by five scenes.

import { calc, fractal, queens, words } from "./scenes.js";
import { maze } from "./maze.js";
import { $, el, safely, say } from "./page.js";
import { Player } from "./player.js";
import { keep, work } from "./store.js";

const SCENES = { words, queens, maze, fractal, calc };
const DEEPEST_SHOWN = 200;
export const VIEWS = Object.keys(SCENES);

const player = new Player($("watch-player"), "Steady");
let current = null;
let latest = 0;

export const pause = () => player.pause();

function fieldsOf(form) {
  const own = [...form.elements].filter((each) => each.name && each.type !== "radio");
  return Object.fromEntries(
    own.map((each) => [
      each.name,
      each.type === "checkbox" ? each.checked : each.type === "number" ? +each.value : each.value,
    ]),
  );
}

/** A scene's `run(fields)` gives its frames, and a `draw(frame)` that gives a caption and a stack. */
async function run(name) {
  const ticket = ++latest;
  player.load(1, () => "");
  $("stack").replaceChildren();
  const { frames, draw, at, unit, cut, stackName } = await SCENES[name].run(work.watch[name]);
  if (ticket !== latest) return;
  $("stack-name").textContent = stackName ?? "The stack, newest first";
  const show = (frame) => {
    const { caption, stack } = draw(frame);
    $("stack").replaceChildren(
      ...stack
        .slice(-DEEPEST_SHOWN)
        .reverse()
        .map((text) => el("li", {}, text)),
    );
    return (
      caption +
      (cut && frame === frames - 1
        ? " The search goes on, but this is as far as the page follows it."
        : "")
    );
  };
  player.load(frames, show, at, unit);
}

export async function open(name) {
  current = name;
  for (const element of $("view-watch").querySelectorAll("[data-view]"))
    element.hidden = element.dataset.view !== name;
  await SCENES[name].prepare?.();
  for (const [field, value] of Object.entries(work.watch[name])) {
    const control = $(`${name}-form`).elements[field];
    if (control) control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  if (current === name) await run(name);
}

work.watch ??= {};
for (const [name, scene] of Object.entries(SCENES)) {
  const form = $(`${name}-form`);
  work.watch[name] = { ...scene.defaults, ...work.watch[name] };
  const remember = () => (Object.assign(work.watch[name], fieldsOf(form)), keep("watch"));
  const rerun = safely(() => (say(""), remember(), run(name)));
  form.oninput = remember;
  form.onsubmit = safely(async (event) => {
    event.preventDefault();
    await scene.submit?.(work.watch[name]);
    await rerun();
  });
  scene.bind?.(form, rerun);
}
