"""A maze from the workbench's state of it. In a maze of squares, a place is a tile."""

from clew.errors import InputError
from clew.maze.formats import tiled_text
from clew.maze.model import AnyMaze, Cell
from clew.maze.squares import Maze
from clew.records import Record


def of_state(state: Record) -> AnyMaze:
    if "tiled" in state:
        if (maze := tiled_text.maze_in(state["tiled"])) is None:
            raise InputError("this is not a hexagonal, triangular or round maze")
        return maze
    scale = 2 if state["lattice"] else 1  # tiles from one cell to the next

    def cell(tile: list[int]) -> Cell:
        return tile[0] // scale, tile[1] // scale

    start = state["start"] and cell(state["start"])
    return Maze(state["walls"], start, map(cell, state["goals"]), lattice=state["lattice"])
