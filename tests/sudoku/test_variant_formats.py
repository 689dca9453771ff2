"""Variants as people and programs write them; and files whose puzzles are easily lost."""

import json

import pytest

from clew import ClewWarning, InputError, sudoku
from clew.sudoku import Progress, Rules, Sudoku
from tests.sudoku import oracle

CLASSIC = Sudoku(oracle.CLASSIC)
HARD = Sudoku(oracle.HARD)
ROWS = [oracle.CLASSIC[at : at + 9] for at in range(0, 81, 9)]
CAGES = [(3, [(1, 1), (1, 2)]), (7, [(1, 3), (2, 3)]), (None, [(4, 1), (3, 1)])]
SMALL = Sudoku("1" + "." * 15, rules=Rules(4, "x", regions="AAAB ACBB CCDB CDDD", cages=CAGES))
TYPED = """\
My first variant
Rules: X + Jigsaw, killer   # all three

1 . . .
. . . .
. . . .
. . . .

Regions
1112
1322
3342
3444

Cages:
a a b .
. . b .
c . . .
c . . .
Sums: a = 3, b: 7
c=?
"""


def read(write, content, name="p.txt"):
    return list(sudoku.read(write(name, content)))


def test_a_typed_variant():
    assert sudoku.parse(TYPED) == sudoku.parse(TYPED.replace("\n", "\r\n")) == SMALL
    listed = "size: 4\ncage: 3 r1c1 r1c2\ncage: r1c3+r2c3 = 7\ncage: R3C1, R4C1"
    assert sudoku.parse(listed).rules == Rules(4, cages=CAGES)


def test_one_rule_may_head_many_grids(write):
    puzzles = read(write, f"rules: anti-knight\n{oracle.CLASSIC}\n{oracle.HARD}\n")
    assert puzzles == [classic.with_rules(Rules(9, "anti-knight")) for classic in (CLASSIC, HARD)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("X + Jigsaw", "X + thermo", "line 2: Clew does not have the rule 'thermo'"),
        ("c=?", "c=?\narrow: r1c1 r1c2", "does not have the rule 'arrow'"),
        ("c=?", "", r"cage c \(r3c1 and r4c1\) has no sum"),
        ("c=?", "c=? d=4", "a sum for d, but no such cage"),
        ("3342", "334", "line 12: this row of the regions has 3 cells"),
        ("b: 7", "b: 9", "r1c3 and r2c3 cannot add up to 9"),
    ],
)
def test_a_bad_variant_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        sudoku.parse(TYPED.replace(old, new))


@pytest.mark.filterwarnings("ignore:not read, as one solution is left")
def test_rules_in_a_sentence_or_a_title_are_no_rules():
    assert sudoku.parse(f"Rules: fill each row with the digits.\n{oracle.CLASSIC}") == CLASSIC
    with pytest.warns(ClewWarning, match="may be a rule .'Killer of"):
        sudoku.parse(f"Killer of the week\n{oracle.CLASSIC}")


@pytest.mark.parametrize(
    "write_it", [sudoku.to_text, sudoku.to_fpuzzles, sudoku.to_link, sudoku.to_ipuz]
)
def test_what_is_written_reads_back(write_it):
    progress = Progress((0, 2, *[0] * 14), ((), (), *[(3, 4)] * 14))
    five = next(sudoku.generate(variants="jigsaw", size=5, seed=1)).puzzle
    windoku = CLASSIC.with_rules(Rules(9, "windoku"))
    for puzzle in (SMALL, SMALL.with_cells(SMALL.cells, progress), five, windoku, CLASSIC):
        again = sudoku.parse(write_it(puzzle))
        assert (again, again.progress) == (puzzle, puzzle.progress)


def test_links():
    puzzle = CLASSIC.with_rules(Rules(9, "anti-knight"))
    link = sudoku.to_link(puzzle, "Ω", "sudokupad")
    assert link.startswith("https://sudokupad.app/fpuzzlesN4I")
    assert sudoku.parse(link) == sudoku.parse(sudoku.to_link(puzzle).replace("+", " ")) == puzzle
    with pytest.raises(InputError, match="cut short"):
        sudoku.parse(link[:200].rpartition("%")[0] if "%" in link[198:200] else link[:200])
    with pytest.raises(InputError, match="does not hold a puzzle"):
        sudoku.parse("https://sudokupad.app/abc123")
    with pytest.raises(InputError, match="ipuz cannot hold anti-knight"):
        sudoku.to_ipuz(puzzle)


@pytest.mark.parametrize(
    ("write_it", "extra", "name"),
    [
        (sudoku.to_fpuzzles, {"thermometer": [{"lines": [["R1C1", "R1C2"]]}]}, "thermometer"),
        (sudoku.to_fpuzzles, {"antiking": True}, "antiking"),
        (sudoku.to_fpuzzles, {"line": [{"lines": []}]}, "drawn line"),
        (sudoku.to_ipuz, {"kind": ["http://ipuz.org/sudoku/calcudoku#1"]}, "calcudoku"),
        (sudoku.to_ipuz, {"cages": [{"cells": [[1, 1]], "operator": "*"}]}, r"cages with \*"),
    ],
)
def test_a_rule_that_clew_lacks_is_refused_by_name(write_it, extra, name):
    with pytest.raises(InputError, match=f"does not have the rule '{name}'"):
        sudoku.parse(json.dumps(json.loads(write_it(SMALL)) | extra))


def test_a_game_id():
    assert sudoku.parse("2x2x:1o") == Sudoku("1" + "." * 15, rules=Rules(4, "x"))
    dominoes = sudoku.parse(f"2x2k:p,abbba{'_' * 12},3a7a7a3a5a5a5a5a")
    assert dominoes.rules.cages[:2] == ((3, ((1, 1), (1, 2))), (7, ((1, 3), (1, 4))))


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(CLASSIC.rows, indent=2),
        json.dumps({"board": CLASSIC.rows, "solution": HARD.rows}, indent=1),
        "\n".join(map(str, CLASSIC.cells)),
        "\n".join(row.replace(".", "O") for row in ROWS),
        "\n".join(" ".join(row.replace(".", "#")) for row in ROWS),
        "\n".join(row.replace(".", "~") for row in ROWS),
        "\n".join(f"Row {at}: {row}" for at, row in enumerate(ROWS, 1)),
        "  1 2 3 4 5 6 7 8 9\n"
        + "\n".join(f"{a} {' '.join(row)}" for a, row in zip("ABCDEFGHI", ROWS, strict=True)),
        "\n".join(f"{at} | {' '.join(row)}" for at, row in enumerate(ROWS, 1)),
        "\n".join(f",{','.join(row).replace('.', '')},," for row in ROWS),
        "\n".join(f"{','.join(row).replace('.', '')},,," for row in ROWS),
        ";".join(",".join(row) for row in ROWS),
        "\\n".join(ROWS),
        "-".join(ROWS),
        ",,,,,,,,,,\n" + "\n".join(f",,{','.join(row).replace('.', '')}" for row in ROWS),
        ",0,1,2,3,4,5,6,7,8\n" + "\n".join(f"{at},{','.join(row)}" for at, row in enumerate(ROWS)),
        "|A|B|C|D|E|F|G|H|I|\n"
        + "|-" * 9
        + "|\n"
        + "\n".join(f"|{'|'.join(row)}|" for row in ROWS),
        "\n".join(",".join(row).replace(".", "NA") for row in ROWS),
        json.dumps([row.replace(".", " ") for row in ROWS]),
        "[" + ",".join(oracle.CLASSIC).replace(".", " ").replace(",", "\n,", 9) + "]",
    ],
    ids=range(20),
)
def test_a_grid_however_it_is_set_out(write, content):
    assert read(write, content) == [CLASSIC]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([oracle.CLASSIC, oracle.HARD]),
        json.dumps([CLASSIC.rows, HARD.rows]),
        json.dumps([CLASSIC.cells, HARD.cells], indent=1),
        json.dumps({"puzzles": [{"puzzle": oracle.CLASSIC}, {"puzzle": oracle.HARD}]}),
        str([oracle.CLASSIC, oracle.HARD]),
        f"{oracle.CLASSIC} {oracle.HARD}",
        "\n".join(map(str, CLASSIC.cells + HARD.cells)),
    ],
    ids=range(7),
)
def test_no_puzzle_is_dropped(write, content):
    assert read(write, content) == [CLASSIC, HARD]


def test_a_bad_puzzle_in_an_array_costs_no_other(clew, write):
    content = json.dumps([oracle.CLASSIC, oracle.HARD[:-1], oracle.HARD], indent=1)
    lines = clew("sudoku", "count", write("three.json", content)).out.splitlines()
    assert lines == ["1", "error: line 3: this puzzle has 80 cells, not 81", "1"]
    for bad in ({"q": oracle.HARD[:-1]}, {"q": "none"}, HARD.rows[1:]):
        content = json.dumps([{"q": oracle.CLASSIC}, bad, HARD.rows])
        lines = clew("sudoku", "count", write("three.json", content)).out.splitlines()
        assert [line[:5] for line in lines] == ["1", "error", "1"]


@pytest.mark.corpus
@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_real_faults(corpus):
    def puzzles(name):
        return list(sudoku.read(corpus / "faults/sudoku" / name))

    assert [len(puzzles(name)) for name in ("two.json", "letter-o.txt")] == [2, 3]
    assert puzzles("indented.json") == [CLASSIC]
    (labelled,) = puzzles("row-and-column-labels.csv")
    assert puzzles("sparse-array.txt") == [labelled]
    assert labelled.line.startswith("..5......8126.....")
    assert puzzles("clash-16.txt")[0].clash() == "two 11s in column 1"
    (marked,) = puzzles("pencil-marks.txt")
    for row, col, digit in sudoku.hint(marked).eliminations:
        assert digit in marked.progress.marks[9 * (row - 1) + col - 1]


@pytest.mark.parametrize("cell", ["+", "+12", "1+", ".2"])
def test_a_players_cell_is_one_digit_or_marks(cell):
    rest = ". . . .\n" * 3
    with pytest.raises(InputError, match="is not a player's digit or marks"):
        sudoku.parse(f"grid:\n1 . . .\n{rest}player:\n. {cell} . .\n{rest}")
