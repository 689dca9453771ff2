"""A maze of sixteen cells, with its way."""

from dataclasses import replace

from clew import maze
from clew.draw import Picture, palette
from clew.maze.squares import Drawing
from clew.publishing.items import Figure
from clew.publishing.kind import Example
from clew.publishing.style import Style

EXAMPLE = """
#S#######
#     # #
# ### # #
# #   # #
### ### #
#   #   #
# ### # #
#     # #
#######E#
"""


def example(name: str, style: Style) -> Example:
    """Its ends have their marks, which the rules name, and no words."""
    tiny = maze.parse(EXAMPLE)
    assert isinstance(tiny, maze.Maze)
    route = maze.solve(tiny)
    drawing = Drawing(tiny, margin=0.5)
    start, goal = route.path[[0, -1]].tolist()
    shapes = (*drawing.walls(), *drawing.ends(start, [goal], 0.3))
    puzzle = Picture(drawing.width, drawing.height, shapes)
    way = drawing.path(route.path, palette.INK, drawing.corridor / 8)
    answer = replace(puzzle, shapes=(*way, *shapes))
    return Example(
        Figure.of(lambda least: puzzle, drawing.corridor),
        Figure.of(lambda least: answer, drawing.corridor),
    )


def ornament() -> Picture:
    return example("maze", Style()).puzzle.draw(0)
