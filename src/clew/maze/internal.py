"""What the command, the workbench and the book may use beside the public names. It may change."""

from clew.maze.ends import Doubt, MissingEnd, ends_of, known_ends
from clew.maze.formats import from_bytes
from clew.maze.formats.masks import natural_size
from clew.maze.formats.overlay import (
    drawn_on_its_picture,
    is_from_picture,
    what_the_ends_are,
    what_was_seen,
)
from clew.maze.formats.pixels import nearest_open
from clew.maze.formats.tiled_text import drawing_of, of_record, record_of
from clew.maze.formats.writing import as_text, distances_as_text
from clew.maze.generate import ALGORITHMS, DIFFICULTIES, size_for
from clew.maze.grid import SEE_IT, Cell, checked_cell, is_thin, tile_of
from clew.maze.outline import layout_of
from clew.maze.picture import corridor_of, for_print
from clew.maze.solve import Method
from clew.maze.tiled import with_ends
from clew.maze.tiled_picture import WORD_BAND
from clew.maze.tiling import SHAPES

__all__ = [
    "ALGORITHMS",
    "DIFFICULTIES",
    "SEE_IT",
    "SHAPES",
    "WORD_BAND",
    "Cell",
    "Doubt",
    "Method",
    "MissingEnd",
    "as_text",
    "checked_cell",
    "corridor_of",
    "distances_as_text",
    "drawing_of",
    "drawn_on_its_picture",
    "ends_of",
    "for_print",
    "from_bytes",
    "is_from_picture",
    "is_thin",
    "known_ends",
    "layout_of",
    "natural_size",
    "nearest_open",
    "of_record",
    "record_of",
    "size_for",
    "tile_of",
    "what_the_ends_are",
    "what_was_seen",
    "with_ends",
]
