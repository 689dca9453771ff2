// The library's items, kept in step with the shelf and with other tabs.
//
// A change is made here at once, and waits in the outbox until the shelf is seen to have it. A version
// from anywhere else is merged with this tab's, so none ever replaces work that it does not have.

import { safely } from "../shared/messages.js";
import { isItem, newId, removed, withItsSteps, withNewSteps } from "./items.js";
import * as outbox from "./outbox.js";
import { shelf } from "./shelves/index.js";
import { reportDamage, reportRival, reportSaving, reportWorkAt } from "./trouble.js";
import { afterWriteBy, covers, joined, merged } from "./versions.js";

const POLL = 2000; // milliseconds between looks at the shelf, for the changes of other browsers
const TAB = newId();

const items = new Map(); // the latest version of each that this tab knows, removed ones too
const shelved = new Map(); // each as the shelf last had it
const atRisk = new Set(); // the ids of those that the outbox had no room for
const listeners = [];
let isLoaded = false;

const isLive = (item) => item && !item.isRemoved;
const isShelved = (item) => shelved.has(item.id) && covers(shelved.get(item.id), item);
const unsent = () => [...items.values()].filter((item) => !isShelved(item));
const forSending = (item) => withNewSteps(item, shelved.get(item.id));

/** The newest first. */
export const all = () =>
  [...items.values()].filter(isLive).sort((one, other) => other.changed - one.changed);
export const get = (id) => (isLive(items.get(id)) ? items.get(id) : undefined);
export const subscribe = (listener) => listeners.push(listener);
const announce = () => listeners.forEach((listener) => listener());

/** Whether the library has every change of this version, though it may have moved on since. */
export const has = (item) => items.has(item.id) && covers(items.get(item.id), item);
export const isAllShelved = () => unsent().length === 0;

function isSound(item) {
  if (isItem(item)) return true;
  reportDamage(item);
  return false;
}

/** Merge a version from elsewhere with this tab's. Gives whether that was news. */
function receive(theirs) {
  const ours = items.get(theirs.id);
  const { kept, copy } = ours ? merged(ours, theirs) : { kept: theirs };
  items.set(kept.id, kept);
  if (copy && receive(copy)) reportRival(copy);
  if (!ours && theirs.isRival && isLoaded) reportRival(theirs); // another browser has merged them
  return !ours || !covers(ours, theirs);
}

function hold(item) {
  if (outbox.put(forSending(item))) atRisk.delete(item.id);
  else atRisk.add(item.id);
}

function follow(id) {
  const held = outbox.get(id);
  return held !== undefined && isSound(held) && receive(held);
}

/** Have the outbox hold all that the shelf lacks, even if the browser's storage has been cleared. */
function holdUnsent() {
  const news = outbox.ids().filter(follow);
  for (const item of unsent()) {
    const held = outbox.get(item.id);
    if (!isItem(held) || !covers(held, item)) hold(item);
  }
  return news.length > 0;
}

function dropShelved() {
  for (const id of outbox.ids()) {
    const held = outbox.get(id);
    if (isItem(held) && isShelved(held)) outbox.remove(id);
  }
  for (const id of atRisk) {
    if (isShelved(items.get(id))) atRisk.delete(id);
  }
}

async function takeChanges() {
  const changes = await shelf.changes();
  if (changes.isWhole) shelved.clear();
  const sound = changes.items.filter(isSound);
  for (const item of sound) shelved.set(item.id, withItsSteps(item, shelved.get(item.id)?.steps));
  if (sound.filter((item) => receive(shelved.get(item.id))).length) announce();
}

/** Send what the shelf lacks, and take what it has. Gives the first error, if there was one. */
async function sendAndTake() {
  let refusal = null;
  try {
    for (const item of unsent()) {
      await shelf.put(forSending(item)).catch((error) => {
        if (error.topic === "server") throw error;
        refusal ??= error; // which must not hold up the other items
      });
    }
    await takeChanges();
    dropShelved();
    return refusal;
  } catch (error) {
    return error;
  }
}

async function exchange() {
  const error = await sendAndTake();
  if (holdUnsent()) announce();
  outbox.signal(Boolean(error) && !isAllShelved());
  reportSaving(error, atRisk.size > 0);
}

let exchanges = Promise.resolve();
let isQueued = false;

/** Resolves once an exchange has been tried that began after this call. One runs at a time. */
export function sync() {
  if (!isQueued) {
    isQueued = true;
    exchanges = exchanges.then(() => {
      isQueued = false;
      return safely(exchange)();
    });
  }
  return exchanges;
}

/** Store an item as the next version of any that has its id. */
function write(item) {
  const writers = joined(item, items.get(item.id) ?? item);
  const written = withItsSteps({ ...item, writers: afterWriteBy(TAB, { writers }) });
  items.set(item.id, written);
  hold(written);
  sync();
}

/** The item as it is now in any tab. */
export function latest(id) {
  follow(id);
  return get(id);
}

export function add(item) {
  write(item);
  announce();
  return item.id;
}

/** Take in versions that were kept elsewhere, as if other tabs had made them. */
export function adopt(found) {
  found.forEach(receive);
  announce();
  return sync();
}

/** Change an item's fields to those that `change(item)` gives, unless it gives none. */
export function update(id, change) {
  const item = latest(id);
  const fields = item && change(item);
  if (fields) write({ ...item, ...fields });
  announce();
}

export function removeForGood(id) {
  const item = latest(id);
  if (item) add(removed(item));
}

outbox.onChange((item) => {
  if (item !== undefined && isSound(item) && receive(item)) announce();
  sync();
});
for (const event of ["pageshow", "focus", "visibilitychange"]) addEventListener(event, sync);
setInterval(() => {
  if (!document.hidden || !isAllShelved()) sync();
}, POLL);
addEventListener("beforeunload", (event) => {
  if (atRisk.size) event.preventDefault();
});
await sync();
isLoaded = true;
outbox.otherPortsWaiting().forEach(reportWorkAt);
if (!isAllShelved()) sync(); // the outbox held something from before
