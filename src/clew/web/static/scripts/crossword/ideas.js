// The bank's topics and themes, as choices in the dialogs that make a puzzle.

import { call } from "../shared/api.js";
import { $, el } from "/play/dom.js";

const ANY_THEME = "*";
const field = (name) => $("ask").querySelector(`[name=${name}]`);
const option = (value, label = value) => el("option", { value }, label);
let isOffered = false;

/** Have the choices ready. */
export async function offerIdeas() {
  if (isOffered) return;
  const { topics, themes } = await call("crossword.ideas", {});
  if (isOffered) return;
  isOffered = true;
  for (const [label, suitsAChild] of [
    ["For all ages", true],
    ["Not for a child", false],
  ]) {
    const group = topics.filter(([, , suits]) => suits === suitsAChild);
    const options = group.map(([name, heading]) => option(name, heading));
    field("topic").append(el("optgroup", { label }, ...options));
  }
  field("themed").append(...themes.map((title) => option(title)));
}

/** A dialog's choices as the server's jobs take them. */
export function ideaFields({ topic, themed }) {
  return { topic: topic || null, themed: themed === ANY_THEME || themed || false };
}

// A puzzle has a topic or a theme, so to choose one is to give up the other.
field("topic").addEventListener("change", () => (field("themed").value = ""));
field("themed").addEventListener("change", () => (field("topic").value = ""));
