"""A bank's topics: each is a file of entries on one subject, with clues that are set within it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from clew.errors import InputError
from clew.messages import Message, Option
from clew.text import excerpt, listed
from clew.words._listings import UNSCORED, Form, Listings, by_entry, lines_of, spelt

NEAREST = 3  # topics that are offered for an unknown one
ALIKE = 0.7  # how like a name a slip of the keys leaves it
_HEADING = re.compile(r"(name|names|titles): *(.*)")
_FORM = Form(
    f"{_HEADING.pattern}|{UNSCORED.pattern}", "name: ..., names: ..., titles: ... or entry | clue"
)


@dataclass(frozen=True, eq=False)
class TopicFile:
    name: str
    other_names: tuple[str, ...]
    titles: tuple[str, ...]  # for a puzzle on it
    listings: Listings


def _parts(text: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(separator))))


def _read(file: Path, language: str) -> TopicFile:
    headings = {}
    lines = []
    for _, line in lines_of(file, _FORM):
        if heading := _HEADING.fullmatch(line):
            headings[heading[1]] = heading[2]
        else:
            lines.append(line)
    name = headings.get("name") or file.stem
    return TopicFile(
        name=name,
        other_names=_parts(headings.get("names", ""), ","),
        titles=_parts(headings.get("titles", ""), "|") or (name.capitalize(),),
        listings=Listings(by_entry(lines, language)),
    )


def read_topics(path: Path) -> dict[str, TopicFile]:
    """Those of a language's folder, by name and in order."""
    topics = [_read(file, path.name) for file in path.glob("topics/*.txt")]
    return {topic.name: topic for topic in sorted(topics, key=lambda topic: topic.name)}


def _nearness(typed: str, topic: TopicFile, language: str) -> float:
    """Over 0 if the text is like one of a topic's names, or shares a word with one, or else is
    one of its entries."""
    key = spelt(typed, language)
    words = {spelt(word, language) for word in typed.split() if len(word) > 3}
    nearness = ALIKE / 2 if key in topic.listings else 0.0
    for name in [topic.name, *topic.other_names]:
        likeness = SequenceMatcher(None, key, spelt(name, language)).ratio()
        if likeness >= ALIKE:
            nearness = max(nearness, likeness)
        if not words.isdisjoint(spelt(word, language) for word in name.split()):
            nearness = max(nearness, ALIKE)
    return nearness + sum(word in topic.listings for word in words) / 10


def topic_named(typed: str, topics: Mapping[str, TopicFile], language: str) -> TopicFile:
    """The topic with a name, however that is spaced or capitalised. An error names the nearest."""
    if not isinstance(typed, str):
        raise InputError(f"a topic is a name, not {typed!r}")
    if typed in topics:
        return topics[typed]
    by_name = {name: topic for topic in topics.values() for name in topic.other_names}
    by_name.update(topics)
    by_key = {spelt(name, language): topic for name, topic in by_name.items()}
    plain = " ".join(typed[:100].replace("_", " ").split())
    if topic := by_key.get(spelt(plain, language)):
        return topic
    nearness = {name: _nearness(plain, topic, language) for name, topic in topics.items()}
    nearest = sorted(filter(nearness.get, nearness), key=lambda name: -nearness[name])[:NEAREST]
    hints: list[str] = [f"did you mean {listed(nearest, last='or')}?"] if nearest else []
    hints.append(Message(Option("crossword.topics"), " lists them all"))
    raise InputError(f"there is no topic {excerpt(typed)}", hint=Message(*hints, separator=" "))
