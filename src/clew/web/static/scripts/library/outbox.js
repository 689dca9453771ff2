// Changes on their way to the shelf. The browser holds each from the moment that it is made, so a
// reload or a server that is down loses none, and other tabs see it at once.

import { attempt, keptKeys, tryToKeep } from "/play/dom.js";
import { shelf } from "./shelves/index.js";

const PREFIX = `clew-unsent:${shelf.id}:`;
const COOKIE = `clew-unsent-${shelf.id}-`; // and then the port
const A_YEAR = 365 * 24 * 60 * 60;

/** Gives whether the browser had room for it. */
export const put = (item) => tryToKeep(PREFIX + item.id, JSON.stringify(item));

export const remove = (id) => attempt(() => localStorage.removeItem(PREFIX + id));

const parsed = (text) => (text ? (attempt(() => JSON.parse(text)) ?? {}) : undefined);

/** What is held for an item, which may be damaged; or undefined. */
export const get = (id) => parsed(attempt(() => localStorage.getItem(PREFIX + id)));

export const ids = () => keptKeys(PREFIX).map((key) => key.slice(PREFIX.length));

/** `listener(item)` is called when another tab puts an item here; or with none, on taking one out. */
export function onChange(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === null || key.startsWith(PREFIX)) listener(parsed(newValue));
  });
}

/** Each port has its own storage, but all share cookies. So a cookie tells others that work waits. */
export function signal(isWaiting) {
  const age = isWaiting ? A_YEAR : 0;
  attempt(() => (document.cookie = `${COOKIE}${location.port}=1; max-age=${age}; samesite=strict`));
}

export function otherPortsWaiting() {
  const cookies = attempt(() => document.cookie) ?? "";
  const ports = [...cookies.matchAll(new RegExp(`${COOKIE}(\\d+)=`, "g"))].map(([, port]) => port);
  return ports.filter((port) => port !== location.port);
}
