// The page of a sheet or a book: its contents, and each puzzle at `#1`, `#2` and so on.

import { $, attempt, el, styled, tryToKeep } from "./dom.js";
import { progressOf, Session } from "./session.js";

const text = (tag, runs, className = "") => el(tag, { className, dir: "auto" }, ...styled(runs));

const image = (src, alt = "") => el("img", { src, alt, className: "illustration" });

/** A paragraph or a heading; or a picture, which a worked example has its words beside. */
function block([runs, isHeading, picture, isExample]) {
  if (!picture) return text(isHeading ? "h3" : "p", runs);
  if (!isExample) return image(picture, text("p", runs).textContent);
  return el("figure", { className: "example" }, image(picture), text("figcaption", runs));
}

function nameLine(words) {
  const key = "clew-play:name";
  const name = el("input", { value: attempt(() => localStorage.getItem(key)) ?? "" });
  name.oninput = () => tryToKeep(key, name.value);
  const date = el("span", {}, words.date);
  return el("p", { className: "name-line" }, el("label", {}, words.name, name), date);
}

function tile(puzzle, number, words) {
  const progress = progressOf(puzzle);
  const ending = progress?.state.isRevealed ? "given_up" : "done";
  const state = progress?.isSolved ? ending : progress && !progress.isFresh && "begun";
  const parts = [el("b", {}, words.puzzle.replace("{n}", number)), text("span", puzzle.label)];
  if (state) parts.push(el("small", {}, words[state]));
  return el("li", {}, el("a", { href: `#${number}`, className: state || "" }, ...parts));
}

function contents(book, puzzles) {
  const cover = el("header", {}, text("h1", book.title || book.words.contents));
  const printer = el("button", { onclick: () => print() }, book.words.print);
  cover.append(text("p", book.subtitle), book.picture ? image(book.picture) : "");
  cover.append(text("p", book.author), text("p", book.dedication, "dedication"), printer);
  const section = ({ title, blocks, puzzles: sectionPuzzles }) => {
    const paragraphs = blocks.map(block);
    const tiles = sectionPuzzles.map((puzzle) =>
      tile(puzzle, puzzles.indexOf(puzzle) + 1, book.words),
    );
    const list = tiles.length ? el("ol", { className: "tiles" }, ...tiles) : "";
    return el("section", {}, title && text("h2", title), ...paragraphs, list);
  };
  const notice = text("p", book.copyright, "help");
  return el("main", { className: "contents" }, cover, ...book.sections.map(section), notice);
}

function heading(book, puzzles, number) {
  const { words } = book;
  const puzzle = puzzles[number - 1];
  const usual = words[`a_${puzzle.variety ?? puzzle.kind}`];
  if (!book.hasContents) return el("header", {}, text("h1", book.title || usual));
  const title = text("h1", words.puzzle.replace("{n}", number));
  if (puzzle.label) title.append(" · ", ...styled(puzzle.label));
  return el(
    "header",
    {},
    el("a", { href: "#", className: "button" }, `‹ ${words.contents}`),
    title,
  );
}

/** Links to the puzzles before and after one. */
function neighbours({ words }, count, number) {
  const link = (to, arrow, label) => {
    const properties = { className: "button turn", ariaLabel: label, title: label };
    if (to < 1 || to > count)
      return el("span", { className: "button turn", ariaHidden: true }, arrow);
    return el("a", { href: `#${to}`, ...properties }, arrow);
  };
  return [link(number - 1, "←", words.previous), link(number + 1, "→", words.next)];
}

/** `players` has the function that plays each kind of puzzle. */
export function start(players) {
  const book = JSON.parse($("book").textContent);
  const puzzles = book.sections.flatMap((section) => section.puzzles);
  const placeKey = `clew-play:place:${puzzles[0].id}:${puzzles.at(-1).id}`;
  book.hasContents = puzzles.length > 1 || book.sections.length > 1;
  let place = Number(attempt(() => localStorage.getItem(placeKey))); // the puzzle last opened
  let view = null;
  /** @type {Session} */
  let session = null;

  /** Put a puzzle at the end of `parent`. Gives its session. */
  function play(parent, number) {
    const puzzle = puzzles[number - 1];
    const root = el("main", { className: "play" }, heading(book, puzzles, number));
    parent.append(root);
    if (puzzle.picture) root.querySelector("header").append(image(puzzle.picture));
    if (puzzle.instructions) root.append(text("p", puzzle.instructions, "instructions"));
    root.classList.toggle("lower-case", Boolean(puzzle.isLowerCase));
    if (puzzle.hasNameLine) root.prepend(nameLine(book.words));
    const link = { href: `#${number + 1}`, className: "button" };
    const opened = new Session(
      root,
      puzzle,
      book.words,
      puzzles[number] && el("a", link, book.words.next_puzzle),
    );
    if (puzzles.length > 1) opened.bar.prepend(...neighbours(book, puzzles.length, number));
    players[puzzle.kind](opened);
    return opened;
  }

  /** Show the contents, and give the tile of the puzzle that was last opened. */
  function showContents() {
    const latest = contents(book, puzzles);
    if (view) view.replaceWith(latest);
    else document.body.append(latest);
    view = latest;
    session = null;
    const tile = view.querySelector(`a[href="#${place}"]`);
    tile?.setAttribute("aria-current", "true");
    return tile;
  }

  function route() {
    const number = book.hasContents ? Number(location.hash.slice(1)) : 1;
    if (!puzzles[number - 1]) {
      const tile = showContents();
      tile?.focus({ preventScroll: true });
      tile?.scrollIntoView({ block: "center" });
      return;
    }
    view?.remove();
    session = play(document.body, number);
    view = session.root;
    place = number;
    if (book.hasContents) tryToKeep(placeKey, place);
    scrollTo(0, 0);
    session.board.focus();
  }

  /** The contents are printed as all that they list. */
  function layOutForPaper() {
    if (session || $("all-puzzles")) return;
    const sheets = el("div", { id: "all-puzzles" });
    document.body.append(sheets);
    puzzles.forEach((_, at) => play(sheets, at + 1));
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  addEventListener("storage", () => (session ? session.follow() : showContents()));
  addEventListener("beforeprint", layOutForPaper);
  addEventListener("afterprint", () => $("all-puzzles")?.remove());
  addEventListener("keydown", (event) => {
    if (event.target !== document.body) return;
    session?.takeShortcut(event);
    session?.board.takeKey(event);
  });
  route();
}
