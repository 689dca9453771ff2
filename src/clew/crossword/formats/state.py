"""A crossword as the workbench keeps it, and back. docs/workbench.md has the keys.

A square is keyed as `row,col`, and a slot by its first square as `row,col,direction`, so that its
clue outlasts a renumbering.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from clew.crossword.editing.clueing import usual_enumerations
from clew.crossword.grid import Cell, Grid, Slot
from clew.crossword.puzzle import ALL_FIELDS, Crossword, Extras, OtherClue
from clew.errors import InputError
from clew.records import Record
from clew.text import rich

T = TypeVar("T")
MAX_SIDE = 50


def cells_of(places: Iterable[Any]) -> frozenset[Cell]:
    return frozenset((int(row), int(col)) for row, col in places)


def _by_cell(squares: Mapping[str, T]) -> dict[Cell, T]:
    keyed = {}
    for place, value in squares.items():
        row, col = map(int, place.split(","))
        keyed[row, col] = value
    return keyed


def _by_place(squares: Mapping[Cell, T]) -> dict[str, T]:
    return {f"{row},{col}": value for (row, col), value in squares.items()}


def key_of(slot: Slot) -> str:
    return f"{slot.row},{slot.col},{slot.direction}"


def grid_of(
    rows: list[str],
    bars: list[Any] | None = None,
    rebus: dict[str, str] | None = None,
    labels: dict[str, str] | None = None,
) -> Grid:
    grid = Grid(
        rows,
        bars=map(tuple, bars or []),
        rebus=_by_cell(rebus or {}),
        labels=_by_cell(labels) if labels else None,
    )
    if max(grid.height, grid.width) > MAX_SIDE:
        raise InputError(f"the desk takes grids of up to {MAX_SIDE}x{MAX_SIDE}")
    return grid


def slot_json(slot: Slot) -> Record:
    return {
        "name": slot.name,
        "number": slot.number,
        "direction": slot.direction,
        "cells": slot.cells,
    }


def as_json(puzzle: Crossword) -> Record:
    grid = puzzle.grid
    grid_of(list(grid.rows))  # to check its size
    keys = {slot.name: key_of(slot) for slot in grid.slots}
    answers = {slot.name: puzzle.answer(slot) for slot in grid.slots}

    def keyed(by_name: Mapping[str, T]) -> dict[str, T]:
        return {keys[name]: value for name, value in by_name.items()}

    texts = {key: getattr(puzzle, key) for key in ALL_FIELDS}
    every_text = keyed(puzzle.clues) | texts
    extras = puzzle.extras
    return {
        **texts,
        "rows": grid.rows,
        "bars": sorted(grid.bars),
        "rebus": _by_place(puzzle.rebus),
        "labels": _by_place(grid.labels) if grid.has_custom_labels else {},
        "circles": sorted(puzzle.circles),
        "shading": _by_place(puzzle.shading),
        "missing": sorted(puzzle.missing),
        "shown": sorted(puzzle.shown),
        "clues": keyed(puzzle.clues),
        "cluedFor": keyed({name: answers[name] for name in puzzle.clues}),
        "enumerations": keyed(puzzle.enumerations),
        "enumeratedFor": keyed({name: answers[name] for name in puzzle.enumerations}),
        "links": {
            key: [keys[name] for name in further] for key, further in keyed(puzzle.links).items()
        },
        "markup": {
            key: rich.to_html(text)
            for key, text in every_text.items()
            if isinstance(text, rich.Rich)
        },
        "kept": {
            "headings": puzzle.headings,
            "theme": puzzle.theme,
            "spellings": {
                answers[name]: written
                for name, written in puzzle.spellings.items()
                if name in answers
            },
            "clueLabels": {
                keys[name]: label for name, label in puzzle.labels.items() if name in keys
            },
            "otherClues": [
                clue._replace(text=rich.to_html(clue.text)) for clue in puzzle.other_clues
            ],
            "extras": extras._replace(
                names=sorted(extras.names),  # type: ignore[arg-type]
                squares=_by_place(extras.squares),  # type: ignore[arg-type]
                clues=keyed(extras.clues),
            ),
        },
    }


def _kept(kept: dict[str, Any], grid: Grid, names: Mapping[str, str]) -> dict[str, Any]:
    """What a file had that the desk does not show."""
    if not kept:
        return {}
    suffix, lost, whole, squares, clues = kept["extras"]
    others = [
        OtherClue(heading, label, rich.from_html(text), lengths, tuple(map(tuple, cells)))
        for heading, label, text, lengths, cells in kept["otherClues"]
    ]
    answers = {slot.name: grid.answer(slot) for slot in grid.slots}
    spellings = kept.get("spellings", {})
    labels = kept.get("clueLabels", {})
    return {
        "headings": kept["headings"],
        "theme": tuple(answer for answer in kept.get("theme", []) if answer in answers.values()),
        "spellings": {
            name: spellings[answer] for name, answer in answers.items() if answer in spellings
        },
        "labels": {names[key]: label for key, label in labels.items() if key in names},
        "other_clues": tuple(others),
        "extras": Extras(
            suffix=suffix,
            names=frozenset(lost),
            puzzle=whole,
            squares=_by_cell(squares),
            clues={names[key]: extra for key, extra in clues.items() if key in names},
        ),
    }


def _new_lengths(whole: Crossword, puzzle: dict[str, Any]) -> dict[str, str]:
    """An enumeration for each entry whose own was written for another word. A dot is any letter."""
    words = {**puzzle.get("cluedFor", {}), **puzzle.get("enumeratedFor", {})}
    changed = []
    for slot in map(whole.grid.slot, whole.enumerations):
        answer = whole.answer(slot)
        written = words.get(key_of(slot)) or answer
        is_same = len(written) == len(answer) and all(
            "." in (old, new) or old == new for old, new in zip(written, answer, strict=True)
        )
        if not is_same:
            changed.append(slot)
    return usual_enumerations(whole, changed)


def of_json(puzzle: dict[str, Any]) -> Crossword:
    """The page's puzzle. What belongs to a slot that is no longer there is left out."""
    grid = grid_of(puzzle["rows"], puzzle.get("bars"), puzzle["rebus"], puzzle.get("labels"))
    names = {key_of(slot): slot.name for slot in grid.slots}

    def emphasised(key: str, text: str) -> str:
        """A text has its emphasis until it is edited."""
        marked = rich.from_html(puzzle.get("markup", {}).get(key, ""))
        return marked if marked == text else str(text)

    def current(field: str) -> dict[str, Any]:
        return {
            key: value for key, value in puzzle.get(field, {}).items() if value and key in names
        }

    texts: dict[str, Any] = {key: emphasised(key, puzzle.get(key, "")) for key in ALL_FIELDS}
    links = {
        key: further for key, further in current("links").items() if names.keys() >= set(further)
    }
    whole = Crossword(
        grid,
        {names[key]: emphasised(key, clue) for key, clue in current("clues").items()},
        circles=cells_of(puzzle["circles"]),
        enumerations={names[key]: str(lengths) for key, lengths in current("enumerations").items()},
        links={
            names[key]: tuple(names[part] for part in further) for key, further in links.items()
        },
        shading=_by_cell(puzzle.get("shading", {})),
        missing=cells_of(puzzle.get("missing", [])),
        shown=cells_of(puzzle.get("shown", [])),
        **texts,
        **_kept(puzzle.get("kept", {}), grid, names),
    )
    return replace(whole, enumerations={**whole.enumerations, **_new_lengths(whole, puzzle)})
