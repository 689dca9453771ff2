"""Saving one or several results to the file that `-o` names."""

import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeGuard

from clew import files
from clew.cli import console, options, stopping
from clew.draw import Picture


def is_picture(path: Path | None) -> TypeGuard[Path]:
    return path is not None and path.suffix.lower() in options.PICTURES


@stopping.saving()
def save_pictures(pictures: Sequence[Picture], path: Path, font: str | None) -> None:
    """Save pictures as the pages of a PDF, or else as files numbered from `name-1`."""
    if path.suffix.lower() == ".pdf":
        from clew.draw import pdf

        files.write_bytes(path, pdf.render(pictures, font))
    else:
        for picture, name in zip(pictures, numbered(path, len(pictures)), strict=True):
            picture.save(name, font=font)


def numbered(path: Path, count: int) -> list[Path]:
    """The names for some results: `name` for one, or else `name-1`, `name-2` and so on."""
    if count == 1:
        return [path]
    names = [path.with_stem(f"{path.stem}-{n + 1:0{len(str(count))}}") for n in range(count)]
    console.note(f"writing {names[0]} to {names[-1]}")
    return names


def write_lines(lines: Iterable[str], path: Path | None) -> None:
    """Stream lines to a file, which is replaced only at the end, or to standard output.

    After Ctrl-C, the file has the lines that were finished.
    """
    if path is not None:
        with files.writing(path) as stream:
            stream.writelines(f"{line}\n".encode() for line in stopping.until_stopped(lines))
        return
    flushed = 0.0
    for line in lines:
        sys.stdout.write(f"{line}\n")
        if time.monotonic() - flushed > 0.1:  # a slow search must not keep a pipe waiting
            sys.stdout.flush()
            flushed = time.monotonic()
