"""Text with emphasis. It is a `str` of its plain words, so code that needs no more ignores it."""

import html
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

# Styles go by their HTML tags.
BOLD, ITALIC, UNDERLINE, STRUCK, LOWERED, RAISED = STYLES = ("b", "i", "u", "s", "sub", "sup")
_ALIASES = {"strong": BOLD, "em": ITALIC, "cite": ITALIC, "strike": STRUCK, "del": STRUCK}
_NAMES = "|".join([*STYLES, *_ALIASES, "span|font|big|small|p|div|li|ul|ol|a|br|img"])
# Each attribute must have a value, so that `x<a or y>b` is no tag.
_TAG = re.compile(
    rf"""<(/?)({_NAMES})((?:\s++[\w-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]++))*+)\s*+/?>""",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"""href\s*=\s*["']?([^"'\s]+)""")

# Not the stars of 2 * 3 * 4 or 2*3*4.
_STARRED = re.compile(r"(?<![\w*])(\*{1,2})(?=[^\W\d])([^*]*[^\s*])\1(?![\w*])")
_SMALL = {
    RAISED: dict(zip("0123456789+-=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ", strict=True)),
    LOWERED: dict(zip("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True)),
}


class Run(NamedTuple):
    """Some text that is all in the same styles."""

    text: str
    styles: frozenset[str] = frozenset()


class Rich(str):
    """A string that remembers its runs. Whatever `str` makes of it is plain again."""

    __slots__ = ("runs",)
    runs: tuple[Run, ...]


def _plain(run: Run) -> str:
    """A run without its styles. A raised 2 becomes ², so that 10² never reads as 102."""
    for style, small in _SMALL.items():
        if style in run.styles and all(char in small for char in run.text):
            return "".join(small[char] for char in run.text)
    return run.text


def of_runs(runs: Iterable[Run]) -> str:
    """The text of some runs: a plain string if none has a style."""
    written = (run for run in runs if run.text)
    merged = tuple(
        Run("".join(run.text for run in alike), styles)
        for styles, alike in groupby(written, lambda run: run.styles)
    )
    plain = "".join(map(_plain, merged))
    if not any(run.styles for run in merged):
        return plain
    text = Rich(plain)
    text.runs = merged
    return text


def runs_of(text: str) -> tuple[Run, ...]:
    return text.runs if isinstance(text, Rich) else (Run(text),)


def styled(text: str, style: str) -> str:
    """The whole of a text in one more style."""
    return of_runs(Run(run.text, run.styles | {style}) for run in runs_of(text))


def cut(text: str, start: int, end: int) -> str:
    """`text[start:end]`, with its emphasis."""
    if not isinstance(text, Rich):
        return text[start:end]
    pieces = []
    at = 0
    for run in runs_of(text):
        pieces.append(Run(run.text[max(0, start - at) : max(0, end - at)], run.styles))
        at += len(run.text)
    return of_runs(pieces)


def trimmed(text: str) -> str:
    """`text.strip()`, with its emphasis."""
    return cut(text, len(text) - len(text.lstrip()), len(text.rstrip()))


def lines(text: str) -> list[str]:
    """The lines of a text, with their emphasis."""
    found: list[list[Run]] = [[]]
    for run in runs_of(text):
        first, *later = run.text.split("\n")
        found[-1].append(Run(first, run.styles))
        found += ([Run(part, run.styles)] for part in later)
    return list(map(of_runs, found))


def joined(separator: str, parts: Iterable[str]) -> str:
    """`separator.join(parts)`, with the emphasis of all of them."""
    runs: list[Run] = []
    for at, part in enumerate(parts):
        if at > 0:
            runs += runs_of(separator)
        runs += runs_of(part)
    return of_runs(runs)


def style_of_tag(tag: str) -> str | None:
    tag = _ALIASES.get(tag.lower(), tag.lower())
    return tag if tag in STYLES else None


def from_stars(markdown: str) -> str:
    """A text with Markdown's `*italic*` and `**bold**` as emphasis."""
    runs = []
    start = 0
    for found in _STARRED.finditer(markdown):
        style = BOLD if found[1] == "**" else ITALIC
        runs += [Run(markdown[start : found.start()]), Run(found[2], frozenset({style}))]
        start = found.end()
    return of_runs([*runs, Run(markdown[start:])])


def from_html(markup: str) -> str:
    """The text of some HTML. A link's address follows it in brackets; a picture is `[picture]`."""
    runs = []
    open_styles: Counter[str] = Counter()
    address = ""
    start = 0
    for tag in _TAG.finditer(markup):
        before = html.unescape(markup[start : tag.start()])
        runs.append(Run(before, frozenset(open_styles)))
        start = tag.end()
        is_end = tag[1] == "/"
        name = tag[2].lower()
        if style := style_of_tag(name):
            open_styles += Counter({style: -1 if is_end else 1})
        elif name == "br" or (name in ("p", "div", "li") and is_end):
            runs.append(Run("\n"))
        elif name == "img":
            runs.append(Run("[picture]"))
        elif name == "a" and not is_end:
            found = _ADDRESS.search(tag[3])
            address = html.unescape(found[1]) if found else ""
        elif name == "a" and address not in before:
            runs.append(Run(f" ({address})"))
    runs.append(Run(html.unescape(markup[start:]), frozenset(open_styles)))
    return of_runs(runs)


def to_html(text: str) -> str:
    """A text as HTML that is also well-formed XML."""
    parts = []
    for run in runs_of(text):
        part = html.escape(run.text, quote=False).replace("\n", "<br/>")
        for style in reversed(STYLES):
            if style in run.styles:
                part = f"<{style}>{part}</{style}>"
        parts.append(part)
    return "".join(parts)
