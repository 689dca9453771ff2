// Calls to the server, where all the puzzle logic is.

import { say, unsay } from "./messages.js";

const MAX_FILE = 5e6;
const SLOW = 600; // milliseconds, after which a job is shown and may be stopped
const RETRY = 1500;
let running = 0;
let retrying = null;
let onBack = () => {};

/** What to do when the server answers again after it was away. */
export const whenBack = (action) => (onBack = action);

function awaitReturn() {
  retrying ??= setTimeout(async () => {
    const isBack = await fetch("api/status").then(
      ({ ok }) => ok,
      () => false,
    );
    retrying = null;
    if (!isBack) return awaitReturn();
    unsay("server");
    onBack();
  }, RETRY);
}

/** A request's response. If there is none, the error says so, and the server's return is awaited. */
export async function fetched(path, options) {
  try {
    const response = await fetch(`api/${path}`, options);
    const content = response.status === 204 ? null : await response.arrayBuffer(); // it may break off
    unsay("server");
    return new Response(content, response);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    awaitReturn();
    const way = `Start it again with clew serve --port ${location.port || 80}`;
    const sentence = `The workbench does not answer. ${way}. Until then, this browser keeps your work.`;
    throw Object.assign(new Error(sentence), { topic: "server" });
  }
}

export async function post(path, body, type, signal) {
  running += 1;
  document.body.classList.add("busy");
  try {
    const headers = { "Content-Type": type };
    const response = await fetched(path, { method: "POST", headers, body, signal });
    const answer = await response.json();
    if (answer.error) throw Object.assign(new Error(answer.error), answer);
    return answer;
  } finally {
    running -= 1;
    document.body.classList.toggle("busy", running > 0);
  }
}

export const call = (job, fields = {}, signal) =>
  post(job, JSON.stringify(fields), "application/json", signal);

/** Do `action(signal)`. If it is slow, the page names it, with a button to stop it. */
export async function stoppable(label, action, stopper = new AbortController()) {
  const topic = Symbol(label);
  const timer = setTimeout(
    () => say(topic, `${label}…`, "job", { Stop: () => stopper.abort() }),
    SLOW,
  );
  try {
    return await action(stopper.signal);
  } finally {
    clearTimeout(timer);
    unsay(topic);
  }
}

export function showNotes({ notes }, topic = "notes") {
  if (notes?.length) say(topic, notes.join(" "), "warning");
  else unsay(topic);
}

/** A job that the user asked for: it can be stopped, and its notes are shown under a topic. */
export async function job(label, name, fields, { caller = call, topic = "notes" } = {}) {
  const answer = await stoppable(label, (signal) => caller(name, fields, signal));
  showNotes(answer, topic);
  return answer;
}

/**
 * For a question that is asked again and again. One `ask(stopper)` runs at a time, and only the
 * newest answer is drawn. A slow one that is out of date is stopped.
 */
export function newestOnly(ask, draw) {
  let current = null;
  let isStale = false;
  return async () => {
    isStale = true;
    if (current) {
      const { stopper, began } = current;
      setTimeout(() => stopper.abort(), began + 2 * SLOW - performance.now());
      return;
    }
    try {
      while (isStale) {
        isStale = false;
        current = { stopper: new AbortController(), began: performance.now() };
        const answer = await ask(current.stopper).catch((error) => {
          if (!isStale) throw error;
        });
        if (!isStale) draw(answer);
      }
    } finally {
      current = null;
    }
  };
}

export function encoded(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const url = String(reader.result);
      resolve(url.slice(url.lastIndexOf(",") + 1));
    };
    reader.onerror = () => reject(new Error("That file cannot be read."));
    reader.readAsDataURL(blob);
  });
}

export function checkSize(file, limit) {
  if (file.size > limit)
    throw new Error(`${file.name} is larger than the limit of ${limit / 1e6} MB.`);
}

export async function fileFields(file) {
  checkSize(file, MAX_FILE);
  return { file: file.size ? await encoded(file) : "", name: file.name };
}

export const blobOf = (text, type = "") =>
  new Blob([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], { type });
