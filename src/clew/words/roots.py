"""The words that an entry is made from, so that no two entries of a puzzle repeat one.

Stems tell EATS from EAT. Roots go further: INTENTIONS has INTENT, and OVERDO has OVER. Spelling
alone would also find CAR in CARPET, so a language lists the true ones.
"""

import re
from collections.abc import Collection, Container, Mapping
from functools import lru_cache

from clew.words.spelling import FOLDED, spell_answer
from clew.words.stems import CACHED, SHORTEST, Stemmer

LONGEST_WORD = 20
SURE = 5  # letters


class Roots:
    """The roots of one language, from its `known` words and the `sources` of those that have any.

    Its `particles` are words too short to be entries, which may yet be part of a phrase.
    """

    def __init__(
        self,
        stemmer: Stemmer,
        known: Container[str],
        sources: Mapping[str, Collection[str]],
        particles: Container[str],
    ) -> None:
        self._stemmer = stemmer
        self._known = known
        self._sources = sources
        self._particles = particles
        self.of_word = lru_cache(CACHED)(self._of_word)

    def of_entry(self, entry: str, written: str) -> frozenset[str]:
        """The roots of an entry, and of each word of it that carries any weight."""
        words = self._stemmer.words_in(written)
        if len(words) == 1 and not self._is_word(entry):
            words = self._segmented(entry) or self._at_the_ends(entry)
        return self.of_word(entry).union(*map(self.of_word, filter(self._is_weighty, words)))

    def parts(self, entry: str, written: str | None) -> list[str]:
        """The words of a phrase or a compound. If it is not `written`, they are guessed."""
        if written and len(words := re.split("[ /-]+", written)) > 1:
            return [spell_answer(word, FOLDED) for word in words]
        for source in self._sources.get(entry, ()):
            if entry.startswith(source) and self._is_word(entry.removeprefix(source)):
                return [source, entry.removeprefix(source)]
            if entry.endswith(source) and self._is_word(entry.removesuffix(source)):
                return [entry.removesuffix(source), source]
        return [entry] if written or self._is_word(entry) else self._segmented(entry) or [entry]

    def _of_word(self, word: str) -> frozenset[str]:
        """A word's stems, the words that those are made from, and so on."""
        roots = set(self._stemmer.of_word(word))
        waiting = list(roots)
        while waiting:
            root = waiting.pop()
            sources = list(filter(self._is_weighty, self._sources.get(root, ())))
            if root in self._known:
                sources.append(root)
            fresh = set().union(*map(self._stemmer.of_word, sources)) - roots
            roots |= fresh
            waiting += fresh
        return frozenset(roots)

    def _at_the_ends(self, letters: str) -> list[str]:
        """The known words that start or end some letters, if too long to be there by chance."""
        lengths = range(SURE, len(letters))
        ends = [end for length in lengths for end in (letters[:length], letters[-length:])]
        return [end for end in ends if end in self._known]

    def _segmented(self, letters: str) -> list[str]:
        """The fewest words that spell a phrase which was written with no spaces, if any do."""
        fewest: dict[int, list[str]] = {0: []}  # for each number of letters from the start
        for end in range(1, len(letters) + 1):
            ways = [
                [*fewest[start], letters[start:end]]
                for start in range(max(0, end - LONGEST_WORD), end)
                if start in fewest and self._is_part(letters[start:end])
            ]
            if ways:
                fewest[end] = min(ways, key=len)
        return fewest.get(len(letters), [])

    def _is_word(self, letters: str) -> bool:
        return any(stem in self._known for stem in self._stemmer.inflections(letters))

    def _is_part(self, letters: str) -> bool:
        return letters in self._particles or letters in self._known

    def _is_weighty(self, word: str) -> bool:
        return len(word) >= SHORTEST and word not in self._stemmer.slight
