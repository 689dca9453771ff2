// The header's bar, with the open item's name and history; and the list of the whole library.

import { $, el, showValue } from "/play/dom.js";
import { say, unsay } from "../shared/messages.js";
import { onClick, onFile, shown } from "../shared/page.js";
import { downloadWork, openWork } from "./files.js";
import { firstStateOf } from "./history.js";
import { itemOf } from "./items.js";
import { isListed, KINDS, nameOf } from "./kinds.js";
import { shelf } from "./shelves/index.js";
import * as store from "./store.js";
import { show } from "./work.js";

/** @type {() => import("./work.js").Work} */
let currentWork;

export function showBar() {
  const { item } = currentWork();
  $("item-bar").hidden = false;
  $("item-name").hidden = !KINDS[item.kind].label;
  if (document.activeElement !== $("item-name")) showValue($("item-name"), nameOf(item));
  $("undo").disabled = !item.past.length;
  $("redo").disabled = !item.future.length;
  if ($("library").open) showLibrary();
}

const setDeleted = (item, isDeleted) => store.update(item.id, () => ({ isDeleted }));

function button(item, verb, onclick) {
  return el("button", { ariaLabel: `${verb} ${nameOf(item)}`, onclick }, verb);
}

function description(item) {
  const when = new Date(item.changed).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [el("b", {}, nameOf(item)), el("small", {}, `${KINDS[item.kind].label} · ${when}`)];
}

function liveRow(item) {
  const open = () => {
    $("library").close();
    unsay("notes");
    show(item.id);
  };
  const addCopy = (state, remark) =>
    store.add(
      itemOf({ kind: item.kind, state, name: `${nameOf(item)} (${remark})`, isNamed: true }),
    );
  const copy = button(item, "Copy", () => addCopy(item.state, "copy"));
  const original = button(item, "Original", () => {
    const state = firstStateOf(item);
    if (state) addCopy(state, "original");
    else say("notes", "Its history is damaged, so its first state cannot be had.", "error");
  });
  original.title = "A copy of it as it was first made or opened";
  original.disabled = !item.past.length;
  const remove = () => {
    setDeleted(item, true);
    say("deleted", `Deleted “${nameOf(item)}”.`, "news", {
      "Bring it back": () => setDeleted(item, false),
    });
  };
  const ariaCurrent = item.id === currentWork().item.id ? "true" : null;
  const opener = el(
    "button",
    { className: "opener", ariaCurrent, onclick: open },
    ...description(item),
  );
  return el("li", {}, opener, original, copy, button(item, "Delete", remove));
}

function deletedRow(item) {
  const restore = () => {
    unsay("deleted");
    setDeleted(item, false);
  };
  return el(
    "li",
    {},
    el("span", { className: "opener" }, ...description(item)),
    button(item, "Restore", restore),
  );
}

const listed = () => store.all().filter(isListed);
const deleted = () => listed().filter((item) => item.isDeleted);

/** The list is built anew, so the focus goes back to the button of the same name, or to Close. */
function showLibrary() {
  const { ariaLabel } = document.activeElement;
  const live = listed().filter((item) => !item.isDeleted);
  const nothing = el(
    "li",
    { className: "help" },
    "Whatever you start, open or change is kept here.",
  );
  $("library-items").replaceChildren(...(live.length ? live.map(liveRow) : [nothing]));
  $("library-deleted").replaceChildren(...deleted().map(deletedRow));
  $("library-bin").hidden = !deleted().length;
  if (!$("library").open || $("library").contains(document.activeElement)) return;
  const buttons = [...$("library").querySelectorAll("button")];
  const namesake = buttons.find((candidate) => candidate.ariaLabel === ariaLabel);
  (namesake ?? $("library-close")).focus();
}

/** A dialog covers the page, so the messages move into it for as long as it is open. */
async function openLibrary() {
  const home = $("messages").parentElement;
  showLibrary();
  $("library").append($("messages"));
  await shown($("library"));
  home.append($("messages"));
  unsay("deleted");
}

function showWhereItIsKept() {
  $("library-guest").hidden = shelf.isOnDisk;
  $("library-show").classList.toggle("of-guest", !shelf.isOnDisk);
  if (shelf.isOnDisk) $("library-place").textContent = `It is kept in ${shelf.folder}`;
}

export function bindBar(work) {
  currentWork = work;
  showWhereItIsKept();
  store.subscribe(showBar);
  onClick("undo", () => work().undo());
  onClick("redo", () => work().redo());
  $("item-name").oninput = ({ target }) => {
    const name = target.value.trim();
    if (name) work().update(() => ({ name, isNamed: true }));
  };
  $("item-name").onblur = showBar;
  $("item-name").onkeydown = ({ key, target }) => {
    if (key === "Enter") target.blur();
  };
  onClick("library-show", openLibrary);
  onClick("library-close", () => $("library").close());
  onClick("library-empty", () => {
    const items = deleted();
    if (!confirm(`Remove ${items.length} for good? This cannot be undone.`)) return;
    unsay("deleted");
    for (const item of items) store.removeForGood(item.id);
  });
  onClick("save-work", downloadWork);
  onFile("open-work", openWork);
}
