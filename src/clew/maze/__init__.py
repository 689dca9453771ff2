"""Mazes: read, solve, trace and generate. Rows, columns and cell numbers count from 0."""

from clew.draw import Picture
from clew.draw.masks import read_mask
from clew.errors import InputError
from clew.maze.formats import parse, read
from clew.maze.generate import Algorithm, Difficulty, generate
from clew.maze.model import AnyMaze, MisreadPicture, MissingEnd
from clew.maze.picture import picture
from clew.maze.rating import Rating, rate
from clew.maze.solve import Method, Route, Step, distances, paths, solve, trace
from clew.maze.squares import Maze
from clew.maze.tiled import TiledMaze
from clew.maze.tiling import Shape
from clew.search import Action, OutOfTime, Status

__all__ = [
    "Action",
    "Algorithm",
    "AnyMaze",
    "Difficulty",
    "InputError",
    "Maze",
    "Method",
    "MisreadPicture",
    "MissingEnd",
    "OutOfTime",
    "Picture",
    "Rating",
    "Route",
    "Shape",
    "Status",
    "Step",
    "TiledMaze",
    "distances",
    "generate",
    "parse",
    "paths",
    "picture",
    "rate",
    "read",
    "read_mask",
    "solve",
    "trace",
]
