// Finding the references to entries in a clue: "20-Across", "17-, 23- and 45-Down", "20A", "See 20".

const NUMBER = String.raw`\d+(?![\d%])`;
const JOINT = String.raw`\s*-?\s*(?:,\s*(?:and\s+|or\s+)?|(?:and|or|&|/)\s*)`;
const RUN = `${NUMBER}(?:${JOINT}${NUMBER})*`;
const DIRECTION = String.raw`\s*[-‐‑–]?\s*(?:across|down|ac|dn)(?!\p{L})`;
const NAMED = String.raw`(?<![\p{L}\d.$£])(${RUN})(${DIRECTION}|[ad](?![\p{L}\d]))`;
const SEE = String.raw`(?<=\bsee\s+(?:also\s+)?)`;
const BARE = String.raw`${SEE}(${RUN})(?=\s*(?:[^\p{L}\d\s]|$))`;
const REFERENCE = new RegExp(`${NAMED}|${BARE}`, "giu");
const DIRECTIONS = { a: "across", d: "down" };

export const GONE = "?"; // in place of the number of an entry that is no more
const LONE_MARK = /(?<=^|[\s(/,&“])\?/g; // one that ends a question follows a word

/** Whether a text has what would be a reference, with a number in the place of `GONE`. */
export function hasBrokenReference(text) {
  const numbered = text.replace(LONE_MARK, "0");
  const references = [...numbered.matchAll(REFERENCE)];
  return references.some((found) => !text.startsWith(found[0], found.index));
}

/** The entries that a text names by their answers in capitals, as in `{TOMATO TART}`. */
export function answersNamedIn(text) {
  const named = text.match(/\{\p{Lu}[^{}\d\p{Ll}]*\}/gu) ?? [];
  return named.map(unaccented);
}

/** An answer's letters, however it is spaced or accented. */
export const unaccented = (answer) => answer.normalize("NFD").replace(/\P{L}/gu, "");

/** "3D" may be about dimensions. It is a reference after "See", or at the end of a list of others. */
function isDoubtful(found, at, text) {
  if (!/^[234]d$/i.test(found)) return false;
  if (/\bsee\s+$/i.test(text.slice(0, at))) return false;
  const isBeforeAWord = /^[\s-]+(?!(and|or)\b)\p{L}/u.test(text.slice(at + found.length));
  return isBeforeAWord || text.match(REFERENCE).length === 1;
}

/**
 * A text with each reference's number as `renumber` gives it. One that may be no reference is left,
 * and given to `onDoubt`.
 * @param {string} text
 * @param {(number: string, direction?: string) => string} renumber
 * @param {(words: string, number: string) => void} onDoubt
 */
export function withReferences(text, renumber, onDoubt = () => {}) {
  return text.replace(REFERENCE, (found, run, way, bare, at) => {
    if (isDoubtful(found, at, text)) {
      onDoubt(found, run);
      return found;
    }
    const direction = DIRECTIONS[way?.match(/[ad]/i)[0].toLowerCase()];
    return (run ?? bare).replace(/\d+/g, (number) => renumber(number, direction)) + (way ?? "");
  });
}
