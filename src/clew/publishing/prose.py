"""The author's own text: paragraphs between blank lines, `# headings`, lists and `*emphasis*`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clew.text import rich

SHORT_LINE = 50  # characters
_ITEM = re.compile(r"\n(?=\s*(?:[-*•]|\d+\.) )")


class Block(NamedTuple):
    text: str
    is_heading: bool = False


def curled(text: str) -> str:
    """A typewriter's quotation marks and dashes, as a book has them in English."""
    text = re.sub(r"(?<!-)--(?!-)", "—", text)
    text = re.sub(r'(^|[\s(\[—*])"(?=\S)', r"\1“", text).replace('"', "”")
    opening = r"(^|[\s(\[—“])'(?=[^\W\d][^']*(?:\w'\w[^']*)*'(?!\w))"  # not that of '60s or 'tis
    return re.sub(opening, r"\1‘", text).replace("'", "’")


def split_title(text: str) -> tuple[str, str]:
    """The heading that a text starts with, if any, and the rest of it."""
    found = re.match(r"#+ +(.*)\n?", text)
    return (found[1].strip(), text[found.end() :].strip()) if found else ("", text)


def _lines(paragraph: str) -> list[str]:
    """A paragraph's lines run on, but for a list's items and the short lines of a verse."""
    lines = paragraph.split("\n")
    if any(len(line) > SHORT_LINE for line in lines):
        lines = _ITEM.split(paragraph)
    return [" ".join(line.split()) for line in lines]


def blocks_of(text: str) -> Iterator[Block]:
    for at, part in enumerate(re.split(r"(?m)^#+ +(.*)$", text)):
        if at % 2 == 1:
            yield Block(rich.from_stars(part.strip()), is_heading=True)
            continue
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", part)):
            items = _lines(paragraph.strip())
            yield Block(rich.from_stars("\n".join(re.sub(r"^[-*] ", "• ", item) for item in items)))


def runs(text: str) -> str | list[tuple[str, list[str]]]:
    """Text for the player: a plain one as it is, or else its runs, each with its styles."""
    if not isinstance(text, rich.Rich):
        return str(text)
    return [(run.text, [tag for tag in rich.STYLES if tag in run.styles]) for run in text.runs]
