import io
import json
import zipfile

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from clew import ClewWarning, InputError, crossword
from clew.crossword import Grid, read_clues
from clew.text import rich

PETS = {
    "cat": "Pet that purrs, often",
    "ice cream": "Cold dessert in a cone",
    "dog": "It barks at you",
}
guessing = pytest.mark.filterwarnings("ignore::clew.ClewWarning")


@pytest.mark.parametrize(
    "content",
    [
        "cat: Purrs, often\nice cream: Cold: sweet\n",
        "1. cat - Purrs, often\n2. ice cream - Cold: sweet\n",
        "cat\tPurrs, often\t\r\nice cream\tCold: sweet\t\r\n\t\t\r\n",
        'Clue,Answer\n"Purrs, often",cat\nCold: sweet,ice cream\n',
        "cat,Purrs, often\nice cream,Cold: sweet\n",
        '# pets\n"cat";"Purrs, often"\n\n"ice\xa0cream";"Cold:\n sweet"',
    ],
)
def test_clue_lists_as_people_save_them(content, write):
    assert read_clues(write("a", content)) == {"cat": "Purrs, often", "ice cream": "Cold: sweet"}


@pytest.mark.parametrize(
    ("content", "clue"),
    [
        ("cat,Has 1,000 lives\ndog,Barks", "Has 1,000 lives"),
        ("cat\t\tPet\ndog\tBarks", "Pet"),
        ("Word\t\tClue\ncat\t\tPet\ndog\tBarks", "Pet"),
        ("cat\tPet\ndog: Barks", "Pet"),
        ("cat, Pet\ndog, Barks", "Pet"),
        ('cat,"The\n#1 pet"\ndog,Barks', "The #1 pet"),
        ('cat: "Meow!"\ndog: Barks', '"Meow!"'),
        ("cat: As follows:\ndog: Barks", "As follows:"),
        ("cat\uff0c猫\uff1a宠物\ndog\uff0cBarks", "猫\uff1a宠物"),
        ("1,cat,Pet, furry\n2,dog,Barks", "Pet, furry"),
        ("#,Clue,Answer\n1,Pet, furry,cat\n2,Barks,dog", "Pet, furry"),
        ("sep=;\n1.cat;Pet\n2.dog;Barks", "Pet"),
    ],
)
def test_a_clue_is_kept_as_it_was_written(content, clue, write):
    assert read_clues(write("a", content)) == {"cat": clue, "dog": "Barks"}


def test_answers_may_be_numbers_or_punctuated(write):
    assert read_clues(write("a", "144: 12 x 12\n49: 7 x 7"), columns="word,clue") == {
        "144": "12 x 12",
        "49": "7 x 7",
    }
    puzzle = crossword.Crossword(Grid(["STLOUIS"]))
    assert puzzle.with_clues({"St. Louis": "City"}).clues == {"1A": "City"}


def test_a_possible_title_over_a_grid_or_a_word_list_is_never_data():
    with pytest.raises(InputError, match="whether 'Mini' is a title or a row"):
        crossword.parse_grid("Mini\n....")
    with pytest.warns(ClewWarning, match="taken as a title.*'My words'"):
        assert len(crossword.parse_words("My words\n\ncat\ndog")) == 2


@pytest.mark.parametrize("title", ["Mum's 70th - ideas", "Our wedding - a crossword"])
def test_a_title_may_have_the_sign_that_parts_words_from_clues(title, write):
    path = write("a.txt", f"{title}\n\nPip - the budgie\nTom - your son")
    with pytest.warns(ClewWarning, match="left out.*line 1"):
        assert list(crossword.read_clues(path)) == ["Pip", "Tom"]


def test_lengths_are_not_taken_for_scores():
    with pytest.raises(InputError, match="scores, or the words' lengths"):
        crossword.parse_words("cat,3,50\nbird,4,60\notter,5,70")


def test_a_grid_whose_blocks_may_be_only_coloured_is_refused(write):
    with pytest.raises(InputError, match="type # in each block"):
        crossword.read(write("a.xlsx", xlsx([["C", "A", "T"], ["O", None, "O"]])))


@pytest.mark.parametrize("numbers", [("", "", ""), ("| # ", "| 1 ", "| 2 ")])
def test_a_markdown_table(numbers, write):
    table = "{}| Word | Clue |\n|:--|---|\n{}| **cat** | A pet: small |\n{}| or | a \\| b |\n"
    assert read_clues(write("a", table.format(*numbers))) == {"cat": "A pet: small", "or": "a | b"}


def test_one_note_counts_the_repeats(write):
    with pytest.warns(ClewWarning, match=r"a repeat: line 2 \(cat\), .* and 93 more$") as caught:
        read_clues(write("a", "cat: pet\n" * 100))
    assert len(caught) == 1


def test_clue_lists_without_clues_or_with_repeats(write):
    assert list(read_clues(write("a", "cat, dog, emu"))) == list(
        read_clues(write("b", "cat\ndog\nemu"))
    )
    with pytest.warns(ClewWarning, match=r"a repeat: line 2 \(Cat\)"):
        assert read_clues(write("a", 'cat\t"Tom" is one\nCat\tb')) == {"cat": '"Tom" is one'}
    with pytest.warns(ClewWarning, match="it has no word: line 2"):
        assert read_clues(write("a", "cat: a\n: b")) == {"cat": "a"}


def typed(form, marks=("", "", "")):
    pairs = zip(marks, PETS.items(), strict=True)
    return "\n".join(mark + form.format(word, clue) for mark, (word, clue) in pairs)


@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize(
    "marks",
    [
        *([sign] * 3 for sign in "•◦▪●➢-–*+o\uf0b7"),
        *(
            [form.format(n) for n in (1, 2, 3)]
            for form in ("{}.", "{})", "({})", "{}", "#{}", "{} -")
        ),
        ["a.", "b.", "c."],
        ["A)", "B)", "C)"],
        ["i.", "ii.", "iii."],
        ["1.1.", "1.2.", "2.1."],
        ["1 Across:", "4 Across:", "2 Down:"],
    ],
    ids=str,
)
def test_any_bullet_or_numbering(marks, gap, write):
    if marks[0] != "o" or gap == "\t":
        for form in ("{}: {}", "{} – {}", "{}\t{}")[: 2 if marks[0] == "o" else 3]:
            assert read_clues(write("a", typed(form, [mark + gap for mark in marks]))) == PETS


@pytest.mark.parametrize(
    "sign", [" - ", "- ", " -", "–", " – ", "—", " — ", "--", " -- ", " − ", " → ", " => ", " | "]
)
def test_any_dash(sign, write):
    assert read_clues(write("a", typed("{}" + sign + "{}"))) == PETS


@guessing
@pytest.mark.parametrize(
    "form",
    [
        "**{}**: {}",
        "**{}:** {}",
        "**{}** {}",
        "*{}* - {}",
        "__{}__ — {}",
        "{} (n.): {}",
        "{} [noun] - {}",
        "{} (n., pl.) {}",
        "**{}** (noun): {}",
        "{} {}",
        "{}    {}",
        "{}. {}",
        "{}.....{}",
        "{}\n{}",
        "{}:\n  {}\n",
    ],
)
def test_any_way_of_setting_a_line(form, write):
    assert read_clues(write("a", typed(form))) == PETS


@guessing
@pytest.mark.parametrize(
    "header",
    [
        "Word\tDescription",
        "Front\tBack",
        "Vocabulary word\tMeaning",
        "Animal\tClue",
        "TERM\tWhat it is",
    ],
)
def test_any_likely_header(header, write):
    assert read_clues(write("a", f"{header}\n" + typed("{}\t{}"))) == PETS


@guessing
@pytest.mark.parametrize(
    "content",
    [
        "Name: ______  Date: ____\n\nUnit 4\n\n" + typed("{} - {}", ["1. ", "2. ", "3. "]),
        "Sure! Here are three:\n\n" + typed("* **{}** – {}") + "\n\nWould you like more?",
        "Hi Kim,\n\nFor Friday:\n\n" + typed("{} - {}") + "\n\nThanks,\nSam",
        "Your table:\n\n| Word | Clue |\n|--|--|\n" + typed("| {} | {} |") + "\n\nEnjoy!",
        "Chapter Five: Pets\n" + typed("{}: {}") + "\nDirections: Fill in the grid.",
        typed("1. **Clue:** {1}\n   **Answer:** {0}\n"),
        typed("1. **{}**\n   - Definition: {}\n   - Example: Here it is."),
        typed("Unit 4\n{} - {}\n"),
        typed("🐱 {} → {}"),
        typed("{} n. {}"),
        typed("{} /kæt/ (n): {}"),
        typed("{}, -a = {}"),
    ],
    ids=range(12),
)
def test_what_a_document_has_round_its_list(content, write):
    assert read_clues(write("a", content)) == PETS


@guessing
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Words: cat, owl, dog, emu", dict.fromkeys(["cat", "owl", "dog", "emu"], "")),
        ("cat (a pet)\ndog (a loyal pet of ours)", {"cat": "a pet", "dog": "a loyal pet of ours"}),
        ("Words:\ncat\ndog", {"cat": "", "dog": ""}),
        ("Cat A small pet\nDog A loyal pet", {"Cat": "A small pet", "Dog": "A loyal pet"}),
        ("cat: Pet\nowl\ndog: Pal", {"cat": "Pet", "owl": "", "dog": "Pal"}),
        ("cat\tPet\t3\ndog\tPal\t2026-01-05", {"cat": "Pet", "dog": "Pal"}),
        ("cat,Pet\n1984,Novel\ndog,Pal", {"cat": "Pet", "dog": "Pal"}),
    ],
)
def test_other_shapes_of_list(content, expected, write):
    assert read_clues(write("a", content)) == expected


@pytest.mark.parametrize(
    "words",
    [
        ["up", "across", "down", "over"],
        ["A. Lincoln", "T. Rex", "St. Louis"],
        ["polar bear", "ice cream", "Big Ben", "van Gogh"],
        ["hot potato", "cold turkey", "warm welcome", "life of pie"],
        ["el perro", "la casa", "el gato"],
        ["t-shirt", "x-ray", "jack-in-the-box"],
    ],
    ids=str,
)
def test_plain_words_stay_whole(words, write):
    assert read_clues(write("a", "\n".join(words))) == dict.fromkeys(words, "")


def test_an_enumeration_after_the_answer(write):
    found = read_clues(write("a", "Compost heap (7,4): Garden pile\nHALFTERM (4-4): Break"))
    assert found == {"Compost heap": "Garden pile", "HALF-TERM": "Break"}


def test_stars_are_emphasis_but_not_in_sums(write):
    found = read_clues(write("a", "tiger: *Panthera* **tigris**\nsix: 1*2*3 or 2 * 3 * 1"))
    assert list(map(rich.to_html, found.values())) == [
        "<i>Panthera</i> <b>tigris</b>",
        "1*2*3 or 2 * 3 * 1",
    ]


def test_anki_directives(write):
    deck = (
        "#separator:Semicolon\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        'x1;Pets;<b>cat</b> [sound:cat.mp3];"Purrs&nbsp;<div>a lot; often</div>";easy\n'
        "x2;Pets;The {{c1::dog::pet}} barks;;\n"
    )
    assert read_clues(write("a", deck)) == {"cat": "Purrs\na lot; often", "dog": "The ___ barks"}


@pytest.mark.parametrize(
    ("content", "columns", "expected"),
    [
        ("cat,gato\ndog,perro", "clue,word", {"gato": "cat", "perro": "dog"}),
        ("7\tn\tcat\tPet\n9\tn\tdog\tPal", "-,-,word,clue", {"cat": "Pet", "dog": "Pal"}),
        ("1\tcat\tn\tPet\n2\tdog\tn\tPal", "2,4", {"cat": "Pet", "dog": "Pal"}),
        ("Land,City\nPeru,Lima\nCuba,Havana", "city,land", {"Lima": "Peru", "Havana": "Cuba"}),
        ("No pain, no gain\nBreak a leg", "word", {"No pain, no gain": "", "Break a leg": ""}),
        ("gato cat\nperro dog", "word,clue", {"gato": "cat", "perro": "dog"}),
        (
            "otter A river pet\nowl A night pet",
            "word",
            {"otter A river pet": "", "owl A night pet": ""},
        ),
    ],
)
def test_columns_settle_a_table(content, columns, expected, write):
    assert read_clues(write("a", content), columns=columns) == expected


def test_columns_that_settle_nothing(write):
    with pytest.raises(InputError, match="do not say which is the word"):
        read_clues(write("a", "a,b"), columns="-,-,clue")
    with pytest.raises(InputError, match="no header has 'x' and 'y'"):
        read_clues(write("a", "a,b"), columns="x,y")


def test_a_refusal_names_the_line_and_shows_it(clew, write):
    ran = clew("crossword", "layout", write("a.txt", "\nC++: A language\nC#: Another"))
    assert ran.status == 2
    assert "a.txt, line 2: 'C++' has '+'" in ran.err
    ran = clew("crossword", "make", "--theme", write("b.txt", "heron: Bird\nR2D2: Droid"))
    assert "b.txt, line 2: the theme word 'R2D2'" in ran.err


def xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(list(row))
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(rows):
    table = Table(name="Sheet")
    for row in rows:
        table.addElement(line := TableRow())
        for value in row:
            line.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=str(value)))
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(table)
    book.write(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_a_spreadsheet_is_read_wherever_a_table_is(saved, write, clew):
    assert read_clues(write("a", saved([("Word", "Clue"), *PETS.items()]))) == PETS
    words = crossword.read_words(write("a", saved([("score", "word"), (60, "cat"), (7, "true")])))
    assert dict(words) == {"CAT": 60, "TRUE": 7}
    assert crossword.read_grid(write("a", saved(["A.#", "..."]))).rows == ("A.#", "...")
    rows = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]
    assert clew("sudoku", "solve", write("a.xlsx", saved(rows))).status == 0


def test_a_document_is_told_what_to_do(write):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "")
    with pytest.raises(InputError, match=r"a\.docx: .*save it as plain text"):
        read_clues(write("a.docx", data.getvalue()))


def laid_out(clew, path, *options):
    return json.loads(clew("crossword", "layout", path, "--json", *options).out)


@pytest.mark.parametrize("top", ["My pets\n\n", "Title: My pets\n", "**My pets**\n\nAcross\n"])
def test_a_layout_has_the_lists_title_and_enumerates_phrases(top, clew, write):
    made = laid_out(clew, write("a", top + "cat: Pet\nice cream: Dessert\nrat: Pest"), "--seed", 1)
    assert made["title"] == "My pets"
    lengths = {clue["answer"]: clue["enumeration"] for clue in made["clues"]}
    assert lengths == {"CAT": None, "ICECREAM": "3,5", "RAT": None}


def test_a_layout_takes_some_of_a_long_list(clew, write):
    path = write("a", "\n".join(list(crossword.bank_words())[::20]))
    assert "--take" in clew("crossword", "layout", path).err
    first, second = (laid_out(clew, path, "--take", 8, "--seed", seed) for seed in (1, 2))
    assert (len(first["clues"]), len(second["clues"]), first["unplaced"]) == (8, 8, [])
    assert {clue["answer"] for clue in first["clues"]} != {
        clue["answer"] for clue in second["clues"]
    }


def test_accents_fold_in_layouts_and_clues(clew, write):
    path = write("a.txt", "el lápiz: Pencil\naño: Year")
    made = laid_out(clew, path, "--fold-accents")
    assert {clue["answer"] for clue in made["clues"]} == {"ELLAPIZ", "ANO"}
    for option in ("--clues", "--include"):
        options = ("--words", write("w.txt", "año"), option, path, "--fold-accents", "--json")
        filled = json.loads(clew("crossword", "fill", write("g.txt", "..."), *options).out)
        assert [(clue["answer"], clue["text"]) for clue in filled["clues"]] == [("ANO", "Year")]


def test_include_still_takes_a_scored_list(clew, write):
    options = ("--include", write("w.txt", "zzz;60\n"), "--json")
    filled = json.loads(clew("crossword", "fill", write("g.txt", "..."), *options).out)
    assert (filled["grid"], filled["clues"]) == (["ZZZ"], [])


def test_a_title_may_be_a_word_that_could_head_a_column(clew, write):
    made = laid_out(clew, write("a", "Vocabulary\n\ncat: Pet\ntiger: Big cat\nrat: Pest"))
    assert made["title"] == "Vocabulary"


@pytest.mark.parametrize(
    "heading",
    [
        "Year 3 Spellings - Week 5\nTest on Friday!\n\n",
        "Year 3 Spellings - Week 5\n",
        "Spellings\n",
    ],
)
def test_the_lines_above_numbered_items_are_headings(write, heading):
    path = write("a.txt", heading + "1. centre\n2. babies\n3. island\n4. knives\n5. early\n")
    with pytest.warns(ClewWarning, match="left out"):
        assert list(crossword.read_clues(path)) == ["centre", "babies", "island", "knives", "early"]
