"""Backtracking for any problem: state the sets and a test on a beginning."""

from clew.search.backtracking import Estimate, count, estimate, solutions, trace
from clew.search.cover import exact_cover
from clew.search.outcome import Action, OutOfTime, Stats, Status, Step

__all__ = [
    "Action",
    "Estimate",
    "OutOfTime",
    "Stats",
    "Status",
    "Step",
    "count",
    "estimate",
    "exact_cover",
    "solutions",
    "trace",
]
