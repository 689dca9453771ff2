import pickle
import re
import sys

import pytest
from playwright.sync_api import expect

from clew import InputError, book, sudoku
from clew.book.ordering import SectionOutOfTime
from clew.book.recipes import stages_in_turn
from clew.sudoku.kind import HARDEST
from clew.web import worker
from tests.book.measuring import changed_pages, pages_of, pages_with
from tests.processes import EXAMPLES
from tests.web.driving import (
    choose,
    downloaded,
    enter,
    go,
    library,
    press,
    stored,
    text_of_pdf,
    wait_until,
)


def add(page, name):
    page.get_by_label("Add a section").select_option(label=name)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_book_with_no_toml(page):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(page.locator("#item-name")).to_have_value("Round the Ring")
    go(page, "print")
    page.get_by_role("textbox", name="Title", exact=True).fill('Ours & "theirs"')
    page.locator("#print-settings").get_by_label("Language").select_option("es")
    page.get_by_label("How many").first.fill("2")
    press(page, "Remove section 2")
    add(page, "Puzzles from my library")
    page.get_by_label("Round the Ring").check()
    add(page, "My own text")
    page.get_by_label("Text, with").fill("Hola.\n\nAdiós.")
    press(page, "Move section 3 up")
    enter(page)
    press(page, "See the pages")
    expect(page.locator("#print-status")).to_contain_text("a paperback needs 24")
    printed = downloaded(page, "PDF").read_bytes()
    pages = pages_of(printed)
    expect(page.locator("#print-pages img")).to_have_count(len(pages))
    text = " ".join(sheet.text for sheet in pages)
    assert (
        text.index('Ours & "theirs"')
        < text.index("Adiós")
        < text.index("Horizontales 1 Ball of thread")
    )
    assert book.build(downloaded(page, "Plan")) == printed
    assert b"Ball of thread" in downloaded(page, "Page to play on").read_bytes()
    page.get_by_label("Paper").fill("1x1")
    expect(page.locator("#print-status")).to_contain_text("has changed")
    press(page, "See the pages")
    expect(page.locator(".message.error")).to_contain_text("Paper must be a4")


def test_a_setter_tests_a_crossword_in_the_solvers_player(page):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(EXAMPLES / "ring.xd")
    expect(page.locator("#item-name")).to_have_value("Round the Ring")
    press(page, "Test-solve")
    expect(page.locator("#test .clue")).to_contain_text("Ball of thread")
    page.keyboard.type("zzzz")
    press(page, "Check")
    expect(page.locator("#test .wrong")).to_have_count(4)
    press(page, "‹ Back to the workbench")
    expect(page.locator("#desk-board .cell").first).to_have_text("C")


def test_each_new_book_has_its_own_puzzles_and_keeps_them(page):
    go(page, "print")
    first = downloaded(page, "Plan").read_text()
    enter(page)
    assert downloaded(page, "Plan").read_text() == first
    press(page, "Another book")
    assert len({item["state"]["settings"]["seed"] for item in library(page).values()}) == 2


def test_a_number_out_of_range_is_named_and_nothing_is_made(page):
    go(page, "print")
    for typed in ("5000", "", "2.5"):
        page.get_by_label("How many").last.fill(typed)
        press(page, "See the pages")
        expect(page.locator(".message.error")).to_contain_text(
            "Section 2 (New mazes): “How many” must be a whole number from 1 to 1,000."
        )
    expect(page.locator("#print-pages img")).to_have_count(0)


def test_two_sudoku_rise_as_far_as_their_heading_says(page):
    go(page, "print")
    press(page, "Remove section 2")
    page.get_by_label("How many").fill("2")
    page.get_by_label("Rising to").select_option("expert")
    text = " ".join(text_of_pdf(downloaded(page, "PDF")))
    assert "Easy – Expert" in text
    assert re.findall(r"Puzzle \d\W+(Easy|Medium|Hard|Expert)", text)[:2] == ["Easy", "Expert"]


def test_the_form_offers_only_what_can_be_made(page):
    go(page, "print")
    card = page.locator("#print-sections .card").first
    card.get_by_label("Rules").select_option("windoku")
    card.get_by_label("Size").select_option("6")
    expect(card.get_by_label("Rules")).to_have_value("")
    card.get_by_label("Rules").select_option("anti-knight")
    expect(card.get_by_label("Rising to")).to_have_value("medium")
    expect(card.get_by_label("Rising to").locator("option:enabled")).to_have_count(2)


@pytest.mark.slow
def test_each_grade_that_is_offered_can_be_made():
    for size, variants in HARDEST.items():
        for variant, hardest in variants.items():
            for grade in {"easy", hardest if size < 9 else "easy"}:  # larger ones take long
                options = {"size": size, "variants": variant or (), "symmetric": True}
                assert next(sudoku.generate(grade=grade, seed=1, **options)).grade == grade


def test_an_error_names_its_section_and_its_item(page, write):
    press(page, "Type one in")
    go(page, "crossword")
    ring = (EXAMPLES / "ring.xd").read_text("utf-8").replace("Ball of thread", "線")
    page.locator("#desk-open").set_input_files(write("ring.xd", ring))
    expect(page.locator("#item-name")).to_have_value("Round the Ring")
    go(page, "print")
    press(page, "Remove section 2")
    add(page, "Puzzles from my library")

    def check_error(text):
        press(page, "See the pages")
        expect(page.locator(".message.error")).to_contain_text(text)

    for name, cause in (
        ("My sudoku", "this sudoku has more"),
        ("Round the Ring", "the font has no '線'"),
    ):
        page.get_by_label(name).check()
        check_error(f"Section 2 (Puzzles from my library), “{name}”: {cause}")
        page.get_by_label(name).uncheck()
    page.get_by_label("Heading").first.fill("線")
    check_error("Section 1 (線): the font has no")
    page.get_by_label("Subtitle").fill("線")
    check_error("In the book's subtitle, the font has no")


def test_a_section_that_runs_out_of_time_is_named(monkeypatch):
    monkeypatch.setattr(sys.modules["clew.sudoku.generate"], "PATIENCE", 0.2)
    values = {"title": "", "perPage": "", "count": 1, "easiest": "extreme", "hardest": "extreme"}
    values |= {"size": "6", "variant": "anti-knight"}
    sections = [{"kind": "sudoku", "label": "Second", "values": values}]
    _, answer = worker.answer("book.build", {"settings": {}, "sections": sections, "form": "pdf"})
    assert answer["error"].startswith("Second: out of time, with 0 of its 1 puzzles found")


@pytest.mark.parametrize(
    ("count", "shares"),
    [(1, [1, 0, 0, 0, 0]), (2, [1, 0, 0, 0, 1]), (3, [1, 0, 1, 0, 1]), (7, [2, 2, 1, 1, 1])],
)
def test_few_puzzles_still_reach_the_last_grade(count, shares):
    assert [list(stages_in_turn(count, 5)).count(stage) for stage in range(5)] == shares


def test_running_out_of_time_can_be_told_to_another_process():
    error = pickle.loads(pickle.dumps(SectionOutOfTime(3, InputError("late", file="a", line=2))))
    assert (error.count, str(error)) == (3, "a, line 2: late")


def small_book(page, *names):
    go(page, "print")
    page.get_by_label("How many").first.fill("2")
    page.get_by_label("How many").last.fill("1")
    for name in names:
        add(page, name)
        page.get_by_label("How many").last.fill("1")
    press(page, "See the pages")
    expect(page.locator("#print-status")).to_contain_text("a paperback needs")


def choose_puzzle(page, number, action):
    page.get_by_role("button", name=f"Puzzle {number}", exact=True).first.click()
    press(page, action)


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_puzzle_is_swapped_and_nothing_else_changes(page):
    small_book(page)
    before = downloaded(page, "PDF").read_bytes()
    choose_puzzle(page, 3, "Swap it for another")
    expect(page.get_by_role("button", name="Puzzle 3", exact=True)).to_be_focused()
    wait_until(page, lambda: "changes" in stored(page, "book")["sections"][1])
    after = downloaded(page, "PDF").read_bytes()
    assert changed_pages(before, after) == pages_with(after, "Puzzle 3")
    assert book.build(downloaded(page, "Plan")) == after
    enter(page)
    assert downloaded(page, "PDF").read_bytes() == after
    page.get_by_label("How many").last.fill("2")
    (change,) = stored(page, "book")["sections"][1]["changes"].values()
    assert change["text"] in downloaded(page, "Plan").read_text("utf-8")


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_each_kind_opens_on_its_own_screen_and_comes_back_the_same(page):
    small_book(page, "New word searches")
    before = downloaded(page, "PDF").read_bytes()
    for number, view in ((1, "sudoku"), (3, "watch"), (4, "wordsearch")):
        choose_puzzle(page, number, "Open it")
        expect(page.locator(f"#view-{view}")).to_be_visible()
        press(page, "Back to the book")
        expect(page.locator("#print-status")).to_contain_text("a paperback needs")
    assert changed_pages(before, downloaded(page, "PDF").read_bytes()) == []


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_a_clue_that_is_corrected_on_the_desk_goes_into_the_book(page):
    go(page, "print")
    press(page, "Remove section 2")
    page.get_by_label("How many").fill("1")
    add(page, "New crosswords")
    page.locator("#print-sections").get_by_label("Size", exact=True).last.fill("5")
    before = downloaded(page, "PDF").read_bytes()
    choose_puzzle(page, 3, "Open it")
    choose(page, "Clues")
    page.get_by_label("Clue for 1A", exact=True).fill("As corrected")
    press(page, "Back to the book")
    expect(page.locator("#print-status")).to_contain_text("a paperback needs")
    after = downloaded(page, "PDF").read_bytes()
    assert changed_pages(before, after) == pages_with(after, "As corrected") != []
    assert book.build(downloaded(page, "Plan")) == after
    (cover,) = pages_of(downloaded(page, "Cover").read_bytes())
    assert "My puzzle book" in cover.text
    page.locator("#print-sections").get_by_label("Spelling").select_option("uk")
    assert pages_with(downloaded(page, "PDF").read_bytes(), "As corrected")
    page.get_by_label("How many").last.fill("1")
    press(page, "See the pages")
    expect(page.locator("#print-status")).to_contain_text("no longer in this book")


def test_a_book_from_the_page_reads_no_file(write):
    secret = write("secret.txt", "cat: Pet\ntea: Drink")
    values = {"title": "", "perPage": "", "text": f"![]({secret})"}
    puzzle = {"text": "CAT\n\nAcross\n1. Pet", "labels": {"like": {"words": str(secret)}}}
    held = {"kind": "crossword", "label": "Two", "values": values, "puzzles": [puzzle]}
    text = {"kind": "text", "label": "One", "values": values}
    for job, fields in (
        ("book.build", {"sections": [text, held], "form": "pdf"}),
        ("book.swap", {"sections": [held], "number": 1, "seed": 1}),
    ):
        assert "cannot be used here" in worker.answer(job, {"settings": {}, **fields})[1]["error"]


@pytest.mark.filterwarnings("ignore::clew.ClewWarning")
def test_the_pages_are_the_plans_after_a_change_to_how_many_go_on_one(page):
    small_book(page)
    page.get_by_label("To a page").last.select_option("2")
    assert downloaded(page, "PDF").read_bytes() == book.build(downloaded(page, "Plan"))
