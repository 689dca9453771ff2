"""Set the exact-cover kernel up for numbered items, and run it a slice at a time."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any

import numpy as np

from clew.errors import InputError
from clew.jit import Array, Kernel, Slice, random_state
from clew.rng import Random
from clew.search.budget import MOST_RESULTS, Budget
from clew.search.cover._kernel import dense, sparse
from clew.search.cover._kernel.run import RUN
from clew.search.outcome import Stats

SLICE = Slice(interpreted=5_000, compiled=20_000_000)  # steps of work
MOST_BATCH = 256

ITEMS_TO_A_LENGTH = 32  # the dense form is quicker with fewer items than this for each in an option
MOST_DENSE_WORDS = 1 << 20

_KERNELS: dict[str, Kernel[..., bool]] = {
    "sparse": Kernel(sparse.advance, "the exact-cover search"),
    "dense": Kernel(dense.advance, "the exact-cover search for few items"),
    "bounded": Kernel(sparse.advance_within_bounds, "the search for covers within bounds"),
}


def _as_dense(cover: sparse.Cover) -> dense.Cover:
    """A search that has not begun, in the other form."""
    items = len(cover.sizes)
    width = len(cover.live)
    required = int(cover.run["required"][0])
    bits = np.zeros((items, width), np.int64)
    item_of = np.repeat(np.arange(items), np.diff(cover.item_starts))
    bits[item_of, cover.item_blocks] = cover.item_bits
    levels = np.zeros(required + 1, dense.LEVEL)
    levels["width"] = width
    levels["open"] = required
    return dense.Cover(
        run=cover.run,
        option_starts=cover.option_starts,
        option_items=cover.option_items,
        bits=bits,
        levels=levels,
        blocks=np.tile(np.arange(width, dtype=np.uint32), (len(levels), 1)),
        live=np.tile(cover.live, (len(levels), 1)),
        open_items=np.tile(np.arange(required, dtype=np.uint32), (len(levels), 1)),
        is_taken=np.zeros(items, np.bool_),
    )


class CoverSearch:
    """A search for exact covers. Items below `required` must be covered. No option may hold an
    item twice.

    `rivals` has, for any other item, the options that it rules out in place of its own. `bounds`
    has for each required item the least and the most times that it is covered.
    """

    def __init__(
        self,
        options: Sequence[Sequence[int]],
        required: int,
        items: int,
        rivals: Mapping[int, Sequence[int]] | None = None,
        bounds: Sequence[tuple[int, int]] = (),
    ) -> None:
        if max(len(options), items) > sparse.MOST:
            raise InputError(f"an exact cover takes at most {sparse.MOST:,} items and options")
        lengths = np.fromiter(map(len, options), np.int64, len(options))
        item_of = np.fromiter(chain.from_iterable(options), np.int64)
        option_of = np.repeat(np.arange(len(options)), lengths)
        blocks = len(options) // 64 + 1
        self._sizes = np.bincount(item_of, minlength=items)
        ruling = item_of
        if rivals:
            self._sizes[list(rivals)] += 1  # so that none is ever passed over as having no options
            is_plain = ~np.isin(item_of, list(rivals))
            ruling = np.concatenate(
                [item_of[is_plain], np.repeat(list(rivals), list(map(len, rivals.values())))]
            )
            option_of = np.concatenate(
                [option_of[is_plain], np.fromiter(chain(*rivals.values()), np.int64)]
            )
        pairs, pair_of = np.unique(ruling * blocks + option_of // 64, return_inverse=True)
        item_bits = np.zeros(len(pairs), np.int64)
        np.bitwise_or.at(item_bits, pair_of, np.left_shift(1, option_of % 64))
        self._form = "bounded" if bounds else "sparse"
        self._most_chosen = required
        if bounds:
            self._most_chosen = min(len(options), sum(most for _, most in bounds))
        self._cover: Any = sparse.Cover(
            run=np.zeros(1, RUN),
            option_starts=np.concatenate([[0], np.cumsum(lengths)]).astype(np.uint32),
            option_items=item_of.astype(np.uint32),
            item_starts=np.searchsorted(pairs, np.arange(items + 1) * blocks).astype(np.uint32),
            item_blocks=(pairs % blocks).astype(np.uint32),
            item_bits=item_bits,
            live=np.full(blocks, -1, np.int64),
            sizes=self._sizes.astype(np.int32),
            failures=np.zeros(required, np.int64),
            scales=np.full(required, sparse.FULL_SCALE, np.int32),
            trail=np.zeros(len(options), np.int64),
            levels=np.zeros((len(options) if bounds else required) + 1, sparse.LEVEL),
            random=random_state(Random(0)),
            needs=np.array([least for least, _ in bounds], np.int64),
            rooms=np.array([most for _, most in bounds], np.int64),
        )
        self._cover.run["required"] = required

    def choose_form(self) -> None:
        """Take the dense form if that is quicker. It is for a search that will not restart."""
        cover = self._cover
        items = len(cover.sizes)
        length = len(cover.option_items) / max(1, len(cover.option_starts) - 1)
        is_dense = items <= ITEMS_TO_A_LENGTH * length
        is_small = items * max(items, len(cover.live)) <= MOST_DENSE_WORDS
        if self._form == "sparse" and is_dense and is_small:
            self._form = "dense"
            self._cover = _as_dense(cover)

    def restart(self) -> None:
        """Start again in a random order, from now on favouring the items that have failed most."""
        cover = self._cover
        cover.live[:] = -1
        cover.sizes[:] = self._sizes
        for field in ("depth", "trail_top", "backing"):
            cover.run[field] = 0
        cover.run["learning"] = 1

    def share(self, split_depth: int, share: int, shares: int) -> "CoverSearch":
        """A search that has not begun, as one that takes only its share of the nodes at a depth."""
        other = copy(self)
        other._cover = type(self._cover)(*(array.copy() for array in self._cover))
        for field, value in (("split_depth", split_depth), ("share", share), ("shares", shares)):
            other._cover.run[field] = value
        return other

    @property
    def nodes_at_the_split(self) -> int:
        return int(self._cover.run["ticket"][0])

    def _slice(self, wanted: int, out: Array, stats: Stats) -> tuple[bool, int]:
        """Whether the search is over, and how many covers this slice found."""
        finished = _KERNELS[self._form].run(self._cover, SLICE, wanted, out)
        run = self._cover.run[0]
        stats.nodes += int(run["nodes"])
        return finished, int(run["found"])

    def covers(self, stats: Stats) -> Iterator[list[int] | None]:
        """Each cover as its options' numbers, and None between slices."""
        finished = False
        batch = 1
        width = self._most_chosen + 1
        out = np.zeros((max(1, min(MOST_BATCH, 2**20 // width)), width), np.int64)
        while not finished:
            finished, found = self._slice(min(batch, len(out)), out, stats)
            for row in out[:found].tolist():
                stats.solutions += 1
                batch += 1  # batches start at one, so that the search stays lazy
                yield row[1 : 1 + row[0]]
            if not finished:
                yield None

    def count(self, stats: Stats, budget: Budget, limit: int | None = None) -> bool:
        """Add the covers to `stats`, without writing any out. False if it did not come to its
        end."""
        nowhere = np.zeros((0, 1), np.int64)
        most = MOST_RESULTS if limit is None else limit
        while not budget.spent and stats.solutions < most:
            finished, found = self._slice(most - stats.solutions, nowhere, stats)
            stats.solutions += found
            if finished:
                return True
        return False
