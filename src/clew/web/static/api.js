// Calls to the server, where all the puzzle logic is.

import { say } from "./page.js";

const MAX_FILE = 5e6;
let running = 0;

export async function post(path, body, type, signal) {
  document.body.classList.toggle("busy", ++running > 0);
  let answer;
  try {
    const response = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": type },
      body,
      signal,
    });
    answer = await response.json();
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error(
      "The workbench does not answer. Start it again with clew serve; your work is kept.",
    );
  } finally {
    document.body.classList.toggle("busy", --running > 0);
  }
  if (answer.error) throw Object.assign(new Error(answer.error), answer);
  if (answer.notes?.length) say(answer.notes.join(" "));
  return answer;
}

export const call = (job, fields = {}, signal) =>
  post(job, JSON.stringify(fields), "application/json", signal);

/** For a job that is asked for again and again: one runs at a time, and only the newest is drawn. */
export function newestOnly(ask, draw) {
  let isRunning = false;
  let isStale = false;
  return async () => {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isStale) {
        isStale = false;
        const answer = await ask().catch((error) => {
          if (!isStale) throw error;
        });
        if (!isStale) draw(answer);
      }
    } finally {
      isRunning = false;
    }
  };
}

export function encoded(blob) {
  return new Promise((resolve, reject) => {
    const onload = ({ target }) => resolve(target.result.slice(target.result.lastIndexOf(",") + 1));
    Object.assign(new FileReader(), {
      onload,
      onerror: () => reject(new Error("That file cannot be read.")),
    }).readAsDataURL(blob);
  });
}

export async function fileFields(file) {
  if (file.size > MAX_FILE)
    throw new Error(`${file.name} is larger than the limit of ${MAX_FILE / 1e6} MB.`);
  return { file: file.size ? await encoded(file) : "", name: file.name };
}

export const blobOf = (text, type = "") =>
  new Blob([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], { type });
