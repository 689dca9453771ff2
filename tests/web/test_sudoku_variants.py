"""Variants on the workbench's board."""

import json
import random

from playwright.sync_api import expect

from clew import sudoku
from clew.sudoku.outlines import layout_of
from clew.sudoku.rules import VARIANTS
from tests.processes import EXAMPLES
from tests.web.driving import choose, enter, go, press, square


def shared(page):
    page.get_by_label("Share").select_option("sudokupad")
    expect(page.get_by_label("Link to copy")).to_be_visible()
    return sudoku.parse(page.get_by_label("Link to copy").input_value())


def drag(page, *places):
    square(page, "sudoku", *places[0]).hover()
    page.mouse.down()
    for place in places[1:]:
        square(page, "sudoku", *place).hover()
    page.mouse.up()


def test_rules_are_drawn_kept_and_shared(page):
    go(page, "sudoku")
    press(page, "Type one in")
    page.get_by_label("X", exact=True).check()
    choose(page, "Regions")
    drag(page, (0, 2), (0, 3))
    expect(page.locator("#sudoku-status")).to_contain_text("region 1 has 10 cells")
    drag(page, (2, 3), (2, 2))
    expect(page.locator("#sudoku-status")).to_be_empty()
    choose(page, "Cages")
    drag(page, (4, 4), (4, 5))
    page.keyboard.type("18\n")
    expect(page.locator("#sudoku-status")).to_contain_text("from 3 to 17")
    page.keyboard.press("Backspace")
    page.keyboard.type("7\n")
    enter(page)
    expect(square(page, "sudoku", 4, 4)).to_have_attribute("data-number", "17")
    expect(page.locator("#sudoku-board .diagonal")).to_have_count(2)
    rules = shared(page).rules
    assert (rules.variants, rules.cages) == (("x", "jigsaw", "killer"), ((17, ((5, 5), (5, 6))),))
    assert (rules.regions[3], rules.regions[20]) == (1, 2)


def test_a_pasted_killer_is_hinted_and_solved(page):
    killer = next(sudoku.read(EXAMPLES / "killer.txt"))
    go(page, "sudoku")
    press(page, "Paste…")
    page.locator("#ask [name=text]").fill(sudoku.to_text(killer))
    page.locator("dialog[open] button.main").click()
    expect(page.locator("#sudoku-board [data-number]")).to_have_count(len(killer.rules.cages))
    press(page, "Hint")
    expect(page.locator("#lesson-title")).to_have_text(sudoku.hint(killer).title)
    press(page, "Solve")
    expect(page.locator("#sudoku-board .cell")).to_have_text(
        list(sudoku.solve(killer).solution.line)
    )
    assert shared(page) == killer


def test_the_page_sees_the_same_clashes_as_the_library(page):
    rng = random.Random(1)
    cage = sudoku.Rules(9, cages=[(4, [(1, 1), (1, 2)])])
    positions = [sudoku.Sudoku([4] + [0] * 80, rules=cage)]
    for variant in VARIANTS:
        made = next(sudoku.generate(variants=variant, seed=1))
        for _ in range(40):
            share = rng.random()
            cells = [digit if rng.random() < share else 0 for digit in made.solution.cells]
            for cell in rng.sample(range(81), rng.randrange(4)):
                cells[cell] = rng.randint(1, 9)
            positions.append(made.puzzle.with_cells(cells))
    seen = page.evaluate(
        """async text => {
            const { clashesIn, peersFor } = await import('/play/sudoku/position.js');
            const clashes = ([cells, layout]) => clashesIn(cells, peersFor(layout), layout);
            return JSON.parse(text).map(clashes);
        }""",
        json.dumps([(position.cells, layout_of(position.rules)) for position in positions]),
    )
    assert seen[0] == [0]
    assert seen == [
        [9 * row + col - 10 for row, col in position.clashing_cells()] for position in positions
    ]
