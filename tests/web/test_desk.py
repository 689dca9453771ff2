import re

import httpx
from playwright.sync_api import expect

from clew import crossword
from clew.text import rich
from tests.crossword import oracle
from tests.crossword.test_formats import WHOLE
from tests.processes import EXAMPLES, ROOT
from tests.web.driving import (
    answer_dialog,
    choose,
    downloaded,
    enter,
    from_menu,
    go,
    held_back,
    library,
    press,
    square,
    stored,
    text_of_pdf,
    wait_until,
)
from tests.words import bank_files


def rows(page):
    return stored(page, "crossword")["puzzle"]["rows"]


def opened(page, path):
    go(page, "crossword")
    page.locator("#desk-open").set_input_files(path)
    expect(page.locator("#item-name")).not_to_have_value("Crossword")
    expect(page.locator("#desk-slot")).to_contain_text("1 across")


def saved(page, form):
    press(page, "Download…")
    page.locator("#desk-format").select_option(label=form)
    return downloaded(page, "Download")


def filled(page, button="Fill"):
    with page.expect_response("**/crossword.fill"):
        press(page, button)
    expect(page.locator("#desk-report")).to_contain_text("mean score")
    return rows(page)


def test_setting_a_crossword(page):
    go(page, "crossword")
    expect(page.locator("#desk-slot")).to_contain_text("1 across")
    banned = page.locator(".word span").first.inner_text()
    press(page, f"Ban {banned}")
    expect(page.locator(".word span").first).not_to_have_text(banned)
    page.keyboard.type("clew")
    square(page, "desk", 0, 14).click()
    page.keyboard.press(".")
    expect(square(page, "desk", 14, 0)).to_have_class(re.compile("block"))
    pattern = rows(page)
    assert oracle.faults(pattern, filled(page), crossword.read_words().without([banned])) == []
    choose(page, "Clues")
    page.get_by_label("Clue for 1A", exact=True).fill("<img src=x> & thread")
    for form in (".puz", ".ipuz"):
        assert crossword.read(saved(page, form)).clues == {"1A": "<img src=x> & thread"}
    assert saved(page, "PDF sheet").read_bytes().startswith(b"%PDF")


def test_a_region_is_refilled_round_the_users_letters_and_nothing_else_is(page):
    go(page, "crossword")
    page.keyboard.type("clew")
    choose(page, "Region")
    square(page, "desk", 0, 0).click()
    square(page, "desk", 1, 1).click()
    first = filled(page, "Refill region")
    lettered = {
        (r, c) for r, row in enumerate(first) for c, square in enumerate(row) if square.isalpha()
    }
    assert lettered == {(r, c) for r in range(4) for c in range(4) if r < 2 or c < 2}
    whole = filled(page)
    with page.expect_response("**/crossword.fill") as response:
        press(page, "Refill region")
    is_same = response.value.json()["rows"] == whole  # the other squares may allow only one
    expect(page.locator("#desk-report")).to_contain_text("No other" if is_same else "mean score")
    second = rows(page)
    assert second[0].startswith("CLEW")
    assert (second == whole) == is_same
    assert second[2:] == whole[2:]
    assert set(oracle.words_in(second)) - {"CLEW"} <= crossword.read_words().keys()


def test_a_puzzle_is_steered_and_then_built_on(page):
    go(page, "crossword")
    steering = {"revealer": "birds: What {HERON} is one of", "also": "owl\nkingfisher", "size": 9}
    answer_dialog(page, "Make a puzzle…", "h(er)on", **steering)
    expect(page.locator("#messages")).to_contain_text("No place was found for KINGFISHER.")
    first = crossword.read(saved(page, ".ipuz"))
    names = {first.answer(slot): slot for slot in first.slots}
    assert (first.theme, len(first.circles)) == (("HERON", "BIRDS", "OWL"), 2)
    assert first.clue(names["BIRDS"]) == f"What {names['HERON'].number}-Across is one of"
    before = len(library(page))
    answer_dialog(page, "Make a puzzle…", "", revealer="", also="", buildsOn=True, avoids=True)
    wait_until(page, lambda: len(library(page)) > before)  # so small a grid may come out the same
    second = crossword.read(saved(page, ".ipuz"))
    assert all(second.grid.pattern(names[word]) == word for word in first.theme)
    press(page, "Download…")
    page.locator("#desk-format").select_option(label="PDF for an editor")
    page.get_by_label("Your email").fill("a@example.org")
    assert "a@example.org" in text_of_pdf(downloaded(page, "Download"))[0]


def test_a_made_puzzle_with_the_banks_clues_and_the_report(page):
    go(page, "crossword")
    answer_dialog(page, "Make a puzzle…", "heron: Ours", size=7, style="Barred")
    expect(page.locator("#desk-board .own")).to_have_count(5)
    expect(page.locator("#desk-board .bar-after")).not_to_have_count(0)
    choose(page, "Report")
    expect(page.locator("#desk-summary")).to_contain_text("Barred style")
    choose(page, "Clues")
    clue = page.locator("#desk-clues li", has_text="HERON").locator("textarea")
    clue.click()
    page.locator(".offer").first.click()
    expect(clue).to_have_value(crossword.clues_for("heron")[0])
    clue.fill("")
    press(page, "Clue the rest from the bank")
    expect(page.locator("#messages")).to_contain_text("1 model-written clue")
    choose(page, "Details")
    page.get_by_label("Copyright").fill("© Us")
    page.get_by_role("textbox", name="Notes").fill("A note")
    puzzle = crossword.read(saved(page, ".jpz"))
    assert (puzzle.copyright, puzzle.notes) == ("© Us", "A note")
    assert len(puzzle.clues) == len(puzzle.enumerations) == len(puzzle.slots)


def test_a_file_comes_back_whole(page, tmp_path):
    crossword.write(WHOLE, tmp_path / "a.ipuz")
    opened(page, tmp_path / "a.ipuz")
    enter(page)
    again = crossword.read(saved(page, ".ipuz"))
    assert again == WHOLE
    assert rich.to_html(again.clues["1A"]) == rich.to_html(WHOLE.clues["1A"])


def test_drawing_bars_rebuses_circles_and_shading(page, write):
    opened(page, write("a.txt", "......\n.#####"))
    page.locator("#desk-more summary").click()
    page.locator("#desk-symmetry").select_option("none")
    answer_dialog(page, "Rebus…", line="heart")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("({")
    choose(page, "Bars")
    box = square(page, "desk", 0, 3).bounding_box()
    page.mouse.click(box["x"] + 3, box["y"] + box["height"] / 2)
    filled(page)
    puzzle = crossword.read(saved(page, ".ipuz"))
    assert (puzzle.grid.bars, puzzle.circles, set(puzzle.shading)) == (
        {(0, 2, "right")},
        {(0, 1)},
        {(0, 1)},
    )
    answers = set(map(puzzle.answer, puzzle.slots))
    assert answers <= crossword.read_words().keys()
    assert len([answer for answer in answers if answer.startswith("HEART")]) == 2


def test_a_clue_for_another_word_is_marked_until_it_is_dealt_with(page, write):
    opened(page, write("a.txt", "...."))
    (word,) = filled(page)
    choose(page, "Clues")
    page.get_by_label("Clue for 1A").fill("Mine")
    from_menu(page, "Clear fill")
    page.locator("#desk-entry").fill("qqqq")
    press(page, "Write")
    enter(page)
    choose(page, "Clues: 1 outdated")
    expect(page.locator(".outdated")).to_contain_text(f"Written for {word}")
    saved(page, ".xd")
    expect(page.locator(".message.warning")).to_contain_text("written for other words: 1A")
    press(page, "Keep the clue for 1A")
    expect(page.locator(".outdated, .message")).to_have_count(0)


def test_laying_out_again_keeps_the_title_and_edited_clues(page):
    go(page, "crossword")
    answer_dialog(page, "From my words…", "comet: Icy\norbit: Round\nzzz: Asleep")
    expect(page.locator("#messages")).to_contain_text("no place: zzz")
    choose(page, "Details")
    page.get_by_role("textbox", name="Title").fill("Space")
    choose(page, "Clues")
    page.locator("#desk-clues li", has_text="COMET").locator("textarea").fill("Edited")
    answer_dialog(page, "From my words…", "comet: Icy\norbit: Oval\nmoon: Ours")
    expect(page.locator("#desk-clues li")).to_have_count(3)
    puzzle = stored(page, "crossword")["puzzle"]
    assert (puzzle["title"], sorted(puzzle["clues"].values())) == (
        "Space",
        ["Edited", "Ours", "Oval"],
    )


def test_the_entry_box_writes_only_on_enter(page):
    go(page, "crossword")
    entry = page.locator("#desk-entry")
    entry.fill("clews")
    entry.press("Enter")
    expect(page.locator(".message.error")).to_contain_text("1A has 4 squares, not 5")
    square(page, "desk", 0, 5).click()
    expect(page.locator("#desk-board .own")).to_have_count(0)
    entry.press("Enter")
    expect(page.locator("#desk-board .own")).to_have_text(list("CLEWS"))
    expect(page.locator(".message")).to_have_count(0)


def test_a_word_that_is_banned_during_a_fill_is_not_used(page, write):
    opened(page, write("a.txt", "..."))
    page.locator("#desk-list").set_input_files(write("w.txt", "cat;90\ndog;1"))
    expect(page.locator(".word span")).to_have_text(["CAT", "DOG"])
    held = held_back(page, "crossword.fill")
    press(page, "Fill")
    press(page, "Ban CAT")
    wait_until(page, lambda: len(held) == 2)
    held[1].continue_()
    expect(page.locator("#desk-board .found")).to_have_text(list("DOG"))


def test_a_mirrored_block_says_what_it_covers(page):
    go(page, "crossword")
    page.keyboard.type("q")
    square(page, "desk", 14, 14).click()
    page.keyboard.press(".")
    expect(page.locator("#messages")).to_contain_text("covered the Q at row 1, column 1")
    press(page, "Take it back")
    expect(square(page, "desk", 0, 0)).to_have_text("Q")


def test_one_bad_slot_is_named_and_the_others_still_have_words(page):
    go(page, "crossword")
    page.keyboard.type("qqq")
    square(page, "desk", 14, 14).click()
    expect(page.locator(".word").nth(10)).to_be_attached()
    expect(page.locator("#desk-caution")).to_contain_text("No word fits 1A (QQQ.)")
    press(page, "Fill")
    expect(page.locator("#desk-report")).to_contain_text("No fill: no word fits 1A (QQQ.)")
    expect(page.locator("#desk-board .fault")).to_have_count(4)
    page.keyboard.press("Control+z")
    expect(page.locator("#desk-report")).to_be_hidden()


def test_a_long_fill_blocks_nothing_and_ends_when_stopped_or_closed(page, served):
    def is_busy():
        return httpx.get(f"{served.address}/api/status", trust_env=False).json()["busy"] > 0

    other = page.context.new_page()
    go(page, "crossword")
    answer_dialog(page, "New grid…", size=9, style="Blank")
    press(page, "Fill")
    page.locator("#desk-board .cell").nth(10).click()
    expect(page.locator("#desk-slot")).to_contain_text("10 across")
    press(page, "Stop")
    expect(page.locator("#desk-report")).to_have_text("Stopped.")
    wait_until(other, lambda: not is_busy())
    press(page, "Fill")
    wait_until(other, is_busy)
    page.close()
    wait_until(other, lambda: not is_busy())


def test_undo_takes_back_one_clue_at_a_time(page):
    opened(page, EXAMPLES / "ring.xd")
    choose(page, "Clues")
    clues = page.locator("#desk-clues textarea")
    second = clues.nth(1).input_value()
    for at in (0, 1):
        clues.nth(at).fill("")
        clues.nth(at).press_sequentially("Mine")
    square(page, "desk", 0, 0).click()
    clues.nth(1).fill("Oops")
    press(page, "Undo")
    expect(clues.nth(1)).to_have_value("Mine")
    press(page, "Undo")
    expect(clues.nth(1)).to_have_value(second)
    expect(clues.first).to_have_value("Mine")


def test_the_first_click_on_the_first_square_does_not_turn(page):
    go(page, "crossword")
    for direction in ("across", "down"):
        square(page, "desk", 0, 0).click()
        expect(page.locator("#desk-entry")).to_have_attribute(
            "placeholder", re.compile(f"1{direction[0].upper()}")
        )


def test_a_sheet_has_its_language_and_says_when_it_has_no_key(page):
    opened(page, EXAMPLES / "ring.xd")
    press(page, "Download…")
    page.locator("#desk-language").select_option("es")
    assert "Horizontales" in text_of_pdf(downloaded(page, "Download"))[0]
    assert b'lang="es"' in saved(page, "Page to play on").read_bytes()
    expect(page.locator(".message")).to_have_count(0)
    square(page, "desk", 0, 1).click()
    page.keyboard.press("Delete")
    assert len(text_of_pdf(saved(page, "PDF sheet"))) == 1
    expect(page.locator("#messages")).to_contain_text(
        "no answer key, as the grid has 1 empty square, at row 1, column 2"
    )


def test_a_laptop_shows_a_dozen_clues(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    go(page, "crossword")
    choose(page, "Clues")
    expect(page.locator("#desk-clues li").nth(11)).to_be_in_viewport(ratio=0.99)


def test_a_theme_outlasts_the_desk(page):
    path = ROOT / "tests/fixtures/themed-1.ipuz"
    opened(page, path)
    assert crossword.read(saved(page, ".ipuz")).theme == crossword.read(path).theme != ()


def bank_clues(puzzle, part):
    """How many of a puzzle's clues are from one part of the bank."""
    clues = {puzzle.answer(slot): puzzle.clues.get(slot.name) for slot in puzzle.slots}
    return sum(clue in bank_files.clues(part, answer) for answer, clue in clues.items())


def test_a_childs_puzzle_on_a_topic_keeps_to_a_childs_words(page):
    go(page, "crossword")
    answer_dialog(page, "Make a puzzle…", topic="Pets", level="Child", size=7)
    page.locator("#desk-board .own").first.click()
    expect(page.locator("#desk-caution")).to_contain_text("Only a child's words")
    pets = bank_files.topics()["pets"]
    puzzle = crossword.read(saved(page, ".ipuz"))
    assert puzzle.title in pets.titles
    assert set(puzzle.theme) <= pets.rows.keys()
    assert bank_clues(puzzle, "child") >= len(puzzle.slots) - len(puzzle.theme)
    before = len(library(page))
    answer_dialog(page, "From my words…", "", topic="Space", clues="Child")
    wait_until(page, lambda: len(library(page)) > before)
    puzzle = crossword.read(saved(page, ".ipuz"))
    assert set(map(puzzle.answer, puzzle.slots)) <= bank_files.topics()["space"].rows.keys()
    assert len(puzzle.clues) == len(puzzle.slots)


def test_the_banks_clues_follow_the_level_and_ones_own_stay(page, tmp_path):
    easy = crossword.add_clues(crossword.Grid(["CAT", "ARE", "BED"]), seed=1)
    crossword.write(easy.with_clues({"cat": "Ours"}), tmp_path / "a.ipuz")
    opened(page, tmp_path / "a.ipuz")
    choose(page, "Clues")
    page.locator("#desk-level").select_option(label="Hard")
    expect(page.locator("#messages")).to_contain_text("Any of your own are as they were")
    hard = crossword.read(saved(page, ".ipuz"))
    assert hard.clues["1A"] == "Ours"
    assert bank_clues(hard, "hard") >= 3
    press(page, "Undo")
    expect(page.locator("#desk-level")).to_have_value("easy")
