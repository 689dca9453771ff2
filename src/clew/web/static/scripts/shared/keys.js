// Keys reach the board and the history from anywhere on the page but a field or a dialog.

import { letterOf } from "/play/dom.js";

const FIELDS = "textarea, select, input:is(:not([type]), [type=number])";
const CONTROL_KEYS = ["Enter", " ", "Tab"];

function undoOrRedo(event, work) {
  const key = letterOf(event);
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) work.redo();
  else work.undo();
}

/** Whether a key means something to the control that has the focus. */
function isControlsOwn({ key, target }) {
  if (target.matches("input, [tabindex]") && /^(Arrow|Home|End|Page)/.test(key)) return true;
  return target !== document.body && CONTROL_KEYS.includes(key);
}

/**
 * After the mouse has pressed a control, Space must not press it again, nor an arrow change it. The
 * focus moves within the click, since a key can overtake a timer.
 */
function leaveFocusOnBoard(currentScreen) {
  let pressed = null;
  document.addEventListener("pointerup", ({ target }) => {
    const control = target.closest("button, .choice label, .tick");
    pressed = control?.closest("dialog, .player") ? null : control;
  });
  document.addEventListener("keydown", () => (pressed = null), true);
  document.addEventListener("click", () => {
    if (pressed?.contains(document.activeElement)) currentScreen().board?.focus();
  });
}

export function routeKeys(currentScreen) {
  document.addEventListener("keydown", (event) => {
    const { work, board } = currentScreen();
    const { target } = event;
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey) {
      if (!target.matches(FIELDS) || target.matches("select")) undoOrRedo(event, work);
    } else if (!target.matches(FIELDS) && !target.closest(".board") && !isControlsOwn(event)) {
      board?.takeKey(event);
    }
  });
  leaveFocusOnBoard(currentScreen);
}
