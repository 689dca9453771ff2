"""Backtracking for any problem: state the sets and a test on a beginning."""

from clew.errors import InputError, LostWorkError
from clew.search.backtracking import Estimate, count, estimate, solutions, trace
from clew.search.cover import Coloured, count_covers, exact_cover
from clew.search.optimum import Best, best
from clew.search.outcome import Action, OutOfTime, Stats, Status, Step

__all__ = [
    "Action",
    "Best",
    "Coloured",
    "Estimate",
    "InputError",
    "LostWorkError",
    "OutOfTime",
    "Stats",
    "Status",
    "Step",
    "best",
    "count",
    "count_covers",
    "estimate",
    "exact_cover",
    "solutions",
    "trace",
]
