"""Bytes in and out: bounded reads and atomic writes."""

import filecmp
import io
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, BinaryIO

from clew.errors import ClewError, InputError, warn

FilePath = str | os.PathLike[str]
File = FilePath | IO[Any]  # named, or open
MEGABYTE = 10**6
OLD = ".old"  # marks the name of a file that was replaced
_CHUNK = 1 << 20
_MOST_NAMED = 3  # files
REPLACE_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds

_drafts: set[Path] = set()  # those that are being written now


class Guard:
    """While a command runs, each file that it replaces is kept beside the new one.

    Only once the command `has_succeeded` is a copy let go: that of a file which the user named as
    the output, and which was not also read. However else the command ends, nothing is lost.
    """

    current: "Guard | None" = None

    def __init__(self) -> None:
        self.inputs: set[tuple[int, int]] = set()  # each as its device and its number there
        self.outputs: set[Path] = set()
        self.has_succeeded = False
        self._copies: list[tuple[Path, Path, bool]] = []  # of what, where, and whether it may go

    def __enter__(self) -> "Guard":
        Guard.current = self
        return self

    def __exit__(self, *_: object) -> None:
        Guard.current = None
        kept = []
        for path, copy, may_go in self._copies:
            if may_go and self.has_succeeded:
                copy.unlink(missing_ok=True)
            else:
                kept.append((path, copy))
        for path, copy in kept[:_MOST_NAMED]:
            warn(f"{path} is replaced, and what it held is kept as {copy}")
        if kept[_MOST_NAMED:]:
            warn(f"so are {len(kept) - _MOST_NAMED:,} more")

    def keep(self, path: Path) -> None:
        """Copy a file to the first free name of `a.old.txt`, `a.old2.txt` and so on."""
        status = path.stat()
        is_an_input = (status.st_dev, status.st_ino) in self.inputs
        copy = free_name(path, OLD)
        try:
            copy.hardlink_to(path.resolve())  # which takes no time and no room
        except OSError:
            shutil.copy2(path, copy)
        self._copies.append((path, copy, path.resolve() in self.outputs and not is_an_input))


def free_name(path: Path, mark: str = "") -> Path:
    """The first name that no file has: a path's own with a mark, and then with 2, 3 and so on."""
    names = (f"{path.stem}{mark}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in map(path.with_stem, names) if not os.path.lexists(name))


def _note_input(stream: BinaryIO) -> None:
    if Guard.current:
        with suppress(OSError, ValueError):  # it may be no real file
            status = os.fstat(stream.fileno())
            Guard.current.inputs.add((status.st_dev, status.st_ino))


def name_of(path: File) -> str:
    """What to call a file in a message."""
    if not isinstance(path, str | os.PathLike):
        return str(getattr(path, "name", "the open file"))
    return "standard input" if path == "-" else os.fspath(path)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def reading(path: File) -> Iterator[BinaryIO]:
    """Open a file, or standard input for "-". One that is open already is left open."""
    if path == "-" or not isinstance(path, str | os.PathLike):
        given: Any = sys.stdin.buffer if path == "-" else path
        _note_input(given)
        yield io.BytesIO(given.read().encode()) if hasattr(given, "encoding") else given
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (closed below, out of the handler's reach)
    except OSError as error:
        raise InputError(f"cannot be read: {_reason(error)}", file=name_of(path)) from None
    with stream:
        _note_input(stream)
        yield stream


def size_of(path: File) -> int:
    """The bytes in a named file, or 0 where that is not known before it is read."""
    if isinstance(path, str | os.PathLike) and path != "-" and Path(path).is_file():
        return Path(path).stat().st_size
    return 0


def read_bytes(path: File, limit: int) -> bytes:
    """The whole of a file that has at most `limit` bytes."""
    too_large = InputError(
        f"is larger than the limit of {limit / MEGABYTE:,.0f} MB", file=name_of(path)
    )
    with reading(path) as stream:
        if size_of(path) > limit:
            raise too_large
        chunks = []
        size = 0
        while chunk := stream.read(_CHUNK):
            chunks.append(chunk)
            size += len(chunk)
            if size > limit:
                raise too_large
    return b"".join(chunks)


def check_writable(path: FilePath) -> None:
    """Fail now, rather than after a long search, if the result could not be saved."""
    target = Path(path).resolve()
    if target.is_dir():
        cause = "it is a folder"
    elif not target.parent.is_dir():
        cause = "its folder does not exist"
    elif not os.access(target if target.exists() else target.parent, os.W_OK):
        cause = "permission denied"
    else:
        return
    raise InputError(f"cannot be written: {cause}", file=os.fspath(path))


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses for a moment while a virus scanner or an indexer has either file open."""
    for seconds in REPLACE_WAITS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)


def discard_drafts() -> None:
    """For a process that must end at once, in the middle of writing."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


@contextmanager
def writing(path: FilePath, *, is_an_update: bool = False) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file only once all of them are on disk.

    Unless it `is_an_update`, as of a checkpoint, any `Guard` keeps the old file too.
    """
    target = Path(path).resolve()
    draft = target.with_name(f".clew-{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():  # a device or pipe must not be replaced
            with target.open("wb") as stream:
                yield stream
            return
        try:
            _drafts.add(draft)
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
                if Guard.current and not is_an_update and not filecmp.cmp(draft, target, False):
                    Guard.current.keep(Path(path))
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
            _drafts.discard(draft)
    except ClewError:
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {_reason(error)}", file=os.fspath(path)) from None


def suffix_of(target: File, format: str | None) -> str:
    """The extension that stands for a format such as "png", or else the one that a file has."""
    if format is not None:
        return f".{format.lower().lstrip('.')}"
    return Path(name_of(target)).suffix.lower()


def write_bytes(target: File, data: bytes) -> None:
    """Write to an open file; or replace a named one by a whole new one, or leave it as it was."""
    if isinstance(target, str | os.PathLike):
        with writing(target) as stream:
            stream.write(data)
    elif hasattr(target, "encoding"):
        try:
            target.write(data.decode())
        except UnicodeDecodeError:
            raise InputError("this format is not text", hint='open the file with "wb"') from None
    else:
        target.write(data)
