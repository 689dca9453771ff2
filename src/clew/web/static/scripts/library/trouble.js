// What the user is told when the library cannot simply be kept. Each thing is said once.

import { say, unsay } from "../shared/messages.js";
import { VERSION } from "./items.js";

const damaged = new Set(); // the ids of the items that have been reported
let latest = ""; // what was last said of saving

export function reportDamage(item) {
  if (damaged.has(item?.id)) return;
  damaged.add(item?.id);
  const cause = item?.version > VERSION ? "was saved by a newer Clew" : "is damaged";
  say("damage", `An item of the library ${cause}. It is left as it is.`, "warning");
}

export function reportRival({ name }) {
  const where = `The later version is kept, and the earlier is in the library as “${name}”.`;
  say("rival", `An item was changed in two places at once. ${where}`, "warning");
}

export function reportWorkAt(port) {
  const news = "Some work was done while the workbench was stopped, and waits in this browser.";
  const way = `Run clew serve --port ${port} once, and it joins the library.`;
  say(`port ${port}`, `${news} ${way}`, "warning");
}

function sentenceFor(error, isAtRisk) {
  const cause = error.isShutOut
    ? "The workbench at this address now has another library, or a new token."
    : error.message;
  if (isAtRisk) {
    const risk =
      "Your latest changes are not kept, as the browser's storage is full or switched off.";
    return `${cause} ${risk} In the library, download your work.`;
  }
  if (error.topic === "server") return cause;
  return `${cause} Your changes wait in this browser until they can be saved.`;
}

/** `error` is why saving failed, or null. Work `isAtRisk` if the browser does not hold it either. */
export function reportSaving(error, isAtRisk) {
  const sentence = error ? sentenceFor(error, isAtRisk) : "";
  if (sentence === latest) return;
  latest = sentence;
  unsay("storage");
  if (error) say(sentence === error.message ? error.topic : "storage", sentence, "error");
}
