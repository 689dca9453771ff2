// Elements, messages, dialogs and downloads. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
export const range = (count) => [...Array(count).keys()];
export const placeSet = (places = []) => new Set(places.map(([row, col]) => `${row},${col}`));

let fading;
export function say(sentence, isError = false) {
  clearTimeout(fading);
  $("message").firstChild.textContent = sentence;
  $("message").className = isError ? "error" : "";
  $("message").hidden = !sentence;
  if (!isError) fading = setTimeout(() => say(""), 4000 + 60 * sentence.length);
}
$("message").lastChild.onclick = () => say("");

/** A handler whose failure becomes a sentence on the page. Being stopped is no failure. */
export const safely =
  (action) =>
  async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      if (error.name !== "AbortError") say(error.message, true);
    }
  };

export function onClick(id, action) {
  $(id).onclick = safely((event) => (say(""), action(event)));
}

export function onFile(id, action) {
  $(id).onchange = safely(async ({ target }) => {
    const [file] = target.files;
    say("");
    try {
      if (file) await action(file);
    } finally {
      target.value = "";
    }
  });
}

/** Resolves to the value of the button that closed the dialog. */
export function shown(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

export async function askText(title, placeholder, value) {
  $("ask-title").textContent = title;
  const area = Object.assign($("ask").querySelector("textarea"), { placeholder, value });
  return (await shown($("ask"))) ? area.value : null;
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
