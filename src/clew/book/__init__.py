"""Puzzles on paper: a sheet to hand out, or a whole book from a plan."""

from clew.book.making import build, sheet

__all__ = ["build", "sheet"]
