// Work that this browser holds and the shelf does not. Importing this takes it in.
//
// Formats 1 and 2 were kept in localStorage. A guest's work joins a library only if its user asks.

import { attempt, counted, keptKeys } from "/play/dom.js";
import { safely, say } from "../shared/messages.js";
import { digest, isItem, ofSaved } from "./items.js";
import { isListed } from "./kinds.js";
import { adoptLists, listsOf } from "./lists.js";
import { BrowserShelf } from "./shelves/browser.js";
import { shelf } from "./shelves/index.js";
import * as store from "./store.js";
import { FORMAT, itemsOfVersion1 } from "./version1.js";

const TAKEN = "clew-migrated"; // a digest of the work of format 1, if that has become format 2
const ONLY_LIST = "words"; // format 1 kept just one list, under this key
const PREFIX = "clew-item:"; // of each item of format 2

const textAt = (key) => attempt(() => localStorage.getItem(key));
const valueAt = (key) => attempt(() => JSON.parse(textAt(key)));

/** Each entry of earlier work: its `key`, its `items`, and whether it `isWhole`. */
function earlierWork() {
  const entries = keptKeys(PREFIX).map((key) => {
    const item = ofSaved(valueAt(key));
    return { key, items: item ? [item] : [], isWhole: Boolean(item) };
  });
  if (textAt(FORMAT) && textAt(TAKEN) !== digest(textAt(FORMAT))) {
    const saved = valueAt(FORMAT);
    const isVersion1 = saved?.format === FORMAT && saved.version === 1;
    entries.push({ key: FORMAT, items: [], ...(isVersion1 && itemsOfVersion1(saved)) });
  }
  return entries;
}

/** The lists go first, so that the shelf never has an item without its list. */
async function takeIn(items, lists = []) {
  await adoptLists([...listsOf(items), ...lists]);
  await store.adopt(items);
}

/** The original stays in the browser until the usual library has it, since any other may be a trial. */
async function takeInEarlierWork() {
  const entries = earlierWork();
  const news = entries.flatMap((entry) => entry.items).filter((item) => !store.has(item));
  if (news.length) await takeIn(news, textAt(FORMAT) ? [ONLY_LIST] : []);
  const whole = entries.filter((entry) => entry.isWhole);
  if (shelf.isUsual && store.isAllShelved()) {
    for (const { key } of whole) localStorage.removeItem(key);
  }
  if (whole.length < entries.length) {
    const sentence = "Some of your earlier work is damaged. It is left in the browser as it is.";
    say("damage", sentence, "warning");
  }
}

async function offerGuestsWork() {
  const { items } = await new BrowserShelf().changes();
  const news = items.filter((item) => isItem(item) && !item.isRemoved && !store.has(item));
  const count = news.filter((item) => isListed(item) && !item.isDeleted).length;
  if (!count) return;
  say("guest", `This browser has ${counted(count, "item")} from a visit as a guest.`, "news", {
    "Add to my library": async () => {
      await takeIn(news);
      say("notes", `Added ${counted(count, "item")} to the library.`);
    },
  });
}

await safely(takeInEarlierWork)();
if (shelf.isOnDisk) offerGuestsWork().catch(() => {}); // with storage off, there is none
