// The whole library as a file. Opening one adds to the library, and replaces nothing in it.

import { blobOf, checkSize, encoded } from "../shared/api.js";
import { attempt, counted } from "/play/dom.js";
import { say } from "../shared/messages.js";
import { download } from "../shared/page.js";
import { withStepTo } from "./history.js";
import { asSaved, digest, FILE_VERSION, newId, ofSaved } from "./items.js";
import { isListed, KINDS, nameOf } from "./kinds.js";
import * as lists from "./lists.js";
import { fingerprintOf, isSame } from "./patches.js";
import { isText, mapOf } from "./shapes.js";
import * as store from "./store.js";
import { FORMAT, itemsOfVersion1 } from "./version1.js";

const MAX_FILE = 300e6;

export async function downloadWork() {
  const items = store.all().filter((item) => !item.isSample);
  const saved = { format: FORMAT, version: FILE_VERSION, items: items.map(asSaved), lists: {} };
  for (const key of lists.listsOf(items)) {
    const bytes = await lists.contentOf(key).catch(() => null);
    if (bytes) saved.lists[key] = await encoded(new Blob([bytes]));
    else say("notes", "A word list could not be read, so the file lacks it.", "warning");
  }
  download("clew-work.json", new Blob([JSON.stringify(saved)], { type: "application/json" }));
}

/** A file's items, and its lists as blobs; or undefined if any part of it is damaged. */
function contentOf(saved) {
  if (saved.format !== FORMAT) return undefined;
  if (saved.version === 1) {
    const { items, isWhole } = itemsOfVersion1(saved);
    const blobs = saved.wordList ? [blobOf(saved.wordList)] : [];
    return isWhole ? { items, blobs } : undefined;
  }
  if (saved.version !== FILE_VERSION || !mapOf(isText)(saved.lists)) return undefined;
  const items = saved.items.map(ofSaved);
  const blobs = Object.values(saved.lists).map((text) => blobOf(text));
  return items.every(Boolean) ? { items, blobs } : undefined;
}

/** An item remembers in `origins` each time that a file had it, so that it comes in only once. */
const originOf = (item) => `${item.id}:${digest(JSON.stringify(item.state))}`;

/** The library's item that is this one of a file, or that began as it. */
function counterpartOf(item) {
  const origin = originOf(item);
  const isCounterpart = (candidate) =>
    candidate.origins?.includes(origin) ||
    (candidate.id === item.id && isSame(candidate.state, item.state));
  return store.all().find(isCounterpart);
}

/** The id that an item of a file has in the library, or will have. */
function idFor(item) {
  const isTaken = KINDS[item.kind].label && store.latest(item.id);
  return counterpartOf(item)?.id ?? (isTaken ? digest(originOf(item)) : item.id);
}

/** A book names the puzzles that came with it, whatever `ids` those now have. */
function stateFor({ kind, state }, ids) {
  if (kind !== "book") return state;
  const book = structuredClone(state);
  for (const section of book.sections) {
    section.items = section.items.map((id) => ids.get(id) ?? id);
    for (const change of Object.values(section.changes ?? {})) {
      if (ids.has(change.item)) change.item = ids.get(change.item);
    }
  }
  return book;
}

function addListed(item, id, ids) {
  const naming = id !== item.id && { name: `${nameOf(item)} (from a file)`, isNamed: true };
  store.add({ ...item, id, state: stateFor(item, ids), origins: [originOf(item)], ...naming });
}

/** Have an item remember an origin, and bring it back if it was deleted. Gives whether it was. */
function meetAgain(counterpart, item) {
  const isRestored = counterpart.isDeleted && !item.isDeleted;
  const origins = [...new Set([...(counterpart.origins ?? []), originOf(item)])];
  if (isRestored) store.update(counterpart.id, () => ({ origins, isDeleted: false }));
  else if (origins.length !== counterpart.origins?.length)
    store.update(counterpart.id, () => ({ origins }));
  return isRestored;
}

/** Take in an item, unless the library has it already. Gives whether the list gained one. */
function takeIn(item, ids) {
  const counterpart = counterpartOf(item);
  if (counterpart) return meetAgain(counterpart, item);
  if (!KINDS[item.kind].label) {
    // A form has one item, so what it held becomes a step to undo.
    const form = store.latest(item.kind);
    const origins = [...(form?.origins ?? []), originOf(item)];
    store.add({ ...item, id: item.kind, origins, ...(form && withStepTo(form, item.state)) });
    return false;
  }
  addListed(item, ids.get(item.id), ids);
  return true;
}

/** What has been changed since it came from this file is brought back only if the user asks. */
async function takeAll(items) {
  const ids = new Map(items.map((item) => [item.id, idFor(item)]));
  const added = items.filter((item) => takeIn(item, ids)).length;
  const held = new Set(store.all().map((item) => fingerprintOf(item.state)));
  const isHeld = (item) => held.has(fingerprintOf(stateFor(item, ids)));
  const changed = items.filter((item) => isListed(item) && !item.isDeleted && !isHeld(item));
  await store.sync();
  const news = added
    ? `Added ${counted(added, "item")} to the library.`
    : "The library has all of that already.";
  if (!changed.length) return say("notes", news);
  const addAgain = () => changed.forEach((item) => addListed(item, newId(), ids));
  say("notes", `${news} You have changed ${counted(changed.length, "item")} of it since.`, "news", {
    "Add as the file has it": addAgain,
  });
}

export async function openWork(file) {
  checkSize(file, MAX_FILE);
  const text = await file.text();
  const saved = attempt(() => JSON.parse(text));
  if (saved?.format === FORMAT && saved.version > FILE_VERSION) {
    throw new Error(`${file.name} was saved by a newer Clew.`);
  }
  const content = attempt(() => contentOf(saved));
  if (!content)
    throw new Error(`${file.name} is not workbench work, or it is damaged. Nothing was changed.`);
  for (const blob of content.blobs) await lists.add(await blob.arrayBuffer());
  await takeAll(content.items);
}
