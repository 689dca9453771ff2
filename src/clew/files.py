"""Bytes in and out: bounded reads and atomic writes."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from clew.errors import ClewError, InputError

FilePath = str | os.PathLike[str]
MEGABYTE = 10**6
_CHUNK = 1 << 20


def name_of(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def reading(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file, or standard input for "-"."""
    if path == "-":
        yield sys.stdin.buffer
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (closed below, out of the handler's reach)
    except OSError as error:
        raise InputError(f"cannot be read: {_reason(error)}", file=name_of(path)) from None
    with stream:
        yield stream


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The whole of a file that has at most `limit` bytes."""
    too_large = InputError(
        f"is larger than the limit of {limit / MEGABYTE:,.0f} MB", file=name_of(path)
    )
    with reading(path) as stream:
        if path != "-" and Path(path).stat().st_size > limit:
            raise too_large
        chunks, size = [], 0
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


@contextmanager
def writing(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file only once all of them are on disk."""
    target = Path(path).resolve()
    draft = target.with_name(f".clew-{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():  # a device or pipe must not be replaced
            with target.open("wb") as stream:
                yield stream
            return
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except ClewError:
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {_reason(error)}", file=os.fspath(path)) from None


def write_bytes(path: FilePath, data: bytes) -> None:
    with writing(path) as stream:
        stream.write(data)
