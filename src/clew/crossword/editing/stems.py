"""Which words are forms of one another, such as EAT, EATS and ATE.

A stemmer gives each word one stem, and so misses BAKER beside BAKE, and ATE. Here a word has every
stem that it might have. That errs on the side of finding a likeness, which only costs a refill.
"""

import re
from functools import lru_cache
from itertools import combinations

from clew.crossword.formats import bank
from clew.crossword.spelling import FOLDED, spell_answer

SHORTEST = 3  # letters in a stem
LONGEST_PHRASE = 4  # words of a clue that may spell one answer
# Words too slight to count as a repeat, where they are only part of an entry.
SLIGHT = frozenset({"THE", "AND", "FOR", "BUT", "NOT", "YOU", "ARE", "ITS"})
_INFLECTIONS = ("S", "ES", "ED", "ING")
_DERIVATIONS = (
    "ER",
    "ERS",
    "OR",
    "ORS",
    "EST",
    "EN",
    "LY",
    "Y",
    "NESS",
    "FUL",
    "LESS",
    "MENT",
    "ISH",
    "ABLE",
    "ION",
)
_PREFIXES = ("UN", "RE")
# Each word, then its irregular forms.
_IRREGULAR = """
BE BEEN BEING WAS WERE ARE, DO DID DOES DONE DOING DOER, GO GOES GONE GOING WENT, HAVE HAS HAD,
ARISE AROSE, AWAKE AWOKE, BEAR BORE BORNE, BEGIN BEGAN BEGUN, BEND BENT, BITE BIT, BLEED BLED,
BLOW BLEW BLOWN, BREAK BROKE BROKEN, BREED BRED, BRING BROUGHT, BUILD BUILT, BUY BOUGHT,
CATCH CAUGHT, CHOOSE CHOSE CHOSEN, COME CAME, CREEP CREPT, DEAL DEALT, DIE DYING DEAD, DIG DUG,
DRAW DREW DRAWN, DRINK DRANK, DRIVE DROVE, EAT ATE, FALL FELL, FEED FED, FEEL FELT, FIGHT FOUGHT,
FIND FOUND, FLEE FLED, FLY FLEW FLOWN, FREEZE FROZE FROZEN, GET GOT GOTTEN, GIVE GAVE,
GROW GREW GROWN, HANG HUNG, HEAR HEARD, HIDE HID HIDDEN, HOLD HELD, KEEP KEPT, KNEEL KNELT,
KNOW KNEW KNOWN, LAY LAID LAIN, LEAD LED, LEAP LEAPT, LEAVE LEFT, LEND LENT, LIE LYING, LIGHT LIT,
LOSE LOST LOSS, MAKE MADE, MEAN MEANT, MEET MET, PAY PAID, RIDE RODE RIDDEN, RING RANG RUNG,
RISE ROSE, RUN RAN, SAY SAID, SEE SAW SEEN, SEEK SOUGHT, SELL SOLD SALE, SEND SENT, SEW SEWN,
SHAKE SHOOK, SHINE SHONE, SHOOT SHOT, SHOW SHOWN, SING SANG SUNG SONG, SINK SANK SUNK, SIT SAT,
SLEEP SLEPT, SLIDE SLID, SOW SOWN, SPEAK SPOKE SPOKEN, SPEED SPED, SPEND SPENT, SPIN SPUN,
STAND STOOD, STEAL STOLE STOLEN, STICK STUCK, STING STUNG, SWEAR SWORE SWORN, SWEEP SWEPT,
SWIM SWAM SWUM, TAKE TOOK, TEACH TAUGHT, TEAR TORE TORN, TELL TOLD, THINK THOUGHT,
THROW THREW THROWN, TIE TYING, TREAD TROD, WAKE WOKE WOKEN, WEAR WORE WORN, WEAVE WOVE WOVEN,
WEEP WEPT, WIN WON, WRITE WROTE WRITTEN, CALF CALVES, CHILD CHILDREN, ELF ELVES, FOOT FEET,
GOOSE GEESE, HALF HALVES, KNIFE KNIVES, LEAF LEAVES, LIFE LIVES, LOAF LOAVES, LOUSE LICE, MAN MEN,
MOUSE MICE, OASIS OASES, OVUM OVA, OX OXEN, TOOTH TEETH, WIFE WIVES, WOLF WOLVES, WOMAN WOMEN
"""
_BASE_OF = {form: base for base, *forms in map(str.split, _IRREGULAR.split(",")) for form in forms}


def _without(word: str, ending: str) -> set[str]:
    """What a word may have been before an ending was added: BAKED was BAK, or BAKE."""
    base = word.removesuffix(ending)
    if base == word or not re.search("[AEIOUY]", base):
        return set()
    bases = {base}
    if ending[0] in "AEIOY":
        bases.add(base + "E")
        if base[-2:] == 2 * base[-1]:  # RUNNING
            bases.add(base[:-1])
    if base.endswith("I"):  # TRIES
        bases.add(base[:-1] + "Y")
    return {each for each in bases if len(each) >= SHORTEST}


@lru_cache(maxsize=1 << 16)
def inflection_stems(word: str) -> frozenset[str]:
    """A word in capitals, and each word that it may be a plural or a tense of."""
    if not word.isascii():  # most languages inflect by a letter or two at the end
        return frozenset(
            word[:end] for end in range(len(word) - 2, len(word) + 1) if end > SHORTEST
        ) | {word}
    stems = {word, _BASE_OF.get(word, word)}
    for ending in _INFLECTIONS:
        if not (ending == "S" and word.endswith("SS")):
            stems |= _without(word, ending)
    return frozenset(stems)


@lru_cache(maxsize=1 << 16)
def word_stems(word: str) -> frozenset[str]:
    """Those, and each known word that it may be made from, as BAKER and UNBAKED are from BAKE."""
    stems = set(inflection_stems(word))
    candidates = set().union(*(_without(word, ending) for ending in _DERIVATIONS))
    for prefix in _PREFIXES:
        if word.startswith(prefix) and len(word) - len(prefix) > SHORTEST:
            candidates |= inflection_stems(word.removeprefix(prefix))
    return frozenset(stems | (candidates & bank.listings().keys()))


def words_of(text: str) -> list[str]:
    """The words of a clue or a phrase, spelt as in a grid, and without a possessive's S."""
    bare = re.sub(r"['’]s\b", "", text)
    words = [spell_answer(word) for word in re.findall(r"[^\W\d_]+(?:['’.][^\W\d_]+)*", bare)]
    return [folded if (folded := FOLDED.capitals(word)).isascii() else word for word in words]


def entry_stems(entry: str, written: str) -> frozenset[str]:
    """The stems of an entry, and of each word of it that carries any weight."""
    parts = [word for word in words_of(written) if len(word) >= SHORTEST and word not in SLIGHT]
    return word_stems(entry).union(*map(word_stems, parts))


@lru_cache(maxsize=1 << 16)
def clue_stems(clue: str) -> frozenset[str]:
    """All the answers that a clue shows: its words, their stems, and a few words run together."""
    words = words_of(clue)
    shown = set().union(*map(word_stems, words))
    for first, end in combinations(range(len(words) + 1), 2):
        if 1 < end - first <= LONGEST_PHRASE:
            shown.add("".join(words[first:end]))
    shown.update(re.findall(r"[^\W\d_]+", clue.upper()))  # the DON of DON'T, as a reader sees it
    return frozenset(shown)
