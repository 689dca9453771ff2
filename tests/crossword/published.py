"""What a crossword file says, field by field, read with nothing from Clew.

Each reader gives a mapping from the name of a field, such as `("answer", 0, 3)`, to its value.
"""

import html
import io
import json
import re
import unicodedata
import zipfile
from xml.etree import ElementTree

import puz

_SIDES = {"T": (0, 0, "top"), "L": (0, 0, "left"), "B": (1, 0, "top"), "R": (0, 1, "left")}


def _words(markup):
    """Text with its tags in one spelling, and its spaces single."""
    same = {"em": "i", "strong": "b"}
    markup = re.sub(r"<(/?)(em|strong)>", lambda tag: f"<{tag[1]}{same[tag[2]]}>", str(markup))
    markup = re.sub("[\x80-\x9f]", lambda sign: sign[0].encode("latin-1").decode("cp1252"), markup)
    markup = re.sub(r"<br ?/?>|</?span>", lambda tag: " " * ("br" in tag[0]), markup)
    return " ".join(unicodedata.normalize("NFC", html.unescape(markup)).split())


def _add_bars(fields, row, col, sides):
    for side in sides:
        down, right, name = _SIDES[side]
        if 0 < (row + down if name == "top" else col + right) < fields["size"][name == "left"]:
            fields["bar", row + down, col + right, name] = True


def _ipuz_squares(data, fields):
    empty = str(data.get("empty", 0))
    for row, line in enumerate(data["puzzle"]):
        for col, square in enumerate(line):
            square = square if isinstance(square, dict) else {"cell": square}
            label = square.get("cell", empty)
            fields["label", row, col] = "0" if str(label) == empty else str(label)
            style = dict(square.get("style", {}))
            _add_bars(fields, row, col, style.pop("barred", ""))
            fields |= {(key, row, col): str(value).upper() for key, value in style.items()}
    for row, line in enumerate(data.get("solution", [])):
        for col, square in enumerate(line):
            answer = square.get("value") if isinstance(square, dict) else square
            if answer and str(answer) not in ("#", empty, fields["label", row, col]):
                fields["answer", row, col] = answer


def of_ipuz(content):
    data = json.loads(re.search(r"(?s)\{.*\}", content.decode("utf-8-sig"))[0], strict=False)
    fields = {"size": (data["dimensions"]["height"], data["dimensions"]["width"])}
    _ipuz_squares(data, fields)
    for heading, clues in data.get("clues", {}).items():
        for clue in clues:
            clue = clue if isinstance(clue, dict) else {"number": clue[0], "clue": clue[1]}
            for key, value in clue.items():
                if key == "continued":
                    value = [(each["direction"], str(each["number"])) for each in value]
                fields["clue", heading, str(clue["number"]), key] = _words(value)
    rest = data.keys() - {"puzzle", "solution", "clues", "dimensions", "version", "empty", "block"}
    return fields | {key: _words(data[key]) for key in rest}


def _inner(element):
    parts = [f"<{each.tag}>{_inner(each)}</{each.tag}>{each.tail or ''}" for each in element]
    return (element.text or "") + "".join(parts)


def _jpz_cells(word):
    cells = []
    for piece in [word, *word]:
        if "x" in piece.attrib:
            xs, ys = ([*map(int, piece.get(axis).split("-"))] for axis in "xy")
            cells += [(x, y) for x in range(xs[0], xs[-1] + 1) for y in range(ys[0], ys[-1] + 1)]
    return cells


def of_jpz(content):
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = archive.read(archive.namelist()[0])
    root = ElementTree.fromstring(content.strip().replace(b"&nbsp;", b" "))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    grid = root.find(".//grid")
    fields = {"size": (int(grid.get("height")), int(grid.get("width")))}
    fields |= {each.tag: _words(_inner(each)) for each in root.iterfind(".//metadata/*")}
    for cell in grid.iter("cell"):
        attributes = dict(cell.attrib)
        row, col = int(attributes.pop("y")) - 1, int(attributes.pop("x")) - 1
        bars = [key for key in attributes if key.endswith("-bar")]
        _add_bars(
            fields, row, col, [key[0].upper() for key in bars if attributes.pop(key) == "true"]
        )
        fields |= {(key, row, col): value.upper() for key, value in attributes.items()}
    words = {word.get("id"): _jpz_cells(word) for word in root.iter("word")}
    for group in root.iter("clues"):
        heading = "".join(group.find("title").itertext()).strip().lower()
        for clue in group.iter("clue"):
            place = ("clue", heading, clue.get("number"))
            fields[place] = _words(_inner(clue))
            fields[*place, "cells"] = words.get(clue.get("word"))
            fields[*place, "format"] = clue.get("format")
    return fields


def _in_any_order(marks):
    return "".join(sorted(marks[0]))


def of_xd(content):
    lines = [line.strip() for line in content.decode().splitlines()]
    fields = {}
    rows = []
    for line in lines:
        if clue := re.fullmatch(r"([AD]\d+)\. (.*) ~ (.*)", line):
            words = re.sub(r" ?\\ ?", "\n", clue[2])
            fields["clue", clue[1]] = re.sub(r"(\{\W|\W\})+", _in_any_order, words)
        elif extra := re.fullmatch(r"([AD]\d+) \^(\w+): ?(.*)", line):
            fields["clue", extra[1], extra[2].lower()] = extra[3]
        elif header := re.fullmatch(r"(\w+): (.*)", line):
            fields[header[1].lower()] = header[2]
        elif re.fullmatch(r"[\w#.]{3,}", line) and not any(key[0] == "clue" for key in fields):
            rows.append(line)
    rebus = dict(re.findall(r"(\S)=([^\s,]+)", fields.pop("rebus", "")))
    for row, line in enumerate(rows):
        for col, key in enumerate(line):
            fields["answer", row, col] = "#" if key == "." else rebus.get(key, key).upper()
    return fields


def of_puz(content):
    if content[0x18:0x1B] == bytes(3):  # no version, which the library will not read
        return {}
    file = puz.load(content)
    fields = {key: _words(getattr(file, key)) for key in ("title", "author", "copyright", "notes")}
    fields["size"] = file.height, file.width
    fields |= {("clue", at): _words(clue) for at, clue in enumerate(file.clues)}
    fields["circles"] = [at for at, mark in enumerate(file.markup().markup) if mark & 0x80]
    fields["a solver's letters"] = any(map(str.isalpha, file.fill))
    if file.solution_state & puz.SolutionState.Locked:
        return fields | {"locked solution": file.solution}
    rebus = file.rebus()
    for at, letter in enumerate(file.solution):
        fields["answer", at] = rebus.get_rebus_solution(at) or letter
    return fields


READERS = {".ipuz": of_ipuz, ".jpz": of_jpz, ".xd": of_xd, ".puz": of_puz}


def lost(suffix, before, after):
    """The fields of one file that a second lacks, or has otherwise."""
    first, second = READERS[suffix](before), READERS[suffix](after)
    return {
        key: (value, second.get(key))
        for key, value in first.items()
        if value and value != second.get(key)
    }
