// The fractal scene: each frame is one order of the curve.

import { nameOf } from "../library/kinds.js";
import { Work } from "../library/work.js";
import { blobOf, call, job, newestOnly } from "../shared/api.js";
import { $, counted, el } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { download, onPreset } from "../shared/page.js";

const SVG = "image/svg+xml";
const USUAL_SYSTEM = {
  classic: "",
  axiom: "F",
  rules: "F=F+F--F+F",
  draw: "FG",
  angle: 60,
  heading: 0,
  order: null,
};
const work = new Work("fractal", { name: "dragon", state: { ...USUAL_SYSTEM, classic: "dragon" } });
const downloads = [...$("fractal-form").querySelectorAll("[data-suffix]")];
let presets = null;
let order = null; // of the frame that the player is at; null while there is no curve

function fieldsFor(suffix, wanted) {
  const { classic, ...system } = work.state;
  return { name: classic, system, order: wanted, suffix };
}

function showPicture({ file = "" }) {
  const blank = new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>'], { type: SVG });
  URL.revokeObjectURL($("fractal-picture").src);
  $("fractal-picture").src = URL.createObjectURL(file ? blobOf(file, SVG) : blank);
  for (const button of downloads) button.disabled = !file;
}

/** The picture for the caption's order, or none if the rules have changed since that was shown. */
async function askForPicture({ signal }) {
  return order === null ? {} : call("watch.drawn_fractal", fieldsFor(".svg", order), signal);
}
const redraw = safely(newestOnly(askForPicture, showPicture));

function forget() {
  order = null;
  showPicture({});
  redraw();
}

async function listPresets(signal) {
  presets = await call("watch.presets", {}, signal);
  const names = [...presets.classics, ...Object.keys(presets.systems), "your own"];
  $("fractal-preset").append(...names.map((name) => el("option", {}, name)));
}

onPreset("fractal-preset", (name) => {
  const classic = presets.classics.includes(name) ? name : "";
  const title = name === "your own" ? "My fractal" : name;
  work.startSample(title, { ...USUAL_SYSTEM, classic, ...presets.systems[name] });
});
for (const button of downloads) {
  button.onclick = safely(async () => {
    const { suffix } = button.dataset;
    const name = `${nameOf(work.item)}-${order}${suffix}`;
    const { file } = await job("Making the file", "watch.drawn_fractal", fieldsFor(suffix, order));
    download(name, blobOf(file));
  });
}

export const fractal = {
  work,
  question: () => ({ ...work.state, order: null }),
  prepare() {
    $("fractal-editor").hidden = Boolean(work.state.classic);
    forget();
  },
  clear: forget,
  async ask(signal) {
    if (!presets) await listPresets(signal);
    return call("watch.drawn_fractal", fieldsFor(".svg", work.state.order), signal);
  },
  show({ order: first, sizes }) {
    function draw(frame) {
      const isNews = frame !== order;
      order = frame;
      if (isNews) redraw();
      if (frame !== (work.state.order ?? first)) work.adjust({ order: frame });
      const how = frame
        ? `the rule is applied to every piece of order ${frame - 1}`
        : "the starting figure";
      return {
        caption: `Order ${frame}, with ${counted(sizes[frame], "segment")}: ${how}.`,
        stack: sizes
          .slice(0, frame + 1)
          .map((size, at) => `order ${at}: ${counted(size, "segment")}`),
      };
    }
    return { frames: sizes.length, draw, at: first, unit: "Order" };
  },
};
