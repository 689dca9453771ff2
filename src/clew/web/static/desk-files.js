// The desk's ways in and out: new grids, files, and the word list.

import { blobOf, call, fileFields, post } from "./api.js";
import { $, askText, download, onClick, onFile, safely, say } from "./page.js";
import { keep, keepWordList, keptWordList, work } from "./store.js";

const MAX_LIST = 32e6;
const upload = async (bytes) => (await post("words", bytes, "application/octet-stream")).list;

export const emptyPuzzle = (rows) => ({
  rows,
  clues: {},
  circles: [],
  rebus: {},
  title: "",
  author: "",
  copyright: "",
  notes: "",
});

/** After a restart the server has forgotten the user's list, so it is sent again. */
export async function callWithWords(job, fields, signal) {
  const { list, banned } = work.crossword;
  const ask = () => call(job, { ...fields, word_list: list?.key ?? null, banned }, signal);
  try {
    return await ask();
  } catch (error) {
    if (!error.missing) throw error;
    await upload((await keptWordList()) ?? "");
    return ask();
  }
}

export function bindFiles(change) {
  const start = (puzzle) => change((own) => Object.assign(own, { puzzle, found: [] }));

  onClick("desk-new", async () => {
    if (!$("desk-size").reportValidity()) return;
    const [size, style] = [+$("desk-size").value || 15, $("desk-style").value];
    start(
      style
        ? (await callWithWords("crossword.pattern", { size, style })).puzzle
        : emptyPuzzle(Array(size).fill(".".repeat(size))),
    );
  });

  onClick("desk-layout", async () => {
    const words = await askText(
      "Your words, one a line, with or without clues",
      "comet: A dirty snowball\norbit: A path round a star",
      work.layoutWords ?? "",
    );
    if (words === null) return;
    work.layoutWords = words;
    keep("layoutWords");
    const { puzzle, unplaced } = await call("crossword.layout", { words });
    start(puzzle);
    if (unplaced.length) say(`These found no place: ${unplaced.join(", ")}.`, true);
  });

  onFile("desk-open", async (file) =>
    start((await call("crossword.open", await fileFields(file))).puzzle),
  );

  onFile("desk-list", async (file) => {
    if (file.size > MAX_LIST)
      throw new Error(`${file.name} is larger than the limit of ${MAX_LIST / 1e6} MB.`);
    const bytes = await file.arrayBuffer();
    const key = await upload(bytes);
    const { count } = await call("crossword.words", { word_list: key });
    await keepWordList(bytes);
    change((own) => (own.list = { key, name: `${file.name}: ${count.toLocaleString()} words` }));
  });
  onClick("desk-built-in", () => change((own) => (own.list = null)));

  for (const button of $("view-crossword").querySelectorAll("[data-suffix]")) {
    button.onclick = safely(async () => {
      const [{ puzzle }, { suffix }] = [work.crossword, button.dataset];
      download(
        `${puzzle.title || "crossword"}${suffix}`,
        blobOf((await call("crossword.save", { puzzle, suffix })).file),
      );
    });
  }
}
