"""Crossword Compiler's XML, plain or zipped."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from clew.crossword.formats._assembly import Clue, assemble, unsupported
from clew.crossword.grid import BLOCK, EMPTY, Cell, check_size
from clew.crossword.puzzle import Crossword
from clew.errors import InputError, warn


def _unzipped(data: bytes, limit: int) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = next(
                each
                for each in archive.infolist()
                if not each.is_dir() and "__MACOSX" not in each.filename
            )
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError("this zip file is compressed in an unusual way", hint="unzip it")
            with archive.open(member) as stream:
                content = stream.read(limit + 1)
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        StopIteration,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise InputError("this zip file is damaged or encrypted") from None
    if len(content) > limit:
        raise InputError(f"unzipped, it is past the limit of {limit:,} bytes")
    return content


def _text(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def read(data: bytes, name: str, limit: int) -> Crossword:
    data = _unzipped(data, limit) if data.startswith(b"PK") else data
    try:
        root = ElementTree.fromstring(data.lstrip().replace(b"&nbsp;", b"&#160;"))
    except DefusedXmlException:
        raise InputError("this XML defines entities, which are not read") from None
    except ParseError as error:
        raise InputError(
            f"this is not valid XML ({str(error).partition(':')[0]})", line=error.position[0]
        ) from None
    except (LookupError, ValueError):
        raise InputError("this XML is in an encoding that cannot be read") from None
    grid = root.find(".//{*}crossword/{*}grid")
    if grid is None:
        raise InputError("there is no crossword in this XML")
    try:
        return _crossword(root, grid, name)
    except InputError:
        raise
    except (KeyError, ValueError, RecursionError):
        raise InputError("the grid or a cell lacks a whole number for its size or place") from None


def _crossword(root: Element, grid: Element, name: str) -> Crossword:
    width, height = int(grid.attrib["width"]), int(grid.attrib["height"])
    check_size(height, width)
    cells, circles, numbers = [[BLOCK] * width for _ in range(height)], [], dict[str, Cell]()
    for cell in grid.iterfind("{*}cell"):
        row, col = int(cell.attrib["y"]) - 1, int(cell.attrib["x"]) - 1
        if not (0 <= row < height and 0 <= col < width):
            raise InputError(f"the cell at x={col + 1}, y={row + 1} is outside the grid")
        if any(cell.get(f"{side}-bar") == "true" for side in ("top", "bottom", "left", "right")):
            raise unsupported("bars")
        if cell.get("type", "letter") == "letter":
            cells[row][col] = cell.get("solution") or EMPTY
            circles += [(row, col)] * (cell.get("background-shape") == "circle")
            numbers |= {cell.attrib["number"]: (row, col)} if cell.get("number") else {}
    if any(cell.get("background-color") and cell.get("solution") for cell in grid):
        warn(f"{name}: not kept: shading")
    clues: list[Clue] = []
    for index, group in enumerate(root.iterfind(".//{*}clues")):
        heading = _text(group.find("{*}title")).strip().lower()
        direction = (
            heading if heading in ("across", "down") or index > 1 else ("across", "down")[index]
        )
        clues += (
            Clue(clue.get("number", ""), direction, _text(clue))
            for clue in group.iterfind("{*}clue")
        )
    tags = {"title": "title", "author": "creator", "copyright": "copyright", "notes": "description"}
    fields = {key: _text(root.find(f".//{{*}}metadata/{{*}}{tag}")) for key, tag in tags.items()}
    fields["notes"] = _text(root.find(".//{*}instructions")) + "\n" + fields["notes"]
    return assemble(name, cells, clues, fields, circles, numbers)
