"""Set the exact-cover kernel up for numbered items, and run it a slice at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from clew.errors import InputError
from clew.jit import Kernel, random_state
from clew.rng import Random
from clew.search import _cover_kernel as kernel
from clew.search.budget import Budget
from clew.search.outcome import Stats

SLICE = 20_000_000  # steps of work between looks at the clock
INTERPRETED_SLICE = 5_000
MOST_BATCH = 256

_advance = Kernel(kernel.advance, "the exact-cover search")


class CoverSearch:
    """Items below `required` must be covered. No option may hold an item twice."""

    def __init__(self, options: Sequence[Sequence[int]], required: int, items: int) -> None:
        if max(len(options), items) > kernel.MOST:
            raise InputError(f"an exact cover takes at most {kernel.MOST:,} items and options")
        lengths = np.fromiter(map(len, options), np.int64, len(options))
        item_of = np.fromiter(chain.from_iterable(options), np.int64)
        option_of, blocks = np.repeat(np.arange(len(options)), lengths), len(options) // 64 + 1
        pairs, pair_of = np.unique(item_of * blocks + option_of // 64, return_inverse=True)
        item_bits = np.zeros(len(pairs), np.int64)
        np.bitwise_or.at(item_bits, pair_of, np.left_shift(1, option_of % 64))
        self._required, self._sizes = required, np.bincount(item_of, minlength=items)
        self._cover = kernel.Cover(
            run=np.zeros(1, kernel.RUN),
            option_starts=np.concatenate([[0], np.cumsum(lengths)]).astype(np.uint32),
            option_items=item_of.astype(np.uint32),
            item_starts=np.searchsorted(pairs, np.arange(items + 1) * blocks).astype(np.uint32),
            item_blocks=(pairs % blocks).astype(np.uint32),
            item_bits=item_bits,
            live=np.full(blocks, -1, np.int64),
            sizes=self._sizes.astype(np.int32),
            failures=np.zeros(required, np.int64),
            scales=np.full(required, kernel.FULL_SCALE, np.int32),
            trail=np.zeros(len(options), np.int64),
            levels=np.zeros(required + 1, kernel.LEVEL),
            random=random_state(Random(0)),
        )
        self._cover.run["required"] = required

    def restart(self) -> None:
        """Start again in a random order, from now on favouring the items that have failed most."""
        cover = self._cover
        cover.live[:], cover.sizes[:] = -1, self._sizes
        for field in ("depth", "trail_top", "backing"):
            cover.run[field] = 0
        cover.run["learning"] = 1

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
