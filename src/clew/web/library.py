"""The user's library on disk: one SQLite file, which any number of servers may share.

To the server an item is JSON with an `id`, its `writers`, and the keys of its steps to undo and
redo in `past` and `future`. Each step is stored once, so a key never rewrites a long history.
static/scripts/library/versions.js says what becomes of two versions that were made apart.
"""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from clew.errors import InputError
from clew.messages import Message, Option

VERSION = 1  # of the tables; tests/fixtures has a sample
FILE_NAME = "library.sqlite"
WAIT_SECONDS = 30  # for another server's write
Item = dict[str, Any]

# A row's `serial` is that of the write which made it, so a page can ask for just what is new.
_TABLES = (
    "CREATE TABLE library (id TEXT NOT NULL, token TEXT NOT NULL)",
    "CREATE TABLE items (id TEXT PRIMARY KEY, serial INTEGER NOT NULL UNIQUE, item TEXT NOT NULL)",
    "CREATE TABLE steps (item TEXT NOT NULL, key TEXT NOT NULL, serial INTEGER NOT NULL,"
    " patch TEXT NOT NULL, PRIMARY KEY (item, key))",
    "CREATE TABLE lists (key TEXT PRIMARY KEY, content BLOB NOT NULL)",
)
_NEWER_STEPS = """
    SELECT ifnull(group_concat(json_quote(key) || ':' || patch), '') FROM steps
    WHERE item = ? AND serial > ?
"""
_LISTS_OF_AN_ITEM = """
    SELECT key FROM lists
    WHERE EXISTS (SELECT 1 FROM items WHERE id = :id AND instr(item, lists.key))
    OR EXISTS (SELECT 1 FROM steps WHERE item = :id AND instr(patch, lists.key))
"""
_DROP_IF_UNUSED = """
    DELETE FROM lists WHERE key = :key
    AND NOT EXISTS (SELECT 1 FROM items WHERE instr(item, :key))
    AND NOT EXISTS (SELECT 1 FROM steps WHERE instr(patch, :key))
"""


def usual_folder() -> Path:
    return platformdirs.user_data_path("clew", appauthor=False)


def _new_token() -> str:
    return secrets.token_hex(24)


def _is_later(item: Item, stored: Item) -> bool:
    """Whether an item has every change that the stored version has, and more."""
    writes = dict(item["writers"])
    stored_writes = dict(stored["writers"])
    has_all = all(writes.get(tab, 0) >= count for tab, count in stored_writes.items())
    return has_all and writes != stored_writes


def _replace_steps(database: sqlite3.Connection, item: Item, serial: int) -> None:
    """Drop the steps that an item no longer names, and add those that are new."""
    wanted = {*item["past"], *item["future"]}
    held = {key for (key,) in database.execute("SELECT key FROM steps WHERE item = :id", item)}
    for key in held - wanted:
        database.execute("DELETE FROM steps WHERE item = ? AND key = ?", (item["id"], key))
    for key in (wanted - held) & item["steps"].keys():
        step = (item["id"], key, serial, json.dumps(item["steps"][key]))
        database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", step)


class Library:
    """Every method is one transaction, which a kill either leaves whole or leaves out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().absolute()
        self._path = self.folder / FILE_NAME
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            self._path.chmod(0o600)  # one that was copied here may be open to others
        except OSError as error:
            raise self._unusable(error.strerror) from None
        with self._transaction("IMMEDIATE") as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise self._unusable("a newer Clew wrote it")
            if version == 0:
                for table in _TABLES:
                    database.execute(table)
                names = (secrets.token_hex(8), _new_token())
                database.execute("INSERT INTO library VALUES (?, ?)", names)
                database.execute(f"PRAGMA user_version = {VERSION}")
            (self.id,) = database.execute("SELECT id FROM library").fetchone()

    def _unusable(self, reason: object) -> InputError:
        return InputError(
            f"the library at {self._path} cannot be used: {reason}",
            hint=Message("choose another folder with ", Option("library")),
        )

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        address = f"{self._path.as_uri()}?mode=rw"  # so that a file which has gone is not made anew
        try:
            with closing(sqlite3.connect(address, WAIT_SECONDS, uri=True)) as database, database:
                database.execute(f"BEGIN {kind}")
                yield database
        except sqlite3.Error as error:
            raise self._unusable(error) from None

    def token(self) -> str:
        """The secret that shows a browser to be the owner's."""
        with self._transaction() as database:
            return str(database.execute("SELECT token FROM library").fetchone()[0])

    def renew_token(self) -> None:
        with self._transaction("IMMEDIATE") as database:
            database.execute("UPDATE library SET token = ?", (_new_token(),))

    def put(self, item: Item) -> None:
        """Store an item with its new `steps`, unless that would lose a change that is stored."""
        head = {key: value for key, value in item.items() if key != "steps"}
        with self._transaction("IMMEDIATE") as database:
            stored = database.execute("SELECT item FROM items WHERE id = :id", item).fetchone()
            if stored and not _is_later(item, json.loads(stored[0])):
                return
            is_removed = item.get("isRemoved")
            lists = database.execute(_LISTS_OF_AN_ITEM, item).fetchall() if is_removed else []
            (serial,) = database.execute("SELECT ifnull(max(serial), 0) + 1 FROM items").fetchone()
            database.execute(
                "REPLACE INTO items VALUES (?, ?, ?)", (item["id"], serial, json.dumps(head))
            )
            _replace_steps(database, item, serial)
            for (key,) in lists:
                database.execute(_DROP_IF_UNUSED, {"key": key})

    def changes(self, since: int = 0) -> tuple[int, str]:
        """The latest serial; and as JSON, each item written after one, with its newer steps.

        The stored texts are joined as they are: to parse a large library would take seconds.
        """
        items = []
        latest = since
        with self._transaction() as database:
            rows = database.execute("SELECT * FROM items WHERE serial > ?", (since,)).fetchall()
            for name, serial, head in rows:
                (steps,) = database.execute(_NEWER_STEPS, (name, since)).fetchone()
                left_open = head.removesuffix("}")
                items.append(left_open + ', "steps": {' + steps + "}}")
                latest = max(latest, serial)
        return latest, f"[{', '.join(items)}]"

    def keep_list(self, content: bytes) -> None:
        """Store a word list under its digest."""
        key = hashlib.sha256(content).hexdigest()
        with self._transaction("IMMEDIATE") as database:
            database.execute("INSERT OR IGNORE INTO lists VALUES (?, ?)", (key, content))

    def word_list(self, key: str) -> bytes | None:
        with self._transaction() as database:
            found = database.execute("SELECT content FROM lists WHERE key = ?", (key,)).fetchone()
        return found[0] if found else None
