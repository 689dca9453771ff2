// Buttons, file pickers, dialogs and downloads.

import { $, el, showValue } from "/play/dom.js";
import { safely, unsay } from "./messages.js";

export function onClick(id, action) {
  $(id).onclick = safely((event) => {
    unsay("work");
    return action(event);
  });
}

export function onFile(id, action) {
  $(id).onchange = safely(async ({ target }) => {
    const [file] = target.files;
    unsay("work");
    try {
      if (file) await action(file);
    } finally {
      target.value = "";
    }
  });
}

/** A list of things to start from. It goes back to its heading, so that one can be chosen twice. */
export function onPreset(id, action) {
  $(id).onchange = safely(({ target }) => {
    const name = target.value;
    target.value = "";
    target.blur();
    if (name) return action(name);
  });
}

/** Resolves to the value of the button that closed the dialog. */
export function shown(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/**
 * Ask for those of the dialog's fields that `values` names, starting from those values. A number may
 * be left empty unless it is `required`.
 * Resolves to what was entered, with `isAgreed` false if it was cancelled.
 */
export async function ask(title, values, placeholder = "", required = []) {
  const fields = [...$("ask").querySelectorAll("[name]")];
  $("ask-title").textContent = title;
  for (const field of fields) {
    field.disabled = !(field.name in values);
    (field.closest("label") ?? field).hidden = field.disabled;
    if (["text", "line"].includes(field.name)) field.placeholder = placeholder;
    if (field.type === "number") field.required = required.includes(field.name);
    if (field.type === "checkbox") field.checked = Boolean(values[field.name]);
    else showValue(field, values[field.name] ?? "");
  }
  const isAgreed = Boolean(await shown($("ask")));
  const entered = fields
    .filter((field) => !field.disabled)
    .map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]);
  return { isAgreed, ...Object.fromEntries(entered) };
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
