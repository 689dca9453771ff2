"""Crossword Compiler's XML, plain or zipped."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from itertools import chain, product
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from defusedxml import DefusedXmlException, ElementTree

from clew.crossword.formats._assembly import DIRECTIONS, assemble, without_pointers
from clew.crossword.formats._parts import (
    Clue,
    Parts,
    Square,
    colour_of,
    extras_for,
    is_usual_colour,
    mirror,
    mirrored,
    notes_after,
    squares_of,
    tidy,
    variety,
)
from clew.crossword.grid import BLOCK, EMPTY, MAX_SIDE, Cell, Slot, check_size
from clew.crossword.puzzle import MEMORY, Crossword, remembered, slots_needing_clues
from clew.errors import InputError
from clew.text import rich

SUFFIX = ".jpz"
_NAMESPACE = "http://crossword.info/xml/"
_TAGS = {  # in the order that the format's schema has them
    "title": "title",
    "date": "created",
    "author": "creator",
    "editor": "editor",
    "copyright": "copyright",
    "notes": "description",
}
_SIDES = {"T": "top-bar", "R": "right-bar", "B": "bottom-bar", "L": "left-bar"}
_VARIETIES = {
    "acrostic": "an acrostic",
    "sudoku": "a sudoku",
    "kakuro": "a kakuro",
    "word-search": "a word search",
}
_STAND_IN = "clew-no-squares"  # on the word of a clue that has none
_LIST = "clew-list"  # on such a clue: the heading that it belongs under
_UNDRAWN = {"top-right-number": "corner marks", "background-shape": "shapes"}
_SOLUTION_NUMBERS = ("bottom-right-number", "top-right-number", "bottom-left-number")
_NAMES = {"solve-state": "a solver's letters", "citation": "clues' explanations"}


def _unzipped(data: bytes, limit: int) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = next(
                info
                for info in archive.infolist()
                if not info.is_dir() and "__MACOSX" not in info.filename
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
    """An element's words, with their emphasis. A line break that only indents the XML is none."""

    def runs(node: Element, styles: frozenset[str]) -> list[rich.Run]:
        if style := rich.style_of_tag(node.tag):
            styles |= {style}
        found = [rich.Run("\n" if node.tag == "br" else unindented(node.text), styles)]
        for child in node:
            found += runs(child, styles)
            found.append(rich.Run(unindented(child.tail), styles))
        return found

    def unindented(words: str | None) -> str:
        return re.sub(r"\n[ \t]\s*", " ", words or "")

    return "" if element is None else tidy(rich.of_runs(runs(element, frozenset())))


def _xml(element: Element) -> str:
    """An element as text, to be kept until it is written again."""
    element.tail = None
    return tostring(element, encoding="unicode")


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
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "CROSSFIRE":
        hint = "export it from CrossFire as .puz or .jpz"
        raise InputError("this is a CrossFire file, which Clew does not read", hint=hint)
    grid = next(chain(root.iterfind(".//crossword/grid"), root.iterfind(".//coded/grid")), None)
    if grid is None:
        for tag, kind in _VARIETIES.items():
            if root.find(f".//{tag}") is not None:
                raise variety(kind)
        raise InputError("there is no crossword in this XML")
    try:
        parts = Parts(name, SUFFIX, squares=[])
        parts.is_arrowword = grid.find("cell/clue") is not None
        parts.is_coded = root.find(".//coded") is not None
        for node in chain(root.iter("crossword"), root.iter("coded")):
            parts.memory = {key: node.get(f"clew-{key}", "").split() for key in MEMORY}
        _read_squares(grid, parts)
        _read_clues(root, parts)
        _read_fields(root, grid, parts)
        return without_pointers(assemble(parts))
    except InputError:
        raise
    except (KeyError, ValueError, RecursionError):
        raise InputError("the grid or a cell lacks a whole number for its size or place") from None


def _square(cell: Element, parts: Parts) -> Square:
    rest = {key: value for key, value in cell.attrib.items() if key not in ("x", "y") and value}
    kind = rest.pop("type", "letter")
    square = Square(rest.pop("solution", EMPTY), label=rest.pop("number", ""))
    square.is_shown = rest.pop("hint", "") == "true"
    if kind == "clue" and square.content != EMPTY:
        square.is_shown = True
    elif kind != "letter":
        square = Square(BLOCK, is_missing=kind == "void")
    if square.is_shown:
        rest.pop("solve-state", None)
    square.bars = "".join(side for side, key in _SIDES.items() if rest.pop(key, "") == "true")
    if rest.get("background-shape") == "circle":
        square.is_circled = True
        del rest["background-shape"]
    colour = colour_of(rest.pop("background-color", None))
    if colour and not is_usual_colour(colour, square):
        square.shade = colour
    for key in _SOLUTION_NUMBERS if parts.is_arrowword else _SOLUTION_NUMBERS[:1]:
        if rest.get(key, "").isdecimal():
            square.solution_number = int(rest.pop(key))
    parts.unshown.update(_UNDRAWN[key] for key in rest.keys() & _UNDRAWN)
    parts.names.update(_NAMES.get(key, key) for key in rest.keys() - _UNDRAWN)
    children = [each for each in cell if not (parts.is_arrowword and each.tag in ("clue", "arrow"))]
    if children:
        parts.unshown.add("pictures" if parts.is_arrowword else "pictures and arrows")
    if rest or children:
        square.extra = {"attributes": rest, "children": list(map(_xml, children))}
    return square


def _read_squares(grid: Element, parts: Parts) -> None:
    width, height = int(grid.attrib["width"]), int(grid.attrib["height"])
    check_size(height, width)
    parts.squares = [[Square(BLOCK) for _ in range(width)] for _ in range(height)]
    for cell in grid.iterfind("cell"):
        row, col = int(cell.attrib["y"]) - 1, int(cell.attrib["x"]) - 1
        if not (0 <= row < height and 0 <= col < width):
            raise InputError(f"the cell at x={col + 1}, y={row + 1} is outside the grid")
        parts.squares[row][col] = _square(cell, parts)


def _span(written: str, size: int) -> range:
    """The rows or columns that `3`, `1-4` or `4-1` means, counted from 0."""
    first, _, last = written.partition("-")
    start, end = int(first) - 1, int(last or first) - 1
    if not (0 <= start < size and 0 <= end < size):
        raise InputError(f"a word has cells at {written}, outside the grid")
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)


def _cells(word: Element, parts: Parts) -> list[Cell]:
    cells: list[Cell] = []
    for piece in [word, *word.iterfind("cells")]:
        if "x" in piece.attrib:
            rows = _span(piece.attrib["y"], len(parts.squares))
            cols = _span(piece.attrib["x"], len(parts.squares[0]))
            cells += ((row, col) for row in rows for col in cols)
        if len(cells) > 8 * MAX_SIDE:
            raise InputError(f"a word has more than {8 * MAX_SIDE:,} cells")
    return cells


def _heading(title: str, index: int, clues: list[Clue]) -> str:
    """The direction of a list, which its cells or its place show if its title is not English."""
    if title.lower() in DIRECTIONS:
        return title.lower()
    steps = [clue.cells[:2] for clue in clues if len(clue.cells) > 1]
    across = sum(first[0] == second[0] for first, second in steps)
    down = sum(first[1] == second[1] for first, second in steps)
    if index < 2 and (across, down)[index] == len(steps):
        return DIRECTIONS[index]
    return title or "Clues"


def _read_clues_in_squares(root: Element, words: dict[str | None, Element], parts: Parts) -> None:
    for cell in root.iterfind(".//grid/cell[clue]"):
        square = int(cell.attrib["y"]) - 1, int(cell.attrib["x"]) - 1
        for element in cell.iterfind("clue"):
            word = words.get(element.get("word"))
            clue = Clue("Clues", "", _text(element), element.get("format", ""), square=square)
            clue.cells = [] if word is None else _cells(word, parts)
            parts.clues.append(clue)


def _read_clues(root: Element, parts: Parts) -> None:
    words = {word.get("id"): word for word in root.iterfind(".//crossword/word")}
    _read_clues_in_squares(root, words, parts)
    in_squares = {element.get("word", "") for element in root.iterfind(".//cell/clue")}
    groups = root.findall(".//clues")
    for index, group in enumerate(groups):
        clues = []
        for element in group.iterfind("clue"):
            if element.get("word") in in_squares:
                continue
            rest = dict(element.attrib)
            word = words.get(rest.pop("word", ""))
            clue = Clue(rest.pop(_LIST, ""), rest.pop("number", ""), _text(element))
            clue.enumeration = rest.pop("format", "")
            # A clue such as "See 2" names the other clue's word, so only its number places it.
            if rest.pop("is-link", None) is None and word is not None:
                clue.is_loose = _STAND_IN in word.attrib
                clue.cells = [] if clue.is_loose else _cells(word, parts)
            clue.extra = rest
            parts.names.update(_NAMES.get(key, f"clues' {key}") for key in rest)
            clues.append(clue)
        title = str(_text(group.find("title")))
        heading = _heading(title, index if len(groups) > 1 else 2, clues)
        if heading in DIRECTIONS and title:
            parts.headings.setdefault(heading, title)
        for clue in clues:
            clue.heading = clue.heading or heading
        parts.clues += clues


def _read_fields(root: Element, grid: Element, parts: Parts) -> None:
    for key, tag in _TAGS.items():
        stated = _text(root.find(f".//metadata/{tag}"))
        parts.fields[key] = stated or _text(root.find(f"applet-settings/{tag}"))
    instructions = _text(root.find(".//instructions"))
    parts.fields["notes"] = rich.joined("\n", [instructions, parts.fields["notes"]])
    unknown = [node for node in root.iterfind(".//metadata/*") if node.tag not in _TAGS.values()]
    parts.names.update(node.tag for node in unknown if _text(node))
    puzzle = root.find("rectangular-puzzle")
    parts.extra = {
        "instructions": instructions,
        "metadata": list(map(_xml, unknown)),
        "settings": list(map(_xml, root.iterfind("applet-settings"))),
        "look": list(map(_xml, grid.iterfind("grid-look"))),
        "attributes": {} if puzzle is None else dict(puzzle.attrib),
    }


def _wrap_plain_runs(element: Element) -> None:
    """Put each piece of text that is beside other elements in a `span`."""

    def spans(words: str | None) -> list[Element]:
        span = Element("span")
        span.text = words
        return [span] if words else []

    children = spans(element.text)
    element.text = None
    for child in element:
        children += [child, *spans(child.tail)]
        child.tail = None
    element[:] = children


def _add_text(parent: Element, tag: str, words: str, attributes: dict[str, str]) -> None:
    element = ElementTree.fromstring(f"<{tag}>{rich.to_html(tidy(words))}</{tag}>")
    if len(element):  # the schema has either plain text, or only elements
        _wrap_plain_runs(element)
    element.attrib = {key: value for key, value in attributes.items() if value}
    parent.append(element)


def _add_kept(parent: Element, kept: list[str]) -> None:
    parent.extend([ElementTree.fromstring(xml) for xml in kept])


def _add_fields(parent: Element, puzzle: Crossword) -> None:
    kept = extras_for(puzzle, SUFFIX).puzzle
    texts = {key: getattr(puzzle, key) for key in _TAGS}
    rest = notes_after(kept.get("instructions", ""), puzzle.notes)
    if rest is not None:
        texts["notes"] = rest
    metadata = SubElement(parent, "metadata")
    for key, tag in _TAGS.items():
        if texts[key]:
            _add_text(metadata, tag, texts[key], {})
    _add_kept(metadata, kept.get("metadata", []))
    if rest is not None:
        _add_text(parent, "instructions", kept["instructions"], {})


def _attributes(square: Square) -> dict[str, str]:
    attributes = dict(square.extra.get("attributes", {}))
    if square.content == BLOCK:
        attributes["type"] = "void" if square.is_missing else "block"
    elif square.content != EMPTY:
        attributes["solution"] = square.content
    if square.label:
        attributes["number"] = square.label
    if square.solution_number:
        attributes[_SOLUTION_NUMBERS[0]] = str(square.solution_number)
    if square.is_shown:
        attributes["hint"] = "true"
        attributes["solve-state"] = square.content
    if square.is_circled:
        attributes["background-shape"] = "circle"
    if square.shade:
        attributes["background-color"] = square.shade.upper()
    for side in square.bars:
        attributes[_SIDES[side]] = "true"
    return attributes


def _add_grid(parent: Element, puzzle: Crossword) -> dict[Cell, Element]:
    """Gives the element of each square."""
    squares = squares_of(puzzle, SUFFIX)
    if len(puzzle.clue_squares) == len(puzzle.slots):  # so that no number is needed
        squares = [[replace(square, label="") for square in row] for row in squares]
    if puzzle.runs_from_the_right:  # other programs draw the first column on the left
        mirror(squares)
    grid = SubElement(parent, "grid", width=str(puzzle.grid.width), height=str(puzzle.grid.height))
    usual_look = '<grid-look numbering-scheme="normal"/>'
    _add_kept(grid, extras_for(puzzle, SUFFIX).puzzle.get("look") or [usual_look])
    for y, row in enumerate(squares, 1):
        for x, square in enumerate(row, 1):
            cell = SubElement(grid, "cell", {"x": str(x), "y": str(y), **_attributes(square)})
            _add_kept(cell, square.extra.get("children", []))
    cells = list(product(range(puzzle.grid.height), range(puzzle.grid.width)))
    if puzzle.runs_from_the_right:
        cells = mirrored(cells, puzzle.grid.width)
    return dict(zip(cells, grid.iterfind("cell"), strict=True))


class _Lists:
    """Writes the words, and the lists of clues that refer to them."""

    def __init__(self, parent: Element, puzzle: Crossword, cells: dict[Cell, Element]) -> None:
        self._parent = parent
        self._cells = cells
        self._puzzle = puzzle
        self._is_mirrored = puzzle.runs_from_the_right
        self._lists: dict[str, Element] = {}
        self._words = 0

    def write(self) -> None:
        puzzle = self._puzzle
        heads = {name: head for head, further in puzzle.links.items() for name in further}
        needing_clues = set(slots_needing_clues(puzzle))
        words = {}
        for slot in puzzle.slots:
            is_clued = slot.name in puzzle.clues and slot.name not in heads
            if slot in needing_clues or is_clued or slot.name in puzzle.links or puzzle.code:
                parts = [slot, *puzzle.further_slots(slot)]
                words[slot.name] = self._word([cell for part in parts for cell in part.cells])
        for slot in [] if puzzle.code else puzzle.slots:
            if slot.name in words and slot.name in puzzle.clue_squares:
                self._clue_in_its_square(slot, words[slot.name])
            elif slot.name in words:
                self._clue(slot, {"word": words[slot.name]})
            elif slot.name in heads:
                head = puzzle.grid.slot(heads[slot.name])
                place = str(DIRECTIONS.index(head.direction) + 1)
                self._clue(slot, {"word": words[head.name], "is-link": place})
        for other in puzzle.other_clues:
            # Other readers need a word for every clue, and a square in every word.
            word = self._word(list(other.cells) or [min(puzzle.grid.open_cells())], not other.cells)
            attributes = {"word": word, "number": other.label, "format": other.enumeration}
            heading = other.heading
            if not other.cells and heading not in DIRECTIONS:  # they take only two lists, too
                attributes[_LIST] = heading
                heading = "down"
            _add_text(self._list(heading), "clue", other.text, attributes)
        self._parent.extend(self._lists.values())

    def _word(self, cells: list[Cell], is_a_stand_in: bool = False) -> str:
        self._words += 1
        word = SubElement(self._parent, "word", id=str(self._words))
        if is_a_stand_in:
            word.set(_STAND_IN, "true")
        for row, col in mirrored(cells, self._puzzle.grid.width) if self._is_mirrored else cells:
            SubElement(word, "cells", x=str(col + 1), y=str(row + 1))
        return str(self._words)

    def _list(self, heading: str) -> Element:
        if heading not in self._lists:
            usual = heading.capitalize() if heading in DIRECTIONS else heading
            title = rich.styled(self._puzzle.headings.get(heading, usual), rich.BOLD)
            self._lists[heading] = Element("clues", ordering="normal")
            _add_text(self._lists[heading], "title", title, {})
        return self._lists[heading]

    def _clue_in_its_square(self, slot: Slot, word: str) -> None:
        """The arrow is in the first letter's square, where it goes from one side to another."""
        puzzle = self._puzzle
        row, col = puzzle.clue_squares[slot.name]
        self._cells[row, col].set("type", "clue")
        attributes = {"word": word, "format": puzzle.enumerations.get(slot.name, "")}
        _add_text(self._cells[row, col], "clue", puzzle.clues.get(slot.name, ""), attributes)
        before, after = ("right", "left") if self._is_mirrored else ("left", "right")
        sides = [("top", "", "bottom")[row - slot.row + 1], (before, "", after)[col - slot.col + 1]]
        ends = {"from": "-".join(filter(None, sides))}
        ends["to"] = after if slot.direction == "across" else "bottom"
        SubElement(self._cells[slot.cells[0]], "arrow", ends)

    def _clue(self, slot: Slot, attributes: dict[str, str]) -> None:
        puzzle = self._puzzle
        parts = [slot, *puzzle.further_slots(slot)]
        attributes["number"] = ",".join(puzzle.label(part) for part in parts)
        attributes["format"] = puzzle.enumerations.get(slot.name, "")
        attributes |= extras_for(puzzle, SUFFIX).clues.get(slot.name, {})
        words = puzzle.clues.get(slot.name) or puzzle.pointer(slot)
        _add_text(self._list(slot.direction), "clue", words, attributes)


def write(puzzle: Crossword) -> str:
    kept = extras_for(puzzle, SUFFIX).puzzle
    tag = "crossword-compiler-applet" if kept.get("settings") else "crossword-compiler"
    root = Element(tag, xmlns=_NAMESPACE + tag)
    _add_kept(root, kept.get("settings", []))
    whole = SubElement(root, "rectangular-puzzle", xmlns=_NAMESPACE + "rectangular-puzzle")
    whole.attrib |= kept.get("attributes", {})
    _add_fields(whole, puzzle)
    crossword = SubElement(whole, "coded" if puzzle.code else "crossword")
    for name, answers in remembered(puzzle).items():
        crossword.set(f"clew-{name}", " ".join(answers))
    _Lists(crossword, puzzle, _add_grid(crossword, puzzle)).write()
    for element in root.iter():
        if element.tag in ("metadata", "cell", "word", "clues", "clue"):
            element.tail = "\n"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
