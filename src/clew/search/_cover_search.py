"""Set the exact-cover kernel up for numbered items, and run it a slice at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from clew.jit import Array, Kernel
from clew.rng import Random, keys
from clew.search import _cover_kernel as kernel
from clew.search.budget import Budget
from clew.search.outcome import Stats

SLICE = 5_000_000  # steps of work between looks at the clock
INTERPRETED_SLICE = 5_000
MOST_BATCH = 256

_advance = Kernel(kernel.advance, "the exact-cover search")


class CoverSearch:
    """Items below `required` must be covered. No option may hold an item twice."""

    def __init__(self, options: Sequence[Sequence[int]], required: int, items: int) -> None:
        self._required, self._items = required, items
        self._lengths = np.fromiter(map(len, options), np.int64, len(options))
        self._item_of = np.fromiter(chain.from_iterable(options), np.uint32)
        self._cover = self._tables(np.argsort(self._item_of, kind="stable"))

    def restart(self, random: Random) -> None:
        """Start again in a random order, from now on favouring the items that have failed most."""
        failures = self._cover.items["failures"]
        ranks = keys(random.bits(), range(1), len(self._lengths))[0]
        self._cover = self._tables(np.lexsort([np.repeat(ranks, self._lengths), self._item_of]))
        self._cover.items["failures"], self._cover.run["learning"] = failures, 1

    def _tables(self, members: Array) -> kernel.Cover:
        lengths, ends = self._lengths, np.cumsum(self._lengths)
        nodes = np.zeros(len(members), kernel.NODE)
        nodes["subject"] = self._item_of
        nodes["first"], nodes["end"] = np.repeat([ends - lengths, ends], lengths, axis=1)
        nodes["at"][members] = np.arange(len(members))
        items, sizes = (
            np.zeros(self._items, kernel.ITEM),
            np.bincount(self._item_of, minlength=self._items),
        )
        items["start"], items["end"] = np.cumsum(sizes) - sizes, np.cumsum(sizes)
        items["rank"] = np.arange(self._items)
        run = np.zeros(1, kernel.RUN)
        run["required"] = run["open"] = self._required
        return kernel.Cover(
            run=run,
            nodes=nodes,
            items=items,
            members=members.astype(np.uint32),
            option_of=np.repeat(np.arange(len(lengths)), lengths),
            open_items=np.arange(self._required, dtype=np.uint32),
            trail=np.zeros(len(members) + self._items, np.int32),
            levels=np.zeros(self._required + 1, kernel.LEVEL),
        )

    def covers(self, stats: Stats, budget: Budget) -> Iterator[list[int] | None]:
        """Each cover as its options' numbers, and None between slices."""
        cover, finished, batch, width = self._cover, False, 1, self._required + 1
        out = np.zeros((max(1, min(MOST_BATCH, 2**20 // width)), width), np.int64)
        run = cover.run[0]
        while not finished:
            if _advance.may_interpret:
                finished = _advance.interpreted(cover, INTERPRETED_SLICE, out[:batch])
            else:
                with budget.paused():
                    advance = _advance.load(cover, SLICE, out)
                finished = advance(cover, SLICE, out[:batch])
            stats.nodes += int(run["nodes"])
            for row in out[: run["found"]].tolist():
                stats.solutions += 1
                batch += 1  # batches start at one, so that the search stays lazy
                yield row[1 : 1 + row[0]]
            if not finished:
                yield None
