import re

import pytest

from clew import queens
from clew.search import tree
from tests.processes import EXAMPLES


def labels(svg):
    return re.findall(r"<text[^>]*>([^<]*)</text>", svg)


def test_the_tree_of_four_queens_is_the_textbooks():
    grown = tree.Tree()
    for step in queens.trace(4):
        grown.add(step.action, str(step.x[-1]))
    by_depth = [[node for node in grown.nodes if node.depth == depth] for depth in range(5)]
    assert [sum(not node.is_refused for node in nodes) for nodes in by_depth] == [1, 4, 6, 4, 2]
    assert "".join(node.label for node in grown.nodes if node.leads_to_solution) == "24133142"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "caption", "values"),
    [
        (["queens", "list", 4], "60 values tried, 2 solutions.", set("1234")),
        (["queens", "list", 8], "15,720 values tried, 92 solutions.", set()),
        (["sudoku", "solve", "1.3.3.1.2.4.4.2."], "8 values tried, 1 solution.", set("1234")),
        (
            [
                "crossword",
                "fill",
                EXAMPLES / "classic/crossword.txt",
                "--words",
                EXAMPLES / "classic/vocabulary.txt",
            ],
            "5 values tried, 1 solution.",
            {"BACKTRACK", "DRESS", "B"},
        ),
    ],
    ids=range(4),
)
def test_the_command_draws_it(clew, tmp_path, command, caption, values):
    assert clew(*command, "--trace", "-o", "tree.svg").status == 0
    found = labels((tmp_path / "tree.svg").read_text("utf-8"))
    assert any(label.startswith(caption) for label in found)
    assert values <= set(found)
