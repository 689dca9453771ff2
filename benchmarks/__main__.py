"""Print the benchmarks as Markdown tables: all, or those named (`crossword.quality`)."""

import compileall
import importlib
import platform
import sys
from pathlib import Path

import numba

import clew

SUITES = [
    "startup",
    "crossword",
    "making",
    "voice",
    "word_puzzles",
    "revising",
    "paper",
    "sudoku",
    "variants",
    "maze",
    "queens",
    "search",
    "workbench",
    "scaling",
]


def main(names: list[str]) -> None:
    compileall.compile_dir(Path(clew.__file__).parent, quiet=1)  # as an installer would
    print(f"{platform.platform()}, Python {platform.python_version()}, Numba {numba.__version__}")
    for name in names or SUITES:
        suite, _, only = name.partition(".")
        if suite not in SUITES:
            sys.exit(f"no benchmark {name!r}; choose from {', '.join(SUITES)}")
        for benchmark in importlib.import_module(f"benchmarks.{suite}").BENCHMARKS:
            if only in ("", benchmark.__name__):
                print(f"\n## {suite}.{benchmark.__name__}\n", flush=True)
                benchmark()


if __name__ == "__main__":
    main(sys.argv[1:])
