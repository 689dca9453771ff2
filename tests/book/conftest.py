import pytest

from clew import book
from tests.book.measuring import played


@pytest.fixture
def plan(write):
    """Write a plan of some sections, under a head."""

    def call(*sections, head="", name="plan.toml"):
        tables = "".join(f"[[section]]\n{keys}\n" for keys in sections)
        return write(name, f"version = 2\n{head}\n{tables}")

    return call


@pytest.fixture
def puzzles(plan):
    """Each section's puzzles, as a page to play on has them."""

    def call(*sections, head=""):
        data = played(book.build(plan(*sections, head=head), form="html"))
        return [section["puzzles"] for section in data["sections"] if section["puzzles"]]

    return call
