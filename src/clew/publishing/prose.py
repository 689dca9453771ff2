"""The author's own text: paragraphs between blank lines, `# headings`, lists, `*emphasis*`, and
pictures as `![what it shows](file.png)`."""

import re
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import unquote

from clew.draw.illustration import Illustration
from clew.publishing.items import Block
from clew.text import rich

SHORT_LINE = 50  # characters
_ITEM = re.compile(r"\n(?=\s*(?:[-*•]|\d+\.) )")
_PICTURE = re.compile(
    r"""!\[([^\]\n]*)\]\((?:<([^>\n]+)>|((?:[^()\n]|\([^()\n]*\))+?))(?: +"[^"\n]*")?\)"""
)


def curled(text: str) -> str:
    """A typewriter's quotation marks and dashes, as a book has them in English."""
    text = re.sub(r"(?<!-)--(?!-)", "—", text)
    text = re.sub(r'(^|[\s(\[—*])"(?=\S)', r"\1“", text).replace('"', "”")
    opening = r"(^|[\s(\[—“])'(?=[^\W\d][^']*(?:\w'\w[^']*)*'(?!\w))"  # not that of '60s or 'tis
    return re.sub(opening, r"\1‘", text).replace("'", "’")


def typeset(text: str, language: str) -> str:
    return curled(text) if language == "en" else text


def straightened(text: str) -> str:
    """As a typewriter has it."""
    return text.translate(str.maketrans("“”‘’", "\"\"''"))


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


def _file_of(picture: re.Match[str]) -> str:
    return picture[2] or unquote(picture[3].strip())


def pictures_in(text: str) -> list[str]:
    """The files that a text shows."""
    return list(map(_file_of, _PICTURE.finditer(text)))


def with_pictures_renamed(text: str, rename: Callable[[str], str]) -> str:
    return _PICTURE.sub(lambda found: f"![{found[1]}](<{rename(_file_of(found))}>)", text)


def blocks_of(text: str, pictures: Mapping[str, Illustration], language: str) -> Iterator[Block]:
    """The words are typeset for their `language`, and the names of any `pictures` are not."""
    start = 0
    for found in _PICTURE.finditer(text):
        yield from _paragraphs(typeset(text[start : found.start()], language))
        yield Block(found[1], picture=pictures[_file_of(found)])
        start = found.end()
    yield from _paragraphs(typeset(text[start:], language))


def _paragraphs(text: str) -> Iterator[Block]:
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
