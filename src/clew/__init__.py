"""Make, solve and explain puzzles by recursion and backtracking."""

from clew.errors import ClewError, ClewWarning, InputError

__all__ = ["ClewError", "ClewWarning", "InputError", "__version__"]
__version__ = "0.1.0"
