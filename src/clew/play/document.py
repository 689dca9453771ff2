"""One HTML file with its puzzles, its script and its styles inside it."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from typing import Any

from clew.draw import Picture
from clew.draw.illustration import Illustration
from clew.draw.shapes import placed
from clew.play._bundle import bundle
from clew.publishing.items import Block, Chapter, Item
from clew.publishing.languages import words_of
from clew.publishing.prose import runs
from clew.publishing.style import Style

RIM = 4  # round a worked example
STATIC = Path(__file__).parent / "static"
_PAGE = Path(__file__).with_name("page.html")
_STYLE_SHEETS = ("controls.css", "boards.css", "play.css")
_HELP = (
    "solution",
    "hints",
    "mayReveal",
    "rebusSums",
    "isLowerCase",
)  # with or without, it is the same puzzle
_POLICY = "default-src 'none'; img-src data:; script-src {script}; style-src {styles}"


def words_for(style: Style) -> dict[str, str]:
    """Every word that the player may show."""
    return {
        **words_of(style.language, "print"),
        **words_of(style.language, "play"),
        **style.headings,
    }


def puzzle_data(item: Item, style: Style, has_answers: bool) -> dict[str, Any]:
    """A puzzle for the player. Its progress is kept under its `id`, which only it has."""
    data = item.play(has_answers)
    identifying = [data[key] for key in data if key not in _HELP]
    identity = hashlib.sha256(json.dumps(identifying).encode()).hexdigest()[:20]
    extras = {
        "variety": item.variety,
        "instructions": runs(item.instructions),
        "picture": item.picture and item.picture.address,
        "hasNameLine": item.has_name_line,
    }
    data |= {key: value for key, value in extras.items() if value}
    label = runs(item.full_label(style))
    return data | {"id": identity, "label": label, "credit": runs(item.credit)}


def _block_data(block: Block, style: Style) -> list[Any]:
    """Its words, and whether they are a heading; then any picture, and whether it is an example."""
    data = [runs(block.text), block.is_heading]
    if block.picture:
        return [*data, block.picture.address, False]
    if block.figure:
        drawn = block.figure.draw(0)
        shapes = tuple(placed(drawn.shapes, RIM, RIM, 1))
        svg = Picture(drawn.width + 2 * RIM, drawn.height + 2 * RIM, shapes).svg()
        return [*data, f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}", True]
    return data


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _script(kinds: list[str]) -> str:
    """The page's own script, with the players of just these kinds."""
    players = [STATIC / kind / "player.js" for kind in kinds]
    modules, (page, *names) = bundle([STATIC / "page.js", *players])
    table = ", ".join(f"{kind}: {name}.play" for kind, name in zip(kinds, names, strict=True))
    return f'"use strict";\n{modules}\n{page}.start({{ {table} }});'


def document(
    chapters: list[Chapter],
    style: Style,
    settings: dict[str, Any],
    *,
    has_answers: bool,
    picture: Illustration | None = None,
) -> bytes:
    sections: list[dict[str, Any]] = [
        {
            "title": runs(chapter.title),
            "blocks": [_block_data(block, style) for block in chapter.blocks],
            "puzzles": [puzzle_data(item, style, has_answers) for item in chapter.items],
        }
        for chapter in sorted(chapters, key=lambda chapter: chapter.is_last)
    ]
    book = {
        key: runs(settings.get(key, ""))
        for key in ("title", "subtitle", "author", "copyright", "dedication")
    }
    words = words_for(style)
    data = {
        **book,
        "picture": picture and picture.address,
        "sections": sections,
        "words": words,
    }
    kinds = sorted({puzzle["kind"] for section in sections for puzzle in section["puzzles"]})
    first = next(puzzle for section in sections for puzzle in section["puzzles"])
    script = _script(kinds)
    styles = "".join((STATIC / name).read_text("utf-8") for name in _STYLE_SHEETS)
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    page = _PAGE.read_text("utf-8").format(
        language=style.language,
        policy=_POLICY.format(script=_digest(script), styles=_digest(styles)),
        title=escape(settings.get("title") or words[f"a_{first.get('variety', kinds[0])}"]),
        styles=styles,
        no_script=escape(words["no_script"]),
        data=written.replace("<", "\\u003c"),
        script=script,
    )
    return page.encode(errors="replace")
