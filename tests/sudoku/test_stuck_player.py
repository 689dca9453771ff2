"""Hints from where a player has got to, and chains that can be read."""

import json
import re

import pytest

from clew import sudoku
from tests.sudoku import oracle

X_WING = ".564...3.1..62.....3...71...6....4.2..4...9..8.3....6...15...7.....89..4.8...269."
CHAINS = "5..12.48...83.5.....2.8....9.4.3.2...2.....3...5.4.7.8....6.8.....2.81...87.13..9"
pytestmark = pytest.mark.filterwarnings("ignore:.*pencil marks")


def pencil_grid(step, without=()):
    """The position before a step, as a forum shows it."""
    cells = []
    for cell, (digit, bits) in enumerate(zip(step.grid.cells, step.candidates, strict=True)):
        marks = [digit for digit in range(1, 10) if bits >> digit - 1 & 1]
        marks = [digit for digit in marks if (cell // 9 + 1, cell % 9 + 1, digit) not in without]
        cells.append("".join(map(str, marks)) or str(digit))
    return "\n".join(" ".join(cells[at : at + 9]) for at in range(0, 81, 9))


def step_of(line, technique):
    return next(step for step in sudoku.explain(line).steps if step.technique == technique)


def test_a_hint_starts_from_the_marks():
    step = step_of(X_WING, "x-wing")
    assert sudoku.hint(pencil_grid(step)).text == step.text
    assert sudoku.hint(pencil_grid(step, step.eliminations)).technique != "x-wing"


def test_a_library_line_and_its_mistakes(clew):
    def line(grid, deleted=""):
        return f":0000:x:{grid}:{deleted}:::"

    right = oracle.CLASSIC[:2] + "+4" + oracle.CLASSIC[3:]
    puzzle = sudoku.parse(line(right, "214"))
    assert (puzzle.line, puzzle.progress.digits[2], puzzle.progress.marks[3]) == (
        oracle.CLASSIC,
        4,
        (6,),
    )
    wrong = clew("sudoku", "hint", line(right.replace("+4", "+1")))
    assert wrong.out == "There is a mistake to put right first: the digit at r1c3 is wrong.\n"
    lost = json.loads(clew("sudoku", "hint", line(right, "614"), "--json").out)
    assert (lost["wrong"], lost["steps"]) == ([[1, 4]], [])
    assert "missing from the pencil marks at r1c4" in lost["reason"]


def test_a_plain_grid_with_a_wrong_digit_names_a_suspect(clew):
    assert re.search(
        "wrong, it is the one at .*r1c3", clew("sudoku", "hint", "531" + oracle.CLASSIC[3:]).out
    )


def test_every_step_on_offer(clew):
    step = step_of(CHAINS, "alternating chain")
    offered = sudoku.hints(pencil_grid(step))
    assert offered[0].rating == step.rating
    assert [step.rating for step in offered] == sorted(step.rating for step in offered)
    assert len({step.eliminations for step in offered}) == len(offered) > 1
    assert not oracle.wrong_steps(offered, [sudoku.solve(CHAINS).solution.cells])
    listed = json.loads(clew("sudoku", "hint", "--all", oracle.CLASSIC, "--json").out)["steps"]
    assert len(listed) == len(sudoku.hints(oracle.CLASSIC)) > 10


def test_a_chains_notation_says_what_its_lines_do():
    step = step_of(CHAINS, "alternating chain")
    chain, _ = step.notation.split(" => ")
    lines = step.text.split("\n")[:-2]
    for number, (link, line) in enumerate(zip(chain.split("-"), lines, strict=True), 1):
        (false, off), (true, on) = re.findall(r"(r\dc\d) is (?:not )?(\d)", line)
        assert line.startswith(f"{number}. ")
        assert link == (f"({off}={on}){true}" if false == true else f"({off}){false}=({on}){true}")


@pytest.mark.slow
def test_the_hardest_step_is_short_lines_and_small_pictures():
    step = step_of(oracle.HARD, "nested forcing chain")
    lines = step.text.split("\n")
    assert max(map(len, lines)) <= 100
    numbers = [re.match(r" *([\d.]+)\. ", line)[1] for line in lines[:-1]]
    for at, line in enumerate(lines[:-1]):
        assert len(line) - len(line.lstrip()) == 4 * numbers[at].count(".")
        for cited in re.findall(r"\(by (.*)\)", line):
            assert set(cited.split(", ")) <= set(numbers[:at])
    assert len(step.parts) == step.text.count("Suppose") - 1 > 0
    assert all(part.supposed[:1] == step.eliminations for part in step.parts)
    assert ">?<" in sudoku.picture(step.parts[0]).svg()
    assert all(sudoku.picture(shown).height < 520 for shown in (*step.parts, step))


@pytest.mark.slow
def test_a_part_has_every_line_that_it_cites():
    hardest = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    parts = [part for step in sudoku.explain(hardest).steps for part in step.parts]
    assert parts
    for part in parts:
        numbers = {line.split()[0].rstrip(".") for line in part.text.split("\n")}
        cited = re.findall(r"\(by ([\d., ]+)\)", part.text)
        assert {number for citation in cited for number in citation.split(", ")} <= numbers
