"""What a puzzle must not spell by chance. Each language lists its own in unfit.txt."""

from functools import cache

from clew.words._folder import DATA
from clew.words.spelling import Spelling


@cache
def unfit_words() -> frozenset[str]:
    """Those of every language, in capitals, with their accents and without. Some are only stems."""
    words: set[str] = set()
    for path in DATA.glob("*/unfit.txt"):
        lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
        forwards = " ".join(lines)[::-1]
        for folds_accents in (False, True):
            words.update(Spelling(path.parent.name, folds_accents).capitals(forwards).split())
    return frozenset(words)
