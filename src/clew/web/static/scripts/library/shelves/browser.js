// A guest's shelf, in the browser's own database. It does what web/library.py does for the owner.

import { withItsSteps } from "../items.js";
import { covers } from "../versions.js";

const ITEMS = { database: "clew-guest", store: "items" }; // each as its `serial` and its `item`
const LISTS = { database: "clew-workbench", store: "files" };

/** Do `action(store)` in one transaction. Gives the result of the request that it gives. */
function inStore({ database, store }, mode, action) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error("The browser's storage is full or switched off."));
    const opening = indexedDB.open(database, 1);
    opening.onerror = fail;
    opening.onupgradeneeded = () => {
      const made = opening.result.createObjectStore(store);
      if (store === ITEMS.store) made.createIndex("serial", "serial");
    };
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(store, mode);
      const request = action(transaction.objectStore(store));
      transaction.onabort = fail;
      transaction.oncomplete = () => resolve(request.result);
      opening.result.close();
    };
  });
}

export class BrowserShelf {
  id = "guest";
  isOnDisk = false;
  folder = null;
  isUsual = false;
  #latest = null; // the row with the highest serial so far

  /** The items after the latest that was seen. If that has gone, the storage was cleared. */
  async changes() {
    const from = IDBKeyRange.lowerBound(this.#latest?.serial ?? 0, true);
    let again;
    const rows = await inStore(ITEMS, "readonly", (items) => {
      again = items.get(this.#latest?.item.id ?? "");
      return items.index("serial").getAll(from);
    });
    if (this.#latest && (again.result?.serial ?? 0) < this.#latest.serial) {
      this.#latest = null;
      return this.changes();
    }
    const isWhole = !this.#latest;
    this.#latest = rows.at(-1) ?? this.#latest;
    return { isWhole, items: rows.map((row) => row.item) };
  }

  put(item) {
    return inStore(ITEMS, "readwrite", (items) => {
      const last = items.index("serial").openKeyCursor(null, "prev");
      const reading = items.get(item.id);
      reading.onsuccess = () => {
        const stored = reading.result?.item;
        if (stored && (covers(stored, item) || !covers(item, stored))) return;
        const serial = (last.result?.key ?? 0) + 1;
        items.put({ serial, item: withItsSteps(item, stored?.steps) }, item.id);
      };
      return reading;
    });
  }

  keepList(key, bytes) {
    return inStore(LISTS, "readwrite", (files) => files.put(bytes, key));
  }

  list(key) {
    return inStore(LISTS, "readonly", (files) => files.get(key));
  }
}
