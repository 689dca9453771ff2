"""Mazes: read, solve, trace and generate. Rows and columns count from 0."""

from clew.maze.formats import parse, read
from clew.maze.formats.masks import read_mask
from clew.maze.generate import generate
from clew.maze.grid import Maze
from clew.maze.picture import picture
from clew.maze.rating import Rating, rate
from clew.maze.solve import Route, Step, distances, paths, solve, trace
from clew.maze.tiled import TiledMaze

__all__ = [
    "Maze",
    "Rating",
    "Route",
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
