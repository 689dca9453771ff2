"""The file that records a count's finished parts. docs/long-searches.md describes the format."""

import hashlib
import json
import time
from pathlib import Path
from typing import Any

from clew import files
from clew.errors import InputError

FORMAT, VERSION = "clew-checkpoint", 1
MAX_BYTES = 16 * files.MEGABYTE
SAVE_SECONDS = 1.0


def _checksum(fields: dict[str, Any]) -> str:
    canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


class Checkpoint:
    """`done` maps a part's number to its solutions and nodes. With no path, nothing is kept."""

    def __init__(self, path: files.FilePath | None, problem: str, parts: int) -> None:
        self._path = None if path is None else Path(path)
        self._problem, self._parts = problem, parts
        self.done: dict[int, tuple[int, int]] = {}
        self._saved, self._saved_at = -1, time.monotonic()
        if self._path is not None:
            if self._path.exists():
                self._load(self._path)
            files.check_writable(self._path)
            self.save()

    def _load(self, path: Path) -> None:
        def refusal(cause: str) -> InputError:
            return InputError(cause, file=str(path), hint="it was left as it is; name another file")

        data = files.read_bytes(path, MAX_BYTES)
        try:
            fields = json.loads(data)
            name, version = fields["format"], fields["version"]
            if name == FORMAT and version > VERSION:
                raise refusal(f"this checkpoint has format version {version}, from a newer Clew")
            is_sound = name == FORMAT and fields.pop("sha256") == _checksum(fields)
            problem, parts = fields["problem"], fields["parts"]
            done = {number: (found, nodes) for number, found, nodes in fields["done"]}
            is_sound &= all(0 <= number < parts and min(pair) >= 0 for number, pair in done.items())
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, RecursionError):
            is_sound = False
        if not is_sound:
            raise refusal("this is not a checkpoint, or it is damaged")
        if (problem, parts) != (self._problem, self._parts):
            raise refusal(f"this checkpoint is of {problem}, not of {self._problem}")
        self.done, self._saved = done, len(done)

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self._path is None or self._saved == len(self.done):
            return
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "problem": self._problem,
            "parts": self._parts,
            "done": [[number, *pair] for number, pair in sorted(self.done.items())],
        }
        content = json.dumps({**fields, "sha256": _checksum(fields)})
        files.write_bytes(self._path, f"{content}\n".encode())
        self._saved, self._saved_at = len(self.done), time.monotonic()
