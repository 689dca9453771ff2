"""Measuring and wrapping text."""

from clew.draw import _fonts
from clew.files import FilePath


def width_of(text: str, size: float, bold: bool = False, font: FilePath | None = None) -> float:
    return float(_fonts.load(_fonts.path_of(font, bold)).stringWidth(text, size))


def wrap(
    text: str, size: float, width: float, bold: bool = False, font: FilePath | None = None
) -> list[str]:
    """Lines no wider than `width`. A word that is wider than that is split, never cut."""
    lines, line = [], ""
    for word in text.split():
        if line and width_of(f"{line} {word}", size, bold, font) <= width:
            line += f" {word}"
            continue
        lines += [line] * bool(line)
        line, used = "", 0.0
        for character in word:
            advance = width_of(character, size, bold, font)
            if line and used + advance > width:
                lines.append(line)
                line, used = "", 0.0
            line, used = line + character, used + advance
    return lines + [line] * bool(line)
