"""The lines that have no clue: words by themselves, or the titles and talk round a list."""

import re

from clew import text
from clew.messages import Message, Option
from clew.words.bank import Bank
from clew.words.clue_lists import _signs
from clew.words.clue_lists._columns import Stated, is_header, kind_of, most, question
from clew.words.clue_lists._rows import SAMPLE, Row
from clew.words.spelling import FOLDED, spell_answer

_WRAPPED_AT = 60  # characters; no mail program breaks a line sooner
_DIRECTION = re.compile(
    r"\W*(?=[A-ZП])(?i:(across|down|(horizontal|vertical)(es|ement)?|по горизонтали|по вертикали"
    r"|waagerecht|senkrecht)( clues)?)\W*"
)
_HEADING = re.compile(
    r"\W*((Chapter|Unit|Week|Lesson|List) (\d.*|[A-Z]\w+:.*)|[\w ]+ (?i:week|unit|list) \d+\W*)"
)
_LABEL = re.compile(r"(From|To|Cc|Sent|Date|Subject|Name|Class|Topic|Homework|Note|PS|NB):")
_TITLE = re.compile(r"(?:Title|TITLE|Topic|Theme|Тема|Vocabulary)[:\t] *(.+)")
_FOR_PUPILS = re.compile(r"\W*((Name|Date|Class)\W*__|(Direc|Instruc)tions\W*:)")
_ASIDE = re.compile(r"(?i)\W*(examples?( sentence)?|synonyms?|antonyms?|part of speech|notes?)\W*")
_WORD_FIRST = (r"(.+) \((.+)\)", r"([^,]+), (.+)", r"(\S+) (.+)", r"([^-]+)-(.+)")
_CLUE_FIRST = (r"(.+) \((.+)\)", r"(.*[?.!]) (.+)", r"(.+) (\S+)", r"(.+)-([^-]+)")
_JOINING = re.compile(r"(?i)the|of|in|on|at|and|to|for|your|my|el|la|le|der|die|das")


def _words_in(line: str) -> list[str]:
    return [word for word in re.split(r"[-\s]+", re.sub(_signs.BRACKETED, "", line)) if word]


def _is_english(word: str) -> bool:
    return spell_answer(word) in Bank().full_list


def _is_one_answer(line: str) -> bool:
    """Whether a line is one word, a name, or a phrase that the clue bank has."""
    words = _words_in(line)
    if len(words) < 2 or (words[0][0].isupper() and words[-1][0].isupper()):
        return True
    return spell_answer("".join(words), FOLDED) in Bank().listings


def _may_have_its_clue(line: str) -> bool:
    """Whether a line with no sign may be a word and its clue. Two English words are a phrase, and
    so are a few with a joining word, as `life of pie` and `la casa` are."""
    if _is_one_answer(line):
        return False
    first, second, *rest = _words_in(line)
    is_joined = _JOINING.fullmatch(first) or (_JOINING.fullmatch(second) and _is_english(first))
    if is_joined and len(rest) < 3 and not re.search(r"[_.?]", line):
        return False
    return bool(rest) or not (_is_english(first) and _is_english(second))


def _is_talk(row: Row) -> bool:
    is_sentence = len(row.cells) == 1 and row.bare.rstrip("*").endswith(tuple(".,!?:"))
    return is_sentence or bool(_LABEL.match(row.bare))


def _has_gap(rows: list[Row], at: int) -> bool:
    """Whether an empty line stands above this row."""
    return 0 < at < len(rows) and rows[at].line > rows[at - 1].line + 1


def _without_asides(rows: list[Row]) -> list[Row]:
    """Take out headings, directions to pupils, and lines such as `Example: …` that repeat."""
    labels = [row.cells[0] for row in rows if _ASIDE.fullmatch(row.cells[0])]
    asides = {label for label in labels if labels.count(label) > 1}
    return [
        row
        for row in rows
        if row.cells[0] not in asides
        and not _FOR_PUPILS.match(row.written)
        and not (_HEADING.fullmatch(row.bare) and (len(row.cells) == 1 or row is rows[0]))
    ]


def _unlabelled(row: Row) -> str:
    """A whole line, but for a label such as `Answer:` or `Definition:`."""
    has_label = len(row.cells) == 2 and kind_of(row.cells[0]) in ("word", "clue")
    return row.cells[1] if has_label else row.bare.rstrip(":")


def _paired(rows: list[Row]) -> list[Row]:
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return [one._replace(cells=[_unlabelled(one), _unlabelled(other)]) for one, other in pairs]


def _may_take_turns(words: list[Row], clues: list[Row]) -> bool:
    """Whether one half of the lines could be answers, and the other is wordier or in English."""
    if any(len(row.cells) > 1 for row in words) or most([row.bare.count(" ") > 2 for row in words]):
        return False
    lines = [(word.bare, _unlabelled(clue)) for word, clue in zip(words, clues, strict=False)]
    wordier = [
        clue.count(" ") > word.count(" ") and not _is_one_answer(clue) for word, clue in lines
    ]
    if 3 * wordier.count(True) > 2 * len(lines):
        return True
    is_short = len(lines) < SAMPLE // 4  # a longer list is not worth looking up
    translated = [_is_english(clue) and not _is_english(word) for word, clue in lines if is_short]
    return len(translated) > 2 and 3 * translated.count(True) >= 2 * len(lines)


def _are_grouped(rows: list[Row]) -> bool:
    """Whether the lines come two at a time, with a gap after each pair."""
    return all(_has_gap(rows, at) == (at % 2 == 0) for at in range(1, len(rows)))


def _plainly_take_turns(rows: list[Row]) -> bool:
    """Whether each second line is a clue beyond doubt: by the gaps, or as it is a sentence."""
    pairs = [row.cells for row in _paired(rows[:SAMPLE])]
    if len(rows) % 2 or most([bool(_signs.first_sign(clue)) for _, clue in pairs]):
        return False
    are_longer = all(clue.count(" ") > word.count(" ") for word, clue in pairs)
    sentences = [not clue.islower() or clue.count(" ") > 2 for _, clue in pairs]
    return _are_grouped(rows) or (are_longer and most(sentences))


def _by_turns(source: text.Text, rows: list[Row], stated: Stated | None) -> list[Row] | None:
    """The items of a list that has a word and its clue on two lines."""
    if stated or len(rows) < 4:
        return _paired(rows) if stated and stated.by_turns else None
    labels = [kind_of(row.cells[0]) for row in rows[:4]]
    if labels == ["word", "clue"] * 2:
        return _paired(rows)
    if labels == ["clue", "word"] * 2:
        return [row._replace(cells=row.cells[::-1]) for row in _paired(rows)]
    firsts, seconds = rows[:SAMPLE:2], rows[1:SAMPLE:2]
    is_word_first = _may_take_turns(firsts, seconds)
    if not is_word_first and _may_take_turns(seconds, firsts):
        option = "clue/word"
    elif is_word_first or (_are_grouped(rows) and all(len(row.cells) == 1 for row in rows)):
        if _plainly_take_turns(rows):
            return _paired(rows)
        option = "word/clue"
    else:
        return None
    cause = "it is not clear whether words and clues take turns, a line each"
    hint = Message("use ", Option("columns", option), " if so, or else ", Option("columns", "word"))
    raise question(source, cause, rows, hint)


def _is_title_with_a_sign(rows: list[Row]) -> bool:
    """Whether the first line only looks like an item, as `Mum's 70th - crossword ideas` does."""
    first, *others = (any(map(str.isdigit, row.cell(0))) for row in rows)
    is_about_itself = bool(re.search(r"(?i)\bcrossword\b", rows[0].bare))
    return len(rows[0].cells) > 1 and (is_about_itself or (first and not any(others)))


def _from_first_marked(rows: list[Row]) -> list[Row]:
    """If the items have numbers or bullets, the few lines above that have none are headings."""
    is_marked = [row.is_marked for row in rows]
    first = is_marked.index(True) if True in is_marked else 0
    if not 0 < 2 * first < len(rows) or not all(is_marked[first:]):
        return rows
    has_header = is_header(rows[first - 1], rows[first:])
    return rows[first - 1 if has_header else first :]


def _without_ends(rows: list[Row]) -> list[Row]:
    """Take off a title above a gap or a header, and the paragraphs of talk at either end."""
    clued = [at for at, row in enumerate(rows) if len(row.cells) > 1 and not _is_talk(row)]
    gaps = {at for at in range(len(rows)) if _has_gap(rows, at)}
    if len(rows) > 2 and gaps == {1} and _is_title_with_a_sign(rows):
        return _without_ends(rows[1:])
    if (
        len(rows) > 2
        and _TITLE.fullmatch(rows[0].bare)
        and (1 in gaps or rows[1].cell(0).islower())
    ):
        return _without_ends(rows[1:])
    if clued and clued[0] and is_header(rows[clued[0]], rows[clued[0] + 1 :]):
        return _without_ends(rows[clued[0] :])
    # The body runs from the first to the last row that has a clue, or is one of several words.
    together = [at for at in range(1, len(rows)) if at not in gaps]
    body = clued or [at for at in together if not any(map(_is_talk, rows[at - 1 : at + 1]))]
    if len(body) < 2:
        return rows
    start = max((at for at in gaps if at <= body[0]), default=0)
    end = min((at for at in gaps if at > body[-1]), default=len(rows))
    is_title = start == 1 and not (rows[0].bare.islower() and rows[0].bare.isalpha())
    if not is_title and not any(map(_is_talk, rows[:start])):
        start = 0
    return rows[start : end if any(map(_is_talk, rows[end:])) else None]


def _is_in_doubt(rows: list[Row], at: int) -> bool:
    """Whether a line with no clue, among lines that have, may be anything but an answer."""
    row = rows[at]
    if len(row.cells) > 1:
        return False
    if at == 0 or _has_gap(rows, at):
        if at + 1 < len(rows) and not row.cells[0].islower():  # a heading?
            return True
    elif len(above := rows[at - 1].bare) >= _WRAPPED_AT and above[-1].isalpha():  # its end?
        return True
    return _is_talk(row) or _may_have_its_clue(row.cells[0])


def _clued(source: text.Text, rows: list[Row], stated: Stated | None) -> list[Row]:
    doubts = {at for at in range(len(rows)) if _is_in_doubt(rows, at)}
    if doubts and not stated:
        at = min(doubts)
        cause = f"line {rows[at].line} may be an answer, a heading or the end of a clue"
        option = Option("columns", "word,clue")
        hint = Message(
            "give it a clue, start it with #, or use ", option, " to leave such lines out"
        )
        raise question(source, cause, rows[max(0, at - 1) :], hint)
    return [row for at, row in enumerate(rows) if at not in doubts]


def _at_a_space(row: Row, stated: Stated) -> Row:
    """A line that is said to have a word and its clue, though no sign parts them."""
    is_word_first = stated.columns is None or stated.columns.word == 0
    forms = _WORD_FIRST if is_word_first else _CLUE_FIRST
    found = next(filter(None, (re.fullmatch(form, row.cells[0]) for form in forms)), None)
    return row._replace(cells=list(found.groups())) if found and len(row.cells) == 1 else row


def _unclued(source: text.Text, rows: list[Row], stated: Stated | None) -> list[Row]:
    """A list in which most lines have no sign. They are answers, unless they are too wordy."""
    if stated:
        is_one_column = stated.has_header or (stated.columns and stated.columns.clue is None)
        return rows if is_one_column else [_at_a_space(row, stated) for row in rows]
    sample = rows[:SAMPLE]
    wordy = [row for row in sample if len(row.cells) == 1 and _may_have_its_clue(row.cells[0])]
    unfit = [row for row in wordy if row.bare.count(" ") > 4 or "," in row.bare or _is_talk(row)]
    if unfit or 2 * len(wordy) > len(sample):
        hint = Message(
            Message("use ", Option("columns", "word"), " if each is one answer, "),
            Message(Option("columns", "word,clue"), " if it starts with one, "),
            Message("or ", Option("columns", "clue,word"), " if it ends with one"),
        )
        raise question(
            source, "it is not clear whether these lines have clues", unfit or wordy, hint
        )
    return rows


def items(source: text.Text, rows: list[Row], stated: Stated | None) -> tuple[str, list[Row]]:
    """A list's title, and the rows that are its header and items. A note names the others."""
    if most([len(row.cells) > 1 for row in rows]) or _DIRECTION.fullmatch(rows[0].bare):
        rows = [row for row in rows if not _DIRECTION.fullmatch(row.bare)]
    kept = _without_asides(rows[:SAMPLE]) + rows[SAMPLE:]
    body = kept[1:] if len(kept) % 2 and _has_gap(kept, 1) else kept  # without a title
    if paired := _by_turns(source, body, stated):
        used = {row.line for row in body[: 2 * len(paired)]}
        kept = paired
    else:
        kept = _without_ends(_from_first_marked(kept))
        has_clues = 2 * sum(len(row.cells) > 1 for row in kept) >= len(kept)
        kept = (_clued if has_clues else _unclued)(source, kept, stated)
        used = {row.line for row in kept}
    left_out = [row for row in rows if row.line not in used]
    if left_out:
        named = [f"{row.line} ({text.excerpt(row.bare)})" for row in left_out]
        source.warn(f"left out, as no item of the list: line {text.listed(named, 6)}")
    above = [row for row in left_out if kept and row.line < kept[0].line]
    titles = [row.bare for row in above if _TITLE.match(row.bare) or not _is_talk(row)]
    titles = [line for line in titles if not _FOR_PUPILS.match(line)]
    return (_TITLE.sub(r"\1", titles[0]).strip('*_"') if titles else ""), kept
