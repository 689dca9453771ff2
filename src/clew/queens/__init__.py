"""N queens. A placement is a tuple whose i-th item is the row, from 1, of column i's queen."""

from clew.draw import Picture
from clew.errors import InputError
from clew.queens.board import board, picture
from clew.queens.count import count
from clew.queens.place import one, placements, trace
from clew.search import Action, OutOfTime, Step

__all__ = [
    "Action",
    "InputError",
    "OutOfTime",
    "Picture",
    "Step",
    "board",
    "count",
    "one",
    "picture",
    "placements",
    "trace",
]
