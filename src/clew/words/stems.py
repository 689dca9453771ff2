"""Which words are forms of one another, such as EAT, EATS and ATE.

A stemmer usually gives each word one stem, and so misses BAKER beside BAKE, and ATE. Here a word
has every stem that it might have. That errs towards finding a likeness, which only costs a refill.
"""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import combinations
from typing import Any

from clew.words.spelling import FOLDED, spell_answer

SHORTEST = 3  # letters in a stem
LONGEST_PHRASE = 4  # words of a clue that may spell one answer
CACHED = 1 << 16  # words, and clues
NOWHERE = "(?!)"  # a pattern that finds nothing


class Stemmer:
    """The stems of one language, by the `rules` of its language.toml and its `known` words."""

    def __init__(self, rules: Mapping[str, Any], known: Container[str], alphabet: str) -> None:
        self._alphabet = frozenset(alphabet)
        self.slight = frozenset(rules.get("slight", ()))
        self._rules = rules
        self._known = known
        families = map(str.split, rules.get("irregular", "").split(","))
        self._base_of = {form: family[0] for family in families for form in family}
        self.inflections = lru_cache(CACHED)(self._inflections)
        self.of_word = lru_cache(CACHED)(self._of_word)
        self.of_clue = lru_cache(CACHED)(self._of_clue)

    def _without(self, word: str, kind: str) -> set[str]:
        """What a word may have been before an ending of some kind: BAKED was BAK, or BAKE."""
        bases = set()
        for ending in filter(word.endswith, self._rules.get(kind, ())):
            base = word.removesuffix(ending)
            parted = f"{base}-{ending}"
            if not re.search(self._rules.get("no_ending", NOWHERE), parted):
                bases.add(base)
                for pattern, before in self._rules.get("changes", ()):
                    bases.add(re.sub(pattern, before, parted).partition("-")[0])
        return {base for base in bases if len(base) >= SHORTEST}

    def _inflections(self, word: str) -> frozenset[str]:
        """A word in capitals, and each word that it may be a plural or a tense of."""
        stems = {word, self._base_of.get(word, word), *self._without(word, "inflections")}
        is_guessed = "inflections" not in self._rules or not self._is_spelt_so(word)
        if is_guessed and not word.isascii():  # most such words inflect by a letter or two
            stems.update(word[:-cut] for cut in (1, 2) if len(word) - cut > SHORTEST)
        return frozenset(stems)

    def _is_spelt_so(self, word: str) -> bool:
        """Whether a word is in the alphabet that the rules are for."""
        return self._alphabet.issuperset(word)

    def _of_word(self, word: str) -> frozenset[str]:
        """Those, and each known word that it may be made from, as BAKER and UNBAKED from BAKE."""
        candidates = self._without(word, "derivations")
        for prefix in filter(word.startswith, self._rules.get("prefixes", ())):
            if len(word) - len(prefix) > SHORTEST:
                candidates |= self.inflections(word.removeprefix(prefix))
        return self.inflections(word) | {base for base in candidates if base in self._known}

    def words_in(self, text: str) -> list[str]:
        """The words of a clue or a phrase, spelt as in a grid, with no possessive's ending."""
        bare = re.sub(self._rules.get("possessive", NOWHERE), "", text)
        words = [spell_answer(word) for word in re.findall(r"[^\W\d_]+(?:['’.][^\W\d_]+)*", bare)]
        folded = map(FOLDED.capitals, words)
        return [
            bare if self._is_spelt_so(bare) else word
            for word, bare in zip(words, folded, strict=True)
        ]

    def _of_clue(self, clue: str) -> frozenset[str]:
        """The answers that a clue shows: its words, their stems, and a few words run together."""
        words = self.words_in(clue)
        shown = set().union(*map(self.of_word, words))
        for first, end in combinations(range(len(words) + 1), 2):
            if 1 < end - first <= LONGEST_PHRASE:
                shown.add("".join(words[first:end]))
        shown.update(re.findall(r"[^\W\d_]+", clue.upper()))  # the DON of DON'T, as it is read
        return frozenset(shown)
