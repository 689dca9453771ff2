"""N queens. A placement is a tuple whose i-th item is the row, from 1, of column i's queen."""

from clew.queens.board import board, picture
from clew.queens.count import count
from clew.queens.place import one, placements, trace

__all__ = ["board", "count", "one", "picture", "placements", "trace"]
