// What was last typed in each dialog. It is kept as it is typed, whatever becomes of the dialog.

import { $ } from "/play/dom.js";
import { ask } from "../shared/page.js";
import { Work } from "./work.js";

const drafts = new Work("drafts", { state: {} });

export const forgetDraft = (name) => drafts.adjust({ [name]: "" });

/** As `ask`, for a dialog with a text. That starts as it was left, or else as `values.text`. */
export async function askWithDraft(name, title, values, placeholder) {
  const area = $("ask").querySelector("textarea");
  area.oninput = () => drafts.change((state) => (state[name] = area.value), name);
  const text = drafts.state[name] || (values.text ?? "");
  return ask(title, { ...values, text }, placeholder);
}
