"""Read a tiled maze: as JSON, or drawn in `#` under a line that holds it exactly."""

import base64
import json
import re
import zlib
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.maze.tiled import TiledMaze
from clew.maze.tiled.writing import DECIMALS, VERSION
from clew.maze.tiling import MAX_CELLS, Tiling, tiling_of

_HEADER = re.compile(r"// (hex|triangle|circle) maze, version 1: (\d+(?:x\d+)?) (\d+) (\d+) (\S+)")
_ANY_HEADER = re.compile(r"// \w+ maze, version (\d{1,9}):")
_NEWER = "this maze was saved by a newer Clew"
_DAMAGED = "the line that holds this maze is damaged"


def _part_at(whole: Tiling, centres: list[list[float]]) -> Tiling:
    """The part of a tiling that has these centres, in this order."""
    numbers = {(x, y): at for at, (x, y) in enumerate(np.round(whole.centres, DECIMALS).tolist())}
    cells = [numbers.get((x, y), -1) for x, y in centres]
    if not cells or min(cells) < 0 or sorted(set(cells)) != cells:
        raise InputError(f"its cells are not those of a {whole.shape} of its size, in their order")
    return whole.part(np.isin(np.arange(len(whole)), cells))


def of_record(record: dict[str, Any]) -> TiledMaze:
    if record.get("version", VERSION) != VERSION:
        raise InputError(_NEWER)
    try:
        whole = tiling_of(record["shape"], tuple(map(int, record["size"])))
        passages = np.array(record["passages"], np.int64).reshape(-1, 2)
        return TiledMaze(
            _part_at(whole, record["cells"]), passages, record["start"], record["goal"]
        )
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"this maze has no {error}") from None
    except (TypeError, ValueError, OverflowError):
        raise InputError("this maze's size, cells and passages must be lists of numbers") from None


def _of_header(found: re.Match[str]) -> TiledMaze:
    whole = tiling_of(found[1], tuple(map(int, found[2].split("x"))))
    packed = zlib.decompressobj().decompress(base64.b64decode(found[5]), 2 * MAX_CELLS)
    bits = np.unpackbits(np.frombuffer(packed, np.uint8)).astype(bool)
    tiling = whole.part(bits[: len(whole)])
    is_open = bits[len(whole) : len(whole) + len(tiling.sides)]
    return TiledMaze(tiling, tiling.sides[is_open], int(found[3]), int(found[4]))


def maze_in(content: str) -> TiledMaze | None:
    """The maze of a text that is in either form."""
    if content.lstrip().startswith("{") and '"passages"' in content:
        try:
            return of_record(json.loads(content))
        except json.JSONDecodeError as error:
            raise InputError(f"this JSON is damaged: {error.msg}", line=error.lineno) from None
    found = _HEADER.search(content, 0, 4 * MAX_CELLS)
    if not found:
        if other := _ANY_HEADER.search(content, 0, 4 * MAX_CELLS):
            raise InputError(_NEWER if int(other[1]) > VERSION else _DAMAGED)
        return None
    try:
        maze = _of_header(found)
    except (ValueError, IndexError, zlib.error):
        raise InputError(_DAMAGED) from None
    drawn = [re.sub("[^#]", " ", line).rstrip() for line in content[found.end() :].split("\n")]
    expected = [re.sub("[^#]", " ", line).rstrip() for line in maze.drawing().split("\n")]
    if any(drawn) and list(filter(None, drawn)) != list(filter(None, expected)):
        hint = "delete that line to read the drawing as it is"
        raise InputError("the drawing is not the maze that its first line holds", hint=hint)
    return maze
