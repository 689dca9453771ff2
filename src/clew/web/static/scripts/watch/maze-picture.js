// A picture of a maze: what Clew saw in it, and the way between the ends, which can be chosen.

import { blobOf, job } from "../shared/api.js";
import { $, ARROWS } from "/play/dom.js";
import { safely } from "../shared/messages.js";
import { download, onClick, shown } from "../shared/page.js";

const STRIDE = 0.01; // of a side, for each arrow
const LONG_STRIDE = 0.1;
let cursor = [0.5, 0.5]; // so far down the picture, and so far across
let fields = null; // the file, and any ends that have been clicked, as shares of its sides
let answer = null;

function show() {
  const isSolved = answer.solved && !$("photo-seen").checked;
  URL.revokeObjectURL($("photo-image").src);
  $("photo-image").src = URL.createObjectURL(blobOf(isSolved ? answer.solved : answer.seen));
  $("photo-status").textContent = answer.text;
  $("photo-save").disabled = !answer.solved;
}

function moveTo(place) {
  cursor = place.map((share) => Math.min(Math.max(share, 0), 1));
  Object.assign($("photo-cursor").style, {
    top: `${100 * cursor[0]}%`,
    left: `${100 * cursor[1]}%`,
  });
}

/** Set the start and the goal in turn, at the cursor. */
async function setEnd() {
  const place = cursor;
  const isGoal = fields.start && !fields.goal;
  fields = isGoal ? { ...fields, goal: place } : { ...fields, start: place, goal: null };
  const asked = fields;
  const latest = await job("Finding the way", "maze.pictured", asked);
  if (asked !== fields) return;
  answer = isGoal ? latest : { seen: latest.seen, text: "Now choose the goal." };
  show();
}

export function showPicture(file, firstAnswer) {
  fields = file;
  answer = firstAnswer;
  $("photo-seen").checked = false;
  moveTo([0.5, 0.5]);
  show();
  return shown($("photo"));
}

$("photo-image").onclick = safely(({ offsetX, offsetY, target }) => {
  moveTo([offsetY / target.clientHeight, offsetX / target.clientWidth]);
  return setEnd();
});
$("photo-frame").onkeydown = (event) => {
  const { key, shiftKey } = event;
  const stride = shiftKey ? LONG_STRIDE : STRIDE;
  if (ARROWS[key]) moveTo(cursor.map((share, axis) => share + stride * ARROWS[key][axis]));
  else if (key === "Enter" || key === " ") safely(setEnd)();
  else return;
  event.preventDefault();
};
$("photo-seen").onchange = show;
onClick("photo-close", () => $("photo").close());
onClick("photo-save", () =>
  download(fields.name.replace(/(\.\w+)?$/, "-solved.png"), blobOf(answer.solved)),
);
