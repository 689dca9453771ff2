// The shelf on which this page's work is kept: the disk for the owner, and the browser for a guest.
//
// A shelf has an `id`. `changes()` gives the `items` that are new since it was last called, and
// whether that `isWhole` of them. `put(item)` stores one, unless that would lose a change that is
// stored. `keepList(key, bytes)` and `list(key)` hold the word lists.

import { say, unsay } from "../../shared/messages.js";
import { BrowserShelf } from "./browser.js";
import { openDisk } from "./disk.js";

const RETRY = 1500; // milliseconds

/** Until the server has answered, nobody can tell whose work this page should show. */
async function openShelf() {
  for (;;) {
    try {
      const disk = await openDisk();
      unsay("storage");
      return disk ?? new BrowserShelf();
    } catch (error) {
      say("storage", error.message, "error");
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

export const shelf = await openShelf();
