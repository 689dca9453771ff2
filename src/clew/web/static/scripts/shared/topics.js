// The banks' topics, as the choices of a list.

import { el } from "/play/dom.js";
import { call } from "./api.js";
import { LANGUAGES } from "./languages.js";

let ideas = null;

/** The `topics`, the `languages` that have a bank, and the `themes`. The server is asked once. */
export async function banksIdeas() {
  ideas ??= await call("crossword.ideas", {});
  return ideas;
}

export const nameOfLanguage = (code) =>
  new Map(LANGUAGES.map(([key, name]) => [key, name])).get(code) ?? code;

/** A group of options for each language, and for English one more of those not for a child. */
export function topicGroups(topics) {
  const groups = new Map();
  for (const [value, heading, suitsAChild, language] of topics) {
    const english = suitsAChild ? "For all ages" : "Not for a child";
    const label = language === "en" ? english : nameOfLanguage(language);
    if (!groups.has(label)) groups.set(label, el("optgroup", { label }));
    groups.get(label).append(el("option", { value }, heading));
  }
  return [...groups.values()];
}
