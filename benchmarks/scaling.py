"""Each job at its usual size and at ten times that, as a whole command."""

import random
import tempfile
from pathlib import Path

from benchmarks.harness import CLEW, ROOT, require, run, table
from clew import crossword, sudoku

Job = tuple[str, str]  # the command, and the content of its file `in`


def _jobs(scale: int) -> dict[str, Job]:
    rng, side = random.Random(1), round(500 * scale**0.5)
    letters = "EEEAAIIOOUTTNNSSRRLDCMPBGHKFWY"
    words = ("".join(rng.choices(letters, k=rng.randint(3, 12))) for _ in range(250_000 * scale))
    pattern = (ROOT / "examples/american-15.txt").read_text().split()
    tiled = pattern if scale == 1 else [f"{row}#{row}" for row in [*pattern, "#" * 15] * 5]
    common = rng.sample([w for w in crossword.read_words().at_least(90) if len(w) > 3], 20 * scale)
    puzzles = [f"{made.puzzle.line}\n" for made in sudoku.generate(100, seed=1)]
    return {
        "fill, 15x15": ("crossword fill in --seed 1", "\n".join(tiled)),
        "fill, 250,000 words": (
            f"crossword fill {ROOT}/examples/mini.txt --words in --seed 1",
            "\n".join(words),
        ),
        "layout, 20 words": ("crossword layout in --seed 1", "\n".join(common)),
        "sudoku solve, 100,000": ("sudoku solve in", "".join(puzzles) * 1000 * scale),
        "sudoku generate, 2,000": (f"sudoku generate --count {2000 * scale} --seed 1", ""),
        "maze generate, 500x500": (f"maze generate {side}x{side} --seed 1", ""),
        "maze solve, 1000x1000": ("maze solve in --start 0,0", ("0" * 2 * side + "\n") * 2 * side),
        "queens one, 1,000,000": (f"queens one {1_000_000 * scale}", ""),
        "fractal, 100,000 segments": (
            f"fractal --axiom F --rule F=F+F-FF-F+FF-F+F-F -o a.svg --order {5 + scale // 10}",
            "",
        ),
        "calc, 100,000 terms": ("calc", "+".join("1" * 100_000 * scale)),
    }


def tenfold() -> None:
    usual, larger = _jobs(1), _jobs(10)
    with tempfile.TemporaryDirectory() as folder:

        def measured(job: Job) -> list[str]:
            (source := Path(folder, "in")).write_text(job[1])
            done = run([*CLEW, *job[0].split()], cwd=Path(folder), stdin=source)
            require(done.status == 0, done.err)
            if "compiling" in done.err:
                return measured(job)
            return [f"{done.seconds:.1f} s", f"{done.megabytes:.0f} MB"]

        rows = [[name, *measured(usual[name]), *measured(larger[name])] for name in usual]
    table(["job and its usual size", "time", "memory", "tenfold: time", "memory"], rows)


BENCHMARKS = [tenfold]
