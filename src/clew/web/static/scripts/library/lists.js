// The user's word lists. The shelf keeps each under its key, which is the digest that the server gives.

import { call, post } from "../shared/api.js";
import { BrowserShelf } from "./shelves/browser.js";
import { shelf } from "./shelves/index.js";

export const MAX_LIST = 32e6;

/** Send a list to the server, for its jobs to use. Gives its key. */
export async function upload(bytes, signal) {
  const { list } = await post("words", bytes, "application/octet-stream", signal);
  return list;
}

export const keep = (key, bytes) => shelf.keepList(key, bytes);
export const add = async (bytes) => keep(await upload(bytes), bytes);
export const contentOf = (key) => shelf.list(key);

/** The keys of the lists that some items use now, or would after Undo or Redo. */
export function listsOf(items) {
  const crosswords = items.filter((item) => item.kind === "crossword");
  const texts = crosswords.map((item) => JSON.stringify([item.state.list, item.steps]));
  return new Set(texts.flatMap((text) => text.match(/(?<=")[0-9a-f]{64}(?=")/g) ?? []));
}

/** Put on the shelf the lists that the browser holds under these keys. */
export async function adoptLists(keys) {
  const browser = new BrowserShelf();
  for (const key of keys) {
    const bytes = await browser.list(key);
    if (bytes) await add(bytes);
  }
}

/** Call a job that takes a `word_list`. After a restart the server lacks it, so it is sent again. */
export async function callWithList(job, fields, signal) {
  try {
    return await call(job, fields, signal);
  } catch (error) {
    const bytes = error.missing && (await contentOf(fields.word_list));
    if (!bytes) throw error;
    await upload(bytes, signal);
    return call(job, fields, signal);
  }
}
