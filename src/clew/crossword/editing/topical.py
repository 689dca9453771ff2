"""What a puzzle may take from a topic: entries that go together, and a title."""

from collections import Counter
from collections.abc import Collection, Sequence

from clew.crossword.banks import topics
from clew.crossword.editing.clueing import Cluer
from clew.errors import InputError
from clew.messages import Message, Option
from clew.rng import Random
from clew.words.bank import ENOUGH_FOR_CHILDREN, Bank

MOST_MENTIONS = 5  # of an entry, in the clues of the others


def check_topic(bank: Bank) -> None:
    """Refuse a topic for a child, if it has too few of a child's words."""
    if bank.topic and bank.level == "child" and len(bank.topic_entries) < ENOUGH_FOR_CHILDREN:
        command = Option("crossword.topics"), " ", Option("level", "child")
        hint = Message(*command, f" lists the {len(topics(bank))} that are")
        raise InputError(f"the topic {bank.topic} is not written for children", hint=hint)


def named_in_topic(bank: Bank) -> set[str]:
    """The answers that the name of a bank's topic would give away, as GARDENING does GARDEN."""
    shown = bank.stemmer.of_clue(bank.respelt(bank.topic or "")) - bank.stemmer.slight
    related = (entry for entry in bank.topic_entries if shown & bank.stemmer.inflections(entry))
    return {*shown, *related}


def topic_title(bank: Bank, answers: Collection[str], uses: Counter[str], random: Random) -> str:
    """One of a topic's titles, giving no answer away if it can, and with the fewest `uses`."""
    titles = list(bank.topic_titles)
    random.shuffle(titles)
    cluer = Cluer(bank)
    shown = {title: cluer.shown_by(title, answers) for title in titles}
    return min(titles, key=lambda title: (bool(shown[title]), uses[title]), default="")


def compatible(cluer: Cluer, entries: Sequence[str], beside: Collection[str] = ()) -> list[str]:
    """Each of some entries in turn, unless it clashes with one before it or one that it is beside.

    Two clash if they share a root, or if one's clue would give the other away. An entry that many
    of the clues give away would keep them all out, so it is never taken.
    """
    giveaways = set(cluer.giveaways([*beside, *entries]))
    mentions = Counter(shown for _, shown in giveaways)
    chosen = list(beside)

    def clashes(one: str, other: str) -> bool:
        shares_a_root = not set(cluer.roots(one)).isdisjoint(cluer.roots(other))
        return shares_a_root or (one, other) in giveaways or (other, one) in giveaways

    for entry in entries:
        if mentions[entry] <= MOST_MENTIONS and not any(clashes(entry, other) for other in chosen):
            chosen.append(entry)
    return chosen[len(beside) :]
