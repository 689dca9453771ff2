"""Mazes: read, solve, trace and generate. Rows and columns count from 0."""

from clew.maze.formats import parse, read
from clew.maze.generate import generate
from clew.maze.grid import Maze
from clew.maze.masks import read_mask
from clew.maze.picture import picture
from clew.maze.solve import Route, Step, distances, paths, solve, trace

__all__ = [
    "Maze",
    "Route",
    "Step",
    "distances",
    "generate",
    "parse",
    "paths",
    "picture",
    "read",
    "read_mask",
    "solve",
    "trace",
]
