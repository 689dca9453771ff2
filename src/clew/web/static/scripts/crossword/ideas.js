// The bank's topics and themes, as choices in the dialogs that make a puzzle.

import { banksIdeas, nameOfLanguage, topicGroups } from "../shared/topics.js";
import { $, el } from "/play/dom.js";

const ANY_THEME = "*";
const field = (name) => $("ask").querySelector(`[name=${name}]`);
const option = (value, label = value) => el("option", { value }, label);
let isOffered = false;

/** Have the choices ready. */
export async function offerIdeas() {
  if (isOffered) return;
  const { topics, languages, themes } = await banksIdeas();
  if (isOffered) return;
  isOffered = true;
  field("topic").append(...topicGroups(topics));
  field("language").append(...languages.map((code) => option(code, nameOfLanguage(code))));
  field("topic").addEventListener("change", () => {
    const [, , , language] = topics.find(([name]) => name === field("topic").value) ?? [];
    field("language").value = language ?? field("language").value;
  });
  field("themed").append(...themes.map((title) => option(title)));
}

/** A dialog's choices as the server's jobs take them. */
export function ideaFields({ topic, themed }) {
  return { topic: topic || null, themed: themed === ANY_THEME || themed || false };
}

// A puzzle has a topic or a theme, so to choose one is to give up the other.
field("topic").addEventListener("change", () => (field("themed").value = ""));
field("themed").addEventListener("change", () => (field("topic").value = ""));
