"""The `clew` command: parse, call, show."""

from clew.cli.main import main

__all__ = ["main"]
