// The item of one kind that is open in this tab: changing it, undoing that, and starting another.

import { attempt } from "/play/dom.js";
import { say, unsay } from "../shared/messages.js";
import "./migration.js";
import { redone, undone, withStepTo } from "./history.js";
import { itemOf } from "./items.js";
import { KINDS, nameOf } from "./kinds.js";
import { isSame } from "./patches.js";
import * as store from "./store.js";

const LONGEST_PAUSE = 4000; // milliseconds within one run of typing
const works = {};
let fieldsLeft = 0; // leaving a field ends a run of typing too
document.addEventListener("focusout", ({ target }) => {
  if (target.matches("input, textarea")) fieldsLeft += 1;
});

/** Open an item of any kind, and go to its screen. */
export function show(id) {
  const { kind } = store.get(id);
  works[kind].open(id);
  location.hash = KINDS[kind].view;
}

/** Add the puzzle in a file to the library, as its own screen would read it. Gives its id. */
export async function addFile(kind, file, name) {
  const { state } = await works[kind].read(file);
  return store.add(itemOf({ kind, name: freeName(name), state }));
}

/** A name that no item has: `Maze`, or else `Maze 2` and so on. */
function freeName(name) {
  const taken = new Set(
    store
      .all()
      .filter((item) => !item.isSample)
      .map(nameOf),
  );
  let number = 1;
  let free = name;
  while (taken.has(free)) free = `${name} ${++number}`;
  return free;
}

export class Work {
  /** @type {(file: File) => Promise<{ name: string, state: object }>} set by a kind that has files */
  read;
  #id;
  #seen = null; // the item as the listeners last saw it
  #listeners = [];
  #run = null; // the latest run of typing, and the state that it left

  /** `sample` is the `name` and `state` to begin with. A kind that is a form has just one item. */
  constructor(kind, sample) {
    this.kind = kind;
    this.sample = sample;
    this.isListed = Boolean(KINDS[kind].label);
    works[kind] = this;
    const key = `clew-open:${kind}`;
    this.#id = attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
    this.#seen = this.item;
    store.subscribe(() => this.#tell());
  }

  /** If the open item has gone, the newest of its kind takes its place, or else the sample. */
  get item() {
    const isUsable = (item) => item?.kind === this.kind && !item.isDeleted;
    if (!this.isListed) return store.get(this.kind) ?? this.#unstored(this.kind);
    if (isUsable(store.get(this.#id))) return store.get(this.#id);
    const newest = store.all().find((item) => isUsable(item) && !item.isSample);
    if (newest && this.#id !== this.draft?.id) this.#remember(newest.id);
    else this.#id = this.#unstored().id;
    return store.get(this.#id) ?? this.draft;
  }

  get state() {
    return this.item.state;
  }

  /** The sample, which is stored only once it is changed. */
  #unstored(id) {
    if (!this.draft || store.get(this.draft.id)) {
      this.draft = itemOf({
        kind: this.kind,
        ...this.sample,
        isSample: true,
        ...(id && { id }),
      });
    }
    return this.draft;
  }

  #remember(id) {
    this.#id = id;
    attempt(() => sessionStorage.setItem(`clew-open:${this.kind}`, id));
    attempt(() => localStorage.setItem(`clew-open:${this.kind}`, id));
  }

  /** `listener(isAnother)` is called when the state changes, here or in another tab. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  #tell() {
    const [before, now] = [this.#seen, this.item];
    this.#seen = now;
    const isAnother = before.id !== now.id;
    if (!isAnother && (before === now || isSame(before.state, now.state))) return;
    unsay("work");
    for (const listener of this.#listeners) listener(isAnother);
  }

  open(id) {
    this.#remember(id);
    store.update(id, () => null);
  }

  /** Change some fields of the item itself. It is no longer a sample. */
  update(change) {
    const { item } = this;
    if (!store.latest(item.id)) store.add(item);
    if (this.isListed) this.#remember(item.id);
    store.update(item.id, (stored) => {
      const fields = change(stored);
      const name = stored.isSample ? freeName(stored.name) : stored.name;
      return fields && { name, isSample: false, changed: Date.now(), ...fields };
    });
  }

  #continues(run, state) {
    const last = this.#run;
    if (!run || last?.name !== run || last.state !== state) return false;
    return last.fieldsLeft === fieldsLeft && Date.now() - last.time < LONGEST_PAUSE;
  }

  /** Have `edit` alter a copy of the state. Edits with the same `run`, as of typing, undo as one. */
  change(edit, run = null) {
    this.update((item) => {
      const state = structuredClone(item.state);
      edit(state);
      if (isSame(item.state, state)) return null;
      const start = this.#continues(run, item.state) ? { ...item, ...undone(item) } : item;
      const fields = withStepTo(start, state);
      const isStep = fields.past !== start.past; // it is none if the typing has undone itself
      this.#run = isStep ? { name: run, state, fieldsLeft, time: Date.now() } : null;
      return fields;
    });
  }

  /** Change what is only a way of looking at it, which is no step to undo. */
  adjust(fields) {
    if (!store.latest(this.item.id)) store.add(this.item);
    store.update(this.item.id, ({ state }) => ({ state: { ...state, ...fields } }));
  }

  undo() {
    if (this.item.past.length) this.update(undone);
  }

  redo() {
    if (this.item.future.length) this.update(redone);
  }

  #add(name, state) {
    return store.add(itemOf({ kind: this.kind, name: freeName(name), state }));
  }

  /** Open a new item. What was open stays in the library. */
  start(name, state) {
    unsay("notes");
    this.open(this.#add(name, state));
  }

  /** Open a preset, which joins the library only if it is changed. */
  startSample(name, state) {
    unsay("notes");
    const isIt = (item) => item.isSample && item.kind === this.kind && item.name === name;
    const item = store.all().find(isIt) ?? itemOf({ kind: this.kind, name, isSample: true });
    this.open(store.add({ ...item, state }));
  }

  /** Gives a test of whether the same item is still open, with the same `part` of its state. */
  watch(part = (state) => state) {
    const summary = () => JSON.stringify([this.item.id, part(this.state)]);
    const before = summary();
    return () => {
      store.latest(this.item.id);
      return summary() === before;
    };
  }

  /**
   * Start the item whose `name` and `state` a slow job gives. If the user has worked on meanwhile,
   * it only joins the library. It may bring `news`, or a `warning`, which lasts until it is changed.
   */
  async startWhen(making) {
    const isUnchanged = this.watch();
    unsay("notes");
    const { name, state, warning, news } = await making;
    const isWanted = isUnchanged();
    const id = this.#add(name, state);
    if (isWanted) this.open(id);
    else
      say(id, `“${nameOf(store.get(id))}” is ready in the library.`, "news", {
        Open: () => show(id),
      });
    if (isWanted && warning) say("work", warning, "warning");
    else if (isWanted && news) say("work", news);
  }
}
