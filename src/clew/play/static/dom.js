// Making elements. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {PropertiesOf<Tag>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The names of the flags that are set, as a class list. */
export function classes(flags) {
  const names = Object.keys(flags).filter((name) => flags[name]);
  return names.join(" ");
}

/**
 * Each arrow key's step, down and then right.
 * @type {Record<string, [down: number, right: number]>}
 */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export const range = (count) => [...Array(count).keys()];

/** Some squares, each as `row,col`. */
export const placeSet = (places = []) => new Set(places.map(([row, col]) => `${row},${col}`));

/** `1 word`, `2 words`. */
export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** Show a value in a field. One that has it already is left alone, so that its caret stays. */
export function showValue(field, value) {
  if (field.type === "checkbox") field.checked = value;
  else if (field.value !== `${value}`) field.value = value;
}

/** The nodes for a text: a string, or runs that each have the tags of their styles. */
export function styled(runs) {
  if (typeof runs === "string") return [runs];
  return runs.map(([text, tags]) => tags.reduce((inner, tag) => el(tag, {}, inner), text));
}

/** Use one of the browser's stores, which it may deny or find full. Gives undefined if so. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Put a text in localStorage. Gives whether the browser took it. */
export function tryToKeep(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** The keys in localStorage that start in some way. */
export function keptKeys(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix));
}

/** A shortcut's letter. On a keyboard of another alphabet, it is the Latin one in that key's place. */
export function letterOf({ key = "", code = "" }) {
  const isForeign = /^\p{L}$/u.test(key) && !/^\p{Script=Latin}$/u.test(key);
  return (isForeign ? code.replace(/^Key/, "") : key).toLowerCase();
}

/** Make a `details` a menu, which closes after a choice, on Escape, and at a press anywhere else. */
export function bindMenu(details, root = document) {
  const close = () => (details.open = false);
  details.addEventListener("click", ({ target }) => {
    if (target.closest("button, [type=file]")) close();
  });
  details.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    close();
    details.querySelector("summary").focus();
  });
  root.addEventListener("pointerdown", ({ target }) => {
    if (!details.contains(target)) close();
  });
}
