"""The new puzzles of one part of a plan."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from clew.book.entries import Entry, entry_of, fingerprint_of, look_of, style_for
from clew.book.plan import Plan
from clew.book.recipes import Slot, as_written, slots_of
from clew.errors import InputError, blaming
from clew.kinds import KINDS
from clew.publishing.kind import Order
from clew.records import Record
from clew.rng import seed_of
from clew.search import OutOfTime

MOST_TRIES = 8  # for a puzzle that the book does not have yet
MOST_POOLS = 6  # of worker processes, since each recipe of a part has its own


class SectionOutOfTime(OutOfTime):
    """A section whose puzzles were not all found. Its `fault` says which, and what may help."""

    def __init__(self, count: int, fault: InputError) -> None:
        super().__init__(count)
        self.fault = fault

    @property
    def message(self) -> str:
        return self.fault.message

    def __str__(self) -> str:
        return str(self.fault)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.count, self.fault)  # so that it can leave a worker process


class NewPart:
    """Its orders are checked at once, and its puzzles are made as they are taken.

    They keep clear of the `earlier` ones. `sources` has the files that the book has read.
    """

    def __init__(
        self,
        plan: Plan,
        part: Record,
        seed: int,
        jobs: int | None,
        sources: dict[Hashable, Any],
        earlier: Sequence[Any],
        replaced: Any = None,
    ) -> None:
        self._plan = plan
        self._part = part
        self._kind = KINDS[part["kind"]]
        self.slots = slots_of(part)
        self._seeds = [seed_of(seed, slot.recipe) for slot in self.slots]
        totals = Counter(self._seeds)
        self._order = Order(
            recipe={},
            total=1,
            seed=seed,
            style=style_for(plan, part),
            path=plan.path,
            place=str(part["place"]),
            encoding=part["encoding"],
            jobs=jobs if len(totals) <= MOST_POOLS else 1,
            memory={},
            sources=sources,
            earlier=earlier,
            replaced=replaced,
        )
        slots = dict(zip(self._seeds, self.slots, strict=True))
        with blaming(*part["place"]):
            self._batches = {
                seed: self._kind.make(self._order_for(slots[seed], seed, total))
                for seed, total in totals.items()
            }

    def _order_for(self, slot: Slot, seed: int, total: int) -> Order:
        return self._order._replace(recipe=slot.recipe, seed=seed, total=total)

    @property
    def texts(self) -> list[tuple[str, str]]:
        return [each for batch in self._batches.values() for each in batch.texts]

    def _unrepeated(self, slot: Slot, seed: int, seen: set[Hashable]) -> Any:
        """The next of its batch; or if that has been seen, another like it, if one can be found."""
        puzzle = next(self._batches[seed].puzzles)
        for attempt in range(MOST_TRIES + 1):
            fingerprint = fingerprint_of(self._part["kind"], puzzle)
            if fingerprint not in seen or attempt == MOST_TRIES:
                break
            order = self._order_for(slot, seed_of(seed, slot.stage, slot.number, attempt), 1)
            puzzle = next(self._kind.make(order).puzzles)
        seen.add(fingerprint)
        return puzzle

    def _keys(self, slot: Slot) -> Record:
        keys = look_of(self._part) | {"like": as_written(slot.recipe)}
        grades = set(self._part.get(self._kind.grade_key, []))
        if len(grades) > 1 or (grades and self._kind.always_shows_grade):
            keys["grade"] = slot.recipe[self._kind.grade_key]
        return keys

    def entries(self, seen: set[Hashable]) -> Iterator[Entry]:
        """One for each of its slots. Their fingerprints are added to those that were `seen`."""
        place = self._part["place"]
        for count, (slot, seed) in enumerate(zip(self.slots, self._seeds, strict=True)):
            try:
                with blaming(*place):
                    puzzle = self._unrepeated(slot, seed, seen)
                    entry = entry_of(self._plan, self._part["kind"], puzzle, self._keys(slot))
            except OutOfTime:
                cause = f"out of time, with {count:,} of its {len(self.slots):,} puzzles found"
                fault = place.error(cause, "ask for fewer, or easier ones")
                raise SectionOutOfTime(count, fault) from None
            yield entry._replace(encoding=self._part["encoding"])
        self._batches.clear()  # which ends their workers
