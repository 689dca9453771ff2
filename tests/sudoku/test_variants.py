"""Sudoku under other rules, against a solver that shares nothing with Clew's."""

import json
import pickle
import random
from itertools import islice

import pytest

from clew import InputError, sudoku
from clew.sudoku import Cage, Rules, Sudoku
from clew.sudoku.explain import GRADES, moves
from clew.sudoku.explain.board import Board
from clew.sudoku.geometry import geometry_of
from clew.sudoku.solve import variant
from tests.sudoku import oracle, variants

NAMES = ["x", "jigsaw", "killer", "windoku", "anti-knight"]
MOST = 300


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*is in pieces")
@pytest.mark.parametrize(("size", "count"), [(4, 150), (5, 60), (6, 25)])
def test_random_rules_agree_with_brute_force(size, count):
    chance = random.Random(size)
    counts = set()
    for _ in range(count):
        givens, rules = variants.random_puzzle(size, chance)
        puzzle = Sudoku(givens, rules=Rules(size, **rules))
        answers = list(islice(variants.solutions(givens, size, **rules), MOST))
        counts.add(min(len(answers), 2))
        assert sudoku.count(puzzle, limit=MOST) == len(answers)
        traced = (step.grid.cells for step in sudoku.trace(puzzle) if step.grid)
        assert list(islice(traced, MOST)) == answers
        assert sudoku.parse(sudoku.to_text(puzzle)) == puzzle
        if answers:
            assert not oracle.wrong_steps(sudoku.explain(puzzle).steps, answers)
            assert not oracle.wrong_steps(sudoku.hints(puzzle), answers)
    assert counts == {0, 1, 2}


def test_the_textbook_search_keeps_to_the_regions():
    empty = Sudoku([0] * 16, rules=Rules(4, regions="AAAB CABB CCDB CDDD"))
    rules = variants.stated(empty.rules)
    found = [step.grid.cells for step in sudoku.trace(empty) if step.grid]
    assert found == list(variants.solutions(empty.cells, 4, **rules))
    assert len(found) == sudoku.count(empty) > 0


@pytest.mark.slow
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("name", NAMES)
def test_new_puzzles_are_unique_and_graded(name, grade):
    for made in sudoku.generate(3, variants=name, grade=grade, seed=1):
        puzzle = made.puzzle
        assert puzzle.rules.variants == (name,)
        assert variants.is_solution(made.solution.cells, 9, **variants.stated(puzzle.rules))
        # Sound steps that fill the grid prove it unique, with no help from the search.
        lesson = sudoku.explain(puzzle, forcing=False)
        assert not oracle.wrong_steps(lesson.steps, [made.solution.cells])
        assert (lesson.grid, sudoku.rate(puzzle).grade) == (made.solution, grade)


@pytest.mark.parametrize("size", range(4, 10))
def test_jigsaws_of_every_size(size):
    made = next(sudoku.generate(variants="jigsaw", size=size, seed=1))
    rules = variants.stated(made.puzzle.rules)
    for region in range(1, size + 1):
        cells = [divmod(at, size) for at, holder in enumerate(rules["regions"]) if holder == region]
        assert min(len({cell[axis] for cell in cells}) for axis in (0, 1)) > 1
        assert is_joined(cells)
    if size < 7:
        assert list(variants.solutions(made.puzzle.cells, size, **rules)) == [made.solution.cells]


def is_joined(cells):
    reached = cells[:1]
    for row, col in reached:
        reached += [
            cell
            for cell in cells
            if cell not in reached and abs(cell[0] - row) + abs(cell[1] - col) == 1
        ]
    return len(reached) == len(cells)


@pytest.mark.parametrize(
    "names", [["killer"], ["killer", "x", "jigsaw"], ["anti-knight", "killer"]]
)
def test_a_killer_looks_like_a_published_one(names):
    made = next(sudoku.generate(variants=names, symmetric=True, seed=2))
    cages = made.puzzle.rules.cages
    assert set(made.puzzle.rules.variants) == set(names)
    assert variants.is_solution(made.solution.cells, 9, **variants.stated(made.puzzle.rules))
    assert not any(made.puzzle.cells)
    assert sum(len(cage.cells) for cage in cages) == 81
    assert all(2 <= len(cage.cells) <= 5 and is_joined(list(cage.cells)) for cage in cages)
    turned = {frozenset((10 - row, 10 - col) for row, col in cage.cells) for cage in cages}
    assert turned == {frozenset(cage.cells) for cage in cages}


@pytest.mark.parametrize("name", NAMES)
def test_the_kernel_and_the_explainer_agree_on_what_is_easy(name):
    chance = random.Random(1)
    verdicts = set()
    for made in sudoku.generate(12, variants=name, seed=3):
        cells = list(made.puzzle.cells)
        for cell in chance.sample(range(81), chance.randrange(14)):
            cells[cell] = made.solution.cells[cell]
        board = Board(made.puzzle.with_cells(cells), True)
        list(moves(board, hardest=GRADES["easy"]))
        is_easy = variant.Solver(geometry_of(made.puzzle.rules)).deduces(cells, variant.EASY)
        assert is_easy == (not board.open)
        verdicts.add(is_easy)
    assert verdicts == {True, False}


def test_a_seed_gives_the_same_variants_on_two_cores():
    one, two = (list(sudoku.generate(3, variants="killer", seed=5, jobs=jobs)) for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variants": "thermo"}, "does not have the rule 'thermo'"),
        ({"variants": "killer", "givens": 20}, "no givens"),
        ({"variants": "windoku", "size": 6}, "4x4, 9x9 or 16x16"),
        ({"variants": "x", "technique": "bug"}, "only for a classic sudoku"),
        ({"technique": "rule of 45"}, "only for a killer"),
        ({"variants": ["x", "anti-knight"], "size": 4}, "no 4x4 grid keeps"),
    ],
)
def test_requests_that_cannot_be_met(options, message):
    with pytest.raises(InputError, match=message):
        sudoku.generate(**options)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"regions": "AAAB ACBB CCDB CCDD"}, r"C has 5 cells \(r2c2, r3c1, r3c2, r4c1 and r4c2\)"),
        ({"cages": [(3, [(1, 1), (1, 2)]), (5, [(1, 2), (1, 3)])]}, "overlap at r1c2"),
        ({"cages": [(8, [(1, 1), (1, 2)])]}, "r1c1 and r1c2 cannot add up to 8.* 3 to 7"),
        ({"cages": [(3, [(1, 5)])]}, "r1c5, which is outside"),
        ({"units": [[(1, 1), (2, 2)]]}, "needs 4 cells, but one has r1c1 and r2c2"),
        ({"variants": "killer"}, "needs its cages"),
    ],
)
def test_bad_rules_name_their_cells(rules, message):
    with pytest.raises(InputError, match=message):
        Rules(4, **rules)


def test_reasons_name_the_rule():
    def reason(line, **rules):
        return sudoku.solve(Sudoku(line, rules=Rules(4, **rules))).reason

    assert reason("1..............1", variants="x") == "two 1s in the falling diagonal"
    assert reason("1.....1.........", variants="anti-knight").startswith("two 1s at r1c1 and r2c3")
    cages = [(3, [(1, 1), (1, 2)])]
    assert (
        reason("14..............", cages=cages) == "digits that add up to 5 in the 3 cage at r1c1"
    )


def test_a_variant_is_a_value():
    rules = Rules(4, "x", cages=[Cage(3, ((1, 1), (1, 2)))], pairs=[[(1, 3), (4, 1)]])
    puzzle = Sudoku("1...............", rules=rules)
    assert eval(repr(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert puzzle != Sudoku(puzzle.cells)


def test_the_command_passes_a_variant_on_whole(clew, write):
    made = clew(
        "sudoku", "generate", "--variant", "killer", "--variant", "x", "--seed", 1, "--json"
    )
    record = json.loads(made.out)
    assert (record["variants"], len(record["regions"])) == (["x", "killer"], 81)
    cages = [(cage["sum"], cage["cells"]) for cage in record["cages"]]
    digits = oracle.digits(record["solution"])
    assert variants.is_solution(digits, 9, regions=record["regions"], cages=cages, variants=["x"])
    text = clew("sudoku", "generate", "--variant", "x", "--variant", "killer", "--seed", 1).out
    for content in (made.out, text):
        solved = clew("sudoku", "solve", write("p.txt", content), "--json")
        assert json.loads(solved.out)["solution"] == record["solution"]


def test_variants_among_many_classics_keep_their_rules(clew, write):
    made = next(sudoku.generate(variants="x", seed=1))
    lines = [*[oracle.CLASSIC] * 30, sudoku.to_link(made.puzzle), oracle.CLASSIC]
    assert (
        clew("sudoku", "solve", write("many.txt", "\n".join(lines))).out.split()[30]
        == made.solution.line
    )
    assert clew("sudoku", "count", made.puzzle.line, "--variant", "x").out == "1\n"


@pytest.mark.corpus
@pytest.mark.parametrize(("name", "every"), [("killer", 16), ("jigsaw", 8), ("killer-hard", 99)])
def test_published_variants(corpus, name, every):
    path = corpus / f"sudoku/variants/{name}.jsonl"
    pairs = list(zip(sudoku.read(path), variants.published(path), strict=True))
    for puzzle, answer in pairs:
        result = sudoku.solve(puzzle)
        assert (result.unique, result.solution.cells) == (True, answer)
    for puzzle, answer in pairs[::every]:
        lesson = sudoku.explain(puzzle, forcing=False)
        assert not oracle.wrong_steps(lesson.steps, [answer])
        assert lesson.status == ("stuck" if name == "killer-hard" else "solved")


@pytest.mark.corpus
def test_solos_game_ids(corpus):
    puzzles = list(sudoku.read(corpus / "sudoku/variants/solo-ids.txt"))
    assert {puzzle.rules.variants for puzzle in puzzles} > {("x",), ("jigsaw",), ("killer",)}
    for puzzle in puzzles:
        result = sudoku.solve(puzzle)
        assert result.unique
        rules = variants.stated(puzzle.rules)
        assert variants.is_solution(result.solution.cells, puzzle.size, **rules)
        assert not oracle.wrong_steps(sudoku.explain(puzzle).steps, [result.solution.cells])
