"""A search as parts that can run anywhere, and the name by which a checkpoint knows it."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from clew.errors import InputError
from clew.jit.kernel import is_disabled
from clew.rng import Random
from clew.search import parts
from clew.search._checkpoint import Identity
from clew.search.budget import Budget
from clew.search.outcome import OutOfTime, Stats
from clew.search.plain import PlainSearch
from clew.search.problem import Node, Prefix, Problem

SPLIT_NODES = 200_000  # the most that one more level of splitting may cost
SPLIT_DEPTH = 64
PROBED_NODES = 400  # on which what the functions do is recorded


class Split(NamedTuple):
    pieces: Sequence[Sequence[Prefix]]  # all that lies below each of these is still to be searched
    shallow: list[Prefix]  # the solutions that are below none of them


WHOLE = Split([[()]], [])


def split(problem: Problem, stats: Stats, budget: Budget) -> Split:
    """All the beginnings of one length that pass: long enough that there are plenty."""
    problem = problem.on_lists()
    prefixes: list[Prefix] = [()]
    shallow = []
    for _ in range(SPLIT_DEPTH if problem.is_open else min(SPLIT_DEPTH, len(problem.sets) - 1)):
        if len(prefixes) >= parts.MOST_PARTS:
            break
        nodes = [Node(problem, prefix) for prefix in prefixes]
        if sum(len(node.choices()[: SPLIT_NODES + 1]) for node in nodes) > SPLIT_NODES:
            break
        longer = []
        for prefix, node in zip(prefixes, nodes, strict=True):
            for at, passes in node.extensions(stats):
                if budget.spent:
                    raise OutOfTime(0)
                if passes:
                    longer.append((*prefix, at))
                    if problem.is_open and node.is_solution():
                        shallow.append(longer[-1])
        prefixes = longer
    return Split(parts.deal(prefixes), shallow)


def _behaviour(problem: Problem) -> str:
    """A digest of what the functions say on a seeded walk through the tree."""
    problem = problem.on_lists()
    random = Random(0)
    node = Node(problem)
    said: list[Any] = []
    for _ in range(PROBED_NODES):
        choices = node.choices()[: 1 << 30]
        said.append(len(choices))
        if not choices or (node.x and random.below(4 * len(choices)) == 0):
            node = Node(problem)
        elif (value := random.choice(choices)) not in node.x or not problem.distinct:
            node.push(value)
            said.append(node.passes())
            if not said[-1]:
                node.pop()
            elif node.is_solution():
                said.append(str(node.value()) if problem.value else "solution")
    return hashlib.sha256(repr(said).encode()).hexdigest()


def identity_of(problem: Problem, whole: Split, name: str | None) -> Identity:
    """A search is known by its code, the values that it reads, and what it does; or by its name."""
    from clew.search.fingerprint import Fingerprint

    if name is not None and not (isinstance(name, str) and name):
        raise InputError(f"the name must be some text, not {name!r}")
    digests = Fingerprint(problem.functions)
    usual = digests.of(problem.test, problem.final, problem.distinct, problem.sets, whole.pieces)
    others = [problem.step, problem.state, problem.names, problem.value, problem.bound]
    code = digests.of(usual, others, problem.maximize, problem.is_open)
    does = digests.of(_behaviour(problem), whole.pieces, whole.shallow, problem.maximize)
    kind = "search for the best" if problem.value else "search"
    unnamed = f"a {kind} ({digests.of(code, list(digests.hidden), does)})"
    # Format 1 knew only counts of plain sets, and those by less.
    is_old_kind = not any(argument is not None for argument in others) and not problem.is_open
    old = (f"a search of {len(problem.sets)} sets ({usual})",) if is_old_kind else ()
    if name:
        return Identity(f"the {kind} {name!r} ({does})", earlier=(unnamed, *old))
    return Identity(unnamed, earlier=old, unseen=next(iter(digests.unseen), None))


class Worker:
    """What does the parts of a search, here or in another process. It compiles where it runs."""

    def __init__(self, problem: Problem, compile: bool) -> None:
        self.problem = problem
        self._compile = compile
        self._search: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_search": None}

    @property
    def search(self) -> Any:
        if self._search is None:
            self.prepare()
        return self._search

    def prepare(self) -> None:
        if self._compile and not is_disabled():
            from clew.search.compiled import CompiledSearch

            self._search = CompiledSearch(self.problem)
        else:
            self._search = PlainSearch(self.problem)
