"""Where a typed line's word ends and its clue begins."""

import re
import unicodedata
from collections import Counter

from clew.words.spelling import script

BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]"
PART_OF_SPEECH = r"(?:(?:[nvmf]|vt|vi|pl|adj|adv|prep|conj|pron)\.|n[mf]\b\.?)"
ARTICLE = re.compile(r"(?i)(an?|the|to|el|la|los|las|le|les|une?|il|der|die|das|eine?|sich|se) ")
_LONGEST = 500  # characters that are searched for a sign
_SIGNS = {
    "tab": r"[:–—-]?\t+",
    "colon": r"(?<!\d)[:：]|[:：](?!\d)",
    # A hyphen needs a space beside it, as it may be part of the answer; a longer dash needs none.
    "dash": r" ?(?:[-=]+>|[→⇒]|-{2,}|[—―])|(?<!\d)[‒–](?!\d)"
    r"| [-‐‑‒–−~] |(?<=\S)[-‐‑−] |(?<!,) [-‐‑−](?!\d)",
    "equals": "=",
    "bar": r"\|",
}
_ANY_SIGN = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _SIGNS.items()))
# What is quoted or bracketed, and an ending such as that of `alto, -a`.
_NOT_SEARCHED = re.compile(rf'^"[^"]*"|{BRACKETED}|, -[a-z]{{0,4}}(?= |$|[:=])')
_SIGN_IN_BOLD = re.compile(r"^\*\*([^*]+?) ?([:：]| [-–—])(?: ?\*\*|([^*]+)\*\*$)")
_WORDS = r"[^\W\d][\w'’.-]*?(?: [\w'’.-]+?){0,2}?"
# With no sign, the way that a line is set may still show where its word ends.
_SET_APART = [
    re.compile(r"(\*\*[^*]+\*\*(?: ?\([^()]*\))?)\.? +([^\s(].*)"),
    re.compile(rf"({_WORDS}(?:,? {PART_OF_SPEECH}| ?(?:{BRACKETED})))\.? +(\S.*)"),
    re.compile(rf"({_WORDS}) ?(?:\.{{3,}}+|…++|_{{5,}}+) ?(\w.*)"),
    re.compile(rf"({_WORDS})(?: {{2,}}|(?<=\w{{3}})\. )(\S.* .*)"),
]


def _masked(line: str) -> str:
    """A line with whatever is quoted or bracketed blotted out, and all else in its place."""
    return _NOT_SEARCHED.sub(lambda found: "x" * len(found[0]), line[:_LONGEST])


def first_sign(line: str) -> str | None:
    found = _ANY_SIGN.search(_masked(line))
    return found.lastgroup if found else None


def usual_sign(lines: list[str]) -> str | None:
    """The sign that comes first in most lines, if half of them have one."""
    signs = Counter(filter(None, (first_sign(line.strip()) for line in lines)))
    return signs.most_common(1)[0][0] if signs and 2 * signs.total() >= len(lines) else None


def _at_a_sign(line: str, usual: str | None) -> list[str] | None:
    masked = _masked(line)
    found = (usual and re.search(_SIGNS[usual], masked)) or _ANY_SIGN.search(masked)
    return [line[: found.start()], line[found.end() :]] if found else None


def _starts_clue(word: list[str], clue: list[str], may_be_capital: bool) -> bool:
    """Whether the script or the case changes here, as in `ice cream A dessert`."""
    written = " ".join(word)
    if unicodedata.category(written[-1])[0] == "P":
        return False
    if clue[0][0].isalpha() and script(clue[0][0]) != script(written[0]):
        return written[0].isalpha()
    if len(clue) < 2 or ARTICLE.fullmatch(word[-1] + " "):
        return False
    if written.isupper() and len(written) > 2:
        return not " ".join(clue[:2]).isupper()
    is_sentence = clue[0][0].isupper() and (clue[1].islower() or clue[0] in ("A", "An"))
    if written.islower():
        return is_sentence
    return may_be_capital and is_sentence and (len(word) == 1 or clue[0] in ("A", "An", "The"))


def _as_it_is_set(line: str, may_be_capital: bool) -> list[str] | None:
    if len(line) > _LONGEST or not re.search(r"[\s.…]", line):
        return None
    for form in _SET_APART:
        if found := form.fullmatch(line):
            return list(found.groups())
    words = line.split()
    for count in range(1, min(4, len(words))):
        if _starts_clue(words[:count], words[count:], may_be_capital):
            return [" ".join(words[:count]), " ".join(words[count:])]
    return None


def split(line: str, usual: str | None = None) -> list[str]:
    """A line's word and its clue; or the whole line, if nothing shows that it has both."""
    line = _SIGN_IN_BOLD.sub(r"**\1**\2\3", line)
    if usual:
        return _at_a_sign(line, usual) or _as_it_is_set(line, False) or [line]
    return _as_it_is_set(line, True) or _at_a_sign(line, None) or [line]
