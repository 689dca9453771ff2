"""The file that records a count's finished parts. docs/long-searches.md describes the format."""

import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from clew import files
from clew.errors import InputError, warn

FORMAT = "clew-checkpoint"
VERSION = 2
MAX_BYTES = 16 * files.MEGABYTE
SAVE_SECONDS = 1.0
REPORT_SECONDS = 0.1


class Identity(NamedTuple):
    """What is searched, in words; and the `earlier` words that a checkpoint may have for the same.

    `unseen` is something that the search reads, and that these words cannot vouch for.
    """

    words: str
    earlier: tuple[str, ...] = ()
    unseen: str | None = None


def _checksum(fields: dict[str, Any]) -> str:
    canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


class Checkpoint:
    """The finished parts of a count: `done` maps each one's number to its solutions and nodes.

    A search for the best keeps the positions of its `best` so far. With no path, nothing is kept.
    """

    def __init__(self, path: files.FilePath | None, problem: str | Identity, parts: int) -> None:
        self._path = None if path is None else Path(path)
        self._identity = Identity(problem) if isinstance(problem, str) else problem
        self.best: tuple[int, ...] | None = None
        self.is_weakly_known = False  # as in format 1, which did not record what a test does
        self._parts = parts
        self.done: dict[int, tuple[int, int]] = {}
        self._saved: object = None
        self._saved_at = time.monotonic()
        self._due = 0.0
        if self._path is not None:
            if self._path.exists():
                self._load(self._path)
            elif self._identity.unseen:
                warn(
                    f"the search reads {self._identity.unseen}, so it will resume only with a name="
                )
            files.check_writable(self._path)
            self.save()

    def _load(self, path: Path) -> None:
        def refusal(cause: str) -> InputError:
            return InputError(cause, file=str(path), hint="it was left as it is; name another file")

        data = files.read_bytes(path, MAX_BYTES)
        try:
            fields = json.loads(data)
            name = fields["format"]
            version = fields["version"]
            if name == FORMAT and version > VERSION:
                raise refusal(f"this checkpoint has format version {version}, from a newer Clew")
            is_sound = name == FORMAT and fields.pop("sha256") == _checksum(fields)
            problem = fields["problem"]
            parts = fields["parts"]
            done = {number: (found, nodes) for number, found, nodes in fields["done"]}
            best = fields.get("best") and tuple(map(int, fields["best"]))
            is_sound &= all(0 <= number < parts and min(pair) >= 0 for number, pair in done.items())
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, RecursionError):
            is_sound = False
        if not is_sound:
            raise refusal("this is not a checkpoint, or it is damaged")
        words, earlier, unseen = self._identity
        if problem not in (words, *earlier) or parts != self._parts:
            if " search" in str(problem) and " search" in words:  # known only by digests
                raise refusal("this checkpoint is of a search with other sets, code or values")
            raise refusal(f"this checkpoint is of {problem}, not of {words}")
        if unseen and version > 1:
            cause = f"the search reads {unseen}, so this checkpoint may be of another"
            raise InputError(
                cause, file=str(path), hint="if it is of this one, give the run a name="
            )
        self.done = done
        self.best = best
        self.is_weakly_known = version == 1 and problem != words
        self._saved = len(done), best

    def save_if_due(self, progress: Callable[[float], None] | None) -> None:
        """To be called often. It saves, and reports the fraction done, only now and then."""
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + REPORT_SECONDS
            if time.monotonic() - self._saved_at >= SAVE_SECONDS:
                self.save()
            if progress:
                progress(len(self.done) / max(1, self._parts))

    def save(self) -> None:
        if self._path is None or self._saved == (len(self.done), self.best):
            return
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "problem": self._identity.words,
            "best": self.best,
            "parts": self._parts,
            "done": [[number, *pair] for number, pair in sorted(self.done.items())],
        }
        content = json.dumps({**fields, "sha256": _checksum(fields)})
        with files.writing(self._path, is_an_update=True) as stream:
            stream.write(f"{content}\n".encode())
        self._saved = len(self.done), self.best
        self._saved_at = time.monotonic()
