"""A crossword as the workbench keeps it, and back. docs/workbench.md has the keys.

A square is keyed as `row,col`, and a slot by its first square as `row,col,direction`, so that its
clue outlasts a renumbering.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from clew.crossword.arrowword.squares import clue_squares_for
from clew.crossword.editing.clueing import usual_enumerations
from clew.crossword.grid import Cell, Grid, Slot
from clew.crossword.puzzle import (
    ALL_FIELDS,
    MEMORY,
    Crossword,
    Extras,
    OtherClue,
    can_hold_clue,
    remembered,
    with_free,
)
from clew.crossword.recast.solution_word import lacking_for, with_letters_numbered
from clew.crossword.references import with_references
from clew.errors import InputError
from clew.records import Record
from clew.rng import Random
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


def _rekeyed(values: Mapping[str, T], new_keys: Mapping[str, str]) -> dict[str, T]:
    """The values under their new keys. One that has none is left out."""
    return {new_keys[key]: value for key, value in values.items() if key in new_keys}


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


def _variety_json(puzzle: Crossword, keys: Mapping[str, str]) -> Record:
    """A code is kept with the rows that it was proved for."""
    kept: Record = {}
    if puzzle.clue_squares:
        kept["clueSquares"] = _rekeyed(puzzle.clue_squares, keys)
    if puzzle.code:
        kept |= {"code": puzzle.code, "codedRows": puzzle.grid.rows}
    if puzzle.solution_cells:
        kept |= {"solutionWord": puzzle.solution_word, "solutionCells": puzzle.solution_cells}
    return kept


def _clue_squares(grid: Grid, kept: Mapping[str, Any]) -> dict[str, Cell]:
    """Once the blocks have been changed, the clues take their usual squares."""
    slots = {key_of(slot): slot for slot in grid.slots}
    squares = {key: (int(row), int(col)) for key, (row, col) in kept.items()}
    usual = clue_squares_for(grid)
    are_sound = all(key in slots and can_hold_clue(grid, squares[key], slots[key]) for key in kept)
    if are_sound and len(squares) >= len(usual):
        return {slots[key].name: square for key, square in squares.items()}
    return usual


def _with_variety(puzzle: Crossword, kept: Mapping[str, Any]) -> Crossword:
    """A puzzle with what its file had, as far as that still holds for its grid."""
    if "clueSquares" in kept:
        puzzle = replace(puzzle, clue_squares=_clue_squares(puzzle.grid, kept["clueSquares"]))
    if "code" in kept and list(kept["codedRows"]) == list(puzzle.grid.rows) and not puzzle.rebus:
        puzzle = replace(puzzle, code=str(kept["code"]))
    elif "code" in kept:
        puzzle = replace(puzzle, shown=frozenset())
    word = str(kept.get("solutionWord", ""))
    if word and not lacking_for(puzzle, word):
        cells = tuple((int(row), int(col)) for row, col in kept.get("solutionCells", ()))
        is_open = puzzle.grid.open_cells().issuperset(cells)
        puzzle = replace(puzzle, solution_cells=cells if is_open else ())
        return with_letters_numbered(puzzle, word, Random(0))
    return puzzle


def as_json(puzzle: Crossword) -> Record:
    grid = puzzle.grid
    grid_of(list(grid.rows))  # to check its size
    keys = {slot.name: key_of(slot) for slot in grid.slots}
    answers = {slot.name: puzzle.answer(slot) for slot in grid.slots}
    texts = {key: getattr(puzzle, key) for key in ALL_FIELDS}
    every_text = _rekeyed(puzzle.clues, keys) | texts
    links = {head: [keys[name] for name in further] for head, further in puzzle.links.items()}
    others = [clue._replace(text=rich.to_html(clue.text)) for clue in puzzle.other_clues]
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
        "clues": _rekeyed(puzzle.clues, keys),
        "cluedFor": {keys[name]: answers[name] for name in puzzle.clues},
        "enumerations": _rekeyed(puzzle.enumerations, keys),
        "enumeratedFor": {keys[name]: answers[name] for name in puzzle.enumerations},
        "links": _rekeyed(links, keys),
        "markup": {
            key: rich.to_html(text)
            for key, text in every_text.items()
            if isinstance(text, rich.Rich)
        },
        "kept": {
            "headings": puzzle.headings,
            **remembered(puzzle),
            "spellings": _rekeyed(puzzle.spellings, answers),
            "clueLabels": _rekeyed(puzzle.labels, keys),
            "otherClues": others,
            **_variety_json(puzzle, keys),
            "extras": extras._replace(
                names=sorted(extras.names),  # type: ignore[arg-type]
                squares=_by_place(extras.squares),  # type: ignore[arg-type]
                clues=_rekeyed(extras.clues, keys),
            ),
        },
    }


def _kept(kept: dict[str, Any], grid: Grid, names: Mapping[str, str]) -> dict[str, Any]:
    """What a file had that the desk does not show."""
    memory = {name: tuple(map(str, kept.get(name, ()))) for name in MEMORY}
    if "extras" not in kept:
        return memory
    suffix, lost, whole, squares, clues = kept["extras"]
    others = [
        OtherClue(heading, label, rich.from_html(text), lengths, tuple(map(tuple, cells)))
        for heading, label, text, lengths, cells in kept["otherClues"]
    ]
    answers = {slot.name: grid.answer(slot) for slot in grid.slots}
    spellings = kept.get("spellings", {})
    return {
        **memory,
        "headings": kept["headings"],
        "spellings": {
            name: spellings[answer] for name, answer in answers.items() if answer in spellings
        },
        "labels": _rekeyed(kept.get("clueLabels", {}), names),
        "other_clues": tuple(others),
        "extras": Extras(
            suffix=suffix,
            names=frozenset(lost),
            puzzle=whole,
            squares=_by_cell(squares),
            clues=_rekeyed(clues, names),
        ),
    }


def _new_lengths(whole: Crossword, puzzle: dict[str, Any]) -> dict[str, str]:
    """A new enumeration for each that was written for another word. A dot is any letter."""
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
        by_slot = puzzle.get(field, {})
        return {key: value for key, value in by_slot.items() if value and key in names}

    texts: dict[str, Any] = {key: emphasised(key, puzzle.get(key, "")) for key in ALL_FIELDS}
    links = {
        names[key]: tuple(names[part] for part in further)
        for key, further in current("links").items()
        if names.keys() >= set(further)
    }
    whole = Crossword(
        grid,
        {names[key]: emphasised(key, clue) for key, clue in current("clues").items()},
        circles=cells_of(puzzle["circles"]),
        enumerations={names[key]: str(lengths) for key, lengths in current("enumerations").items()},
        links=links,
        shading=_by_cell(puzzle.get("shading", {})),
        missing=cells_of(puzzle.get("missing", [])),
        shown=cells_of(puzzle.get("shown", [])),
        **texts,
        **_kept(puzzle.get("kept", {}), grid, names),
    )
    enumerations = {**whole.enumerations, **_new_lengths(whole, puzzle)}
    whole = with_references(replace(whole, enumerations=enumerations))
    return _with_variety(whole, puzzle.get("kept", {}))


@dataclass(frozen=True)
class Marks:
    """The squares that the filler `found`, and the answers of a finished file that was `opened`."""

    found: tuple[str, ...] = ()
    opened: tuple[str, ...] | None = None


def with_marks(puzzle: Crossword, marks: Marks) -> tuple[Crossword, frozenset[Cell]]:
    """A puzzle that knows which entries were typed on the desk; and the squares that were.

    They are those that have neither mark. With no marks to go by, none is told from the rest.
    """
    filled = set(_by_cell(dict.fromkeys(marks.found)))
    if not filled and marks.opened is None:
        return puzzle, frozenset()
    from_a_file = set(marks.opened or ())
    others = [slot for slot in puzzle.slots if puzzle.answer(slot) in from_a_file]
    typed = puzzle.grid.open_cells() - filled - {cell for slot in others for cell in slot.cells}
    full = [slot for slot in puzzle.slots if puzzle.grid.is_full(slot) and slot not in others]
    kept = [puzzle.answer(slot) for slot in full if filled.isdisjoint(slot.cells)]
    free = [puzzle.answer(slot) for slot in full if 2 * len(typed & {*slot.cells}) < slot.length]
    return with_free(replace(puzzle, kept=(*puzzle.kept, *kept)), free), frozenset(typed)
