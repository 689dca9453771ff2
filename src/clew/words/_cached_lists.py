"""A long word list is read once. After that it comes from the cache, with the same notes."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

import clew
from clew import cache
from clew.errors import recording, warn
from clew.words.scored import WordList, list_later

T = TypeVar("T")
# All the code that a list's entries and its index depend on.
_SOURCES = ("text/*.py", "pasted/*.py", "words/*.py", "crossword/fill/lexicon.py")


@functools.cache
def _code() -> str:
    package = Path(clew.__file__).parent
    sources = (path for pattern in _SOURCES for path in package.glob(pattern))
    return cache.digest(cache.digest_of_files(sources), sys.version, np.__version__)


def cached(kind: str, make: Callable[[], T], *made_from: object) -> T:
    """What `make` gives, which must depend on nothing but `made_from`."""
    return cache.kept(f"{kind}-{cache.digest(_code(), *made_from)}", make)


def cached_list(read: Callable[[], dict[str, int]], *made_from: object) -> WordList:
    """The list that `read` gives, which must depend on nothing but `made_from`."""
    key = cache.digest(_code(), *made_from)
    name = f"words-{key}"
    if (kept := cache.get(name)) is None:
        with recording() as notes:
            scores = read()
        values = np.fromiter(scores.values(), np.int32, len(scores))
        cache.put(name, (notes, " ".join(scores), values))
        return list_later(key, lambda: scores)
    notes, entries, values = kept
    for note in notes:
        warn(note)
    return list_later(key, lambda: dict(zip(entries.split(), values.tolist(), strict=True)))
