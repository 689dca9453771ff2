// The languages that a sheet, a page or a book can have its printed words in.

import { $, el } from "/play/dom.js";

export const LANGUAGES = [
  ["en", "English"],
  ["ru", "Русский"],
  ["es", "Español"],
  ["fr", "Français"],
  ["de", "Deutsch"],
  ["tr", "Türkçe"],
];

export const languageOf = (state) => state.language ?? "en";

/**
 * Have a list show and set the language of the item that is open.
 * @param {string} id
 * @param {import("../library/work.js").Work} work
 */
export function bindLanguage(id, work) {
  const show = () => ($(id).value = languageOf(work.state));
  $(id).append(...LANGUAGES.map(([value, name]) => el("option", { value }, name)));
  $(id).onchange = () => work.change((state) => (state.language = $(id).value));
  work.onChange(show);
  show();
}
