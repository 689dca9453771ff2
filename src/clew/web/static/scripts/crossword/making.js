// Making a whole puzzle, as the user steers it. It becomes a new item.

import { askWithDraft } from "../library/drafts.js";
import { isListed } from "../library/kinds.js";
import * as store from "../library/store.js";
import { job } from "../shared/api.js";
import { placeSet } from "/play/dom.js";
import { onClick } from "../shared/page.js";
import { callWithWords, puzzleWithout, voiceOf, withSameWords, work } from "./desk.js";
import { keyOf, letterAt, wordIn } from "./editing.js";
import { formOf } from "./forms.js";
import { ideaFields, offerIdeas } from "./ideas.js";
import { slotsOf } from "./renumbering.js";

const TITLE = "Theme words in order, one a line, with or without clues; or none";
const EXAMPLE = "comet: A dirty snowball\ntoma(to t)art: Brackets circle squares";
const NAMES = { arrowword: "Arrowword", codeword: "Codeword", "fill-in": "Fill-in" };
// As last asked for.
let settings = {
  size: "",
  style: "any",
  level: "easy",
  region: "",
  form: "",
  language: "en",
  anyOrder: false,
  avoids: false,
};

/** The library's crosswords, but for the open one if the new one is to be built on it. */
function earlierPuzzles(buildsOn) {
  const items = store.all().filter((item) => item.kind === "crossword" && isListed(item));
  return items
    .filter(({ id }) => !buildsOn || id !== work.item.id)
    .map(({ state }) => state.puzzle);
}

/** The squares that the filler chose: those with a letter that is not the theme's or the user's. */
function foundIn({ rows }, theme, start) {
  const themed = placeSet(theme);
  const isFound = (cell) =>
    letterAt(rows, cell) !== "#" &&
    !themed.has(`${cell}`) &&
    (!start || letterAt(start.rows, cell) === ".");
  const cells = rows.flatMap((letters, row) => [...letters].map((_, col) => [row, col]));
  return cells.filter(isFound).map(String);
}

async function made(entered) {
  const { text, revealer, also, size, style, anyOrder, buildsOn, avoids } = entered;
  const voice = voiceOf(entered);
  const start = buildsOn ? puzzleWithout(work.state.found) : null;
  const symmetry = buildsOn && work.state.symmetry === "mirror" ? "mirror" : "rotational";
  const fields = {
    theme: text,
    revealer,
    also,
    size: size ? +size : null,
    style: style && style !== "any" ? style : null,
    ...ideaFields(entered),
    voice,
    form: entered.form || null,
    solution_word: entered.solutionWord,
    language: entered.language,
    any_order: anyOrder,
    symmetry,
    start,
    avoid: avoids ? earlierPuzzles(buildsOn) : [],
  };
  const { puzzle, theme, idea, region, language, remarks } = await job(
    "Making the puzzle",
    "crossword.make",
    fields,
    {
      caller: callWithWords,
    },
  );
  const bare = slotsOf(puzzle).filter((slot) => !puzzle.clues[keyOf(slot)]);
  const named = (slot) =>
    `${slot.number}${slot.direction[0].toUpperCase()} ${wordIn(puzzle, slot)}`;
  if (bare.length && !entered.form)
    remarks.push(`These need a clue: ${bare.map(named).join(", ")}.`);
  const state = withSameWords(puzzle, {
    found: foundIn(puzzle, theme, start),
    symmetry: style === "arrowword" ? "none" : symmetry,
    ...voiceOf({ ...voice, region }),
    ...formOf(entered.form, entered.level),
    ...(language !== "en" && { language }),
  });
  const name = NAMES[entered.form || style] ?? "Crossword";
  return { name, state, warning: remarks.join(" "), news: idea };
}

onClick("desk-make", async () => {
  await offerIdeas();
  const blanks = {
    text: "",
    revealer: "",
    also: "",
    topic: "",
    themed: "",
    solutionWord: "",
    buildsOn: false,
  };
  const values = { ...settings, ...blanks };
  const entered = await askWithDraft("theme", TITLE, values, EXAMPLE);
  if (!entered.isAgreed) return;
  const { size, style, level, region, form, language, anyOrder, avoids } = entered;
  settings = { size, style: style || "any", level, region, form, language, anyOrder, avoids };
  await work.startWhen(made(entered));
});
