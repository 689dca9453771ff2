"""Word searches as files: ipuz, and a text that a person can edit."""

import json
import re
from typing import Any

from clew import files, text
from clew.errors import InputError, blaming, one_of
from clew.text import rich
from clew.wordsearch.formats import listing, state
from clew.wordsearch.puzzle import OUTSIDE, WordSearch

IPUZ, TEXT = SUFFIXES = (".ipuz", ".txt")
_KIND = "http://ipuz.org/wordsearch"
_OURS = "clew:wordsearch"  # what the standard has no key for


def _as_ipuz(puzzle: WordSearch) -> str:
    ours = state.as_json(puzzle)
    cells, title = ours.pop("cells"), ours.pop("title")
    data = {
        "version": "http://ipuz.org/v2",
        "kind": [f"{_KIND}#1"],
        "title": rich.to_html(title),
        "dimensions": {"width": puzzle.width, "height": puzzle.height},
        "puzzle": [[None if cell == OUTSIDE else cell for cell in row] for row in cells],
        "solution": ["".join(map(puzzle.as_printed, word.letters)) for word in puzzle.words],
        _OURS: ours,
    }
    lines = [f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _cell(value: Any, block: str) -> str:
    if isinstance(value, dict):
        value = value.get("value")
    return OUTSIDE if value in (None, 0, "", block) else str(value)


def _of_ipuz(data: dict[str, Any]) -> WordSearch:
    if not any(kind.startswith(_KIND) for kind in data["kind"]):
        raise InputError(
            f"this ipuz file is not a word search, but {text.excerpt(str(data['kind']), 60)}"
        )
    solution = data["solution"]
    words = [solution] if isinstance(solution, str) else list(solution)
    block = data.get("block", OUTSIDE)
    standard = {
        "cells": [[_cell(value, block) for value in row] for row in data["puzzle"]],
        "title": rich.from_html(str(data.get("title") or "")),
        "words": [[word, ""] for word in words],
    }
    return state.of_json(standard | data.get(_OURS, {}))


def from_bytes(data: bytes, name: str, encoding: str | None = None) -> WordSearch:
    source = text.decode(data, name, encoding)
    content = re.sub(r"\A\s*\w*\((.*)\)[\s;]*\Z", r"\1", source.content, flags=re.DOTALL)
    try:
        with blaming(name):
            if not content.lstrip().startswith("{"):
                return listing.read(source)
            return _of_ipuz(json.loads(content.replace("\xa0", " "), strict=False))
    except json.JSONDecodeError as error:
        cause = f"this is not an ipuz file, as it is not valid JSON ({error.msg})"
        raise source.error(cause, error.lineno, error.colno) from None
    except InputError:
        raise
    except KeyError as error:
        raise source.error(f"this ipuz file has no {error}") from None
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise source.error("a field of this ipuz file has the wrong form") from None


def read(path: files.File, *, encoding: str | None = None) -> WordSearch:
    """Read the word search at a `path`, as ipuz or as text, in any `encoding`."""
    return from_bytes(files.read_bytes(path, files.MEGABYTE), files.name_of(path), encoding)


def to_bytes(puzzle: WordSearch, suffix: str) -> bytes:
    one_of("a word search file's name or format", suffix, SUFFIXES)
    content = _as_ipuz(puzzle) if suffix == IPUZ else listing.write(puzzle) + "\n"
    return content.encode(errors="replace")


def write(puzzle: WordSearch, path: files.File, *, format: str | None = None) -> None:
    """Write a `puzzle` to a `path` or an open file: as ipuz or txt, by its name or the `format`."""
    files.write_bytes(path, to_bytes(puzzle, files.suffix_of(path, format)))
