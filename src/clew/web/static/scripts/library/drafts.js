// What was last typed in each dialog. It is kept as it is typed, whatever becomes of the dialog.

import { $ } from "/play/dom.js";
import { ask } from "../shared/page.js";
import { Work } from "./work.js";

const drafts = new Work("drafts", { state: {} });

export const forgetDraft = (name) => drafts.adjust({ [name]: "" });

/** As `ask`, for a dialog with texts. Each starts as it was left, or else as `values` has it. */
export async function askWithDraft(name, title, values, placeholder) {
  const starting = { text: "", ...values };
  for (const field of ["text", "revealer", "also"].filter((each) => each in starting)) {
    const key = field === "text" ? name : `${name} ${field}`;
    const box = $("ask").querySelector(`[name=${field}]`);
    box.oninput = () => drafts.change((state) => (state[key] = box.value), key);
    starting[field] = drafts.state[key] || starting[field];
  }
  return ask(title, starting, placeholder);
}
