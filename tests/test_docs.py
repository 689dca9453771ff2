"""Every example in the README, the docs and the commands' help runs, and prints what it shows."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from clew.cli.main import clew as root_command
from tests.processes import EXAMPLES, ROOT

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(found, id=page.name)
        for page in PAGES
        if (found := re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    ]


def help_paths(command=root_command, path=()):
    yield path
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from help_paths(command.get_command(None, name), (*path, name))


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("sessions", blocks("pycon"))
def test_python_examples(sessions):
    test = doctest.DocTestParser().get_doctest("\n".join(sessions), {}, "docs", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.slow
@pytest.mark.parametrize("sessions", blocks("console"))
def test_command_examples(sessions, clew, monkeypatch):
    """`...` stands for any text. Standard error is shown after standard output.

    A command must end with status 0, unless its line ends in a comment such as `# exit status 1`.
    """
    for example in re.split(r"^\$ ", "".join(sessions), flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            continue
        assert program == "clew"
        ran = clew(*arguments)
        printed = re.sub(r"note: compiling.*\n", "", ran.out + ran.err)
        stated = re.search(r"# exit status (\d+)$", line)
        assert ran.status == (int(stated[1]) if stated else 0), (line, printed)
        if expected:
            assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                printed
            )


@pytest.mark.slow
@pytest.mark.parametrize("path", list(help_paths()), ids=" ".join)
def test_help_ends_with_an_example_that_runs(path, clew, monkeypatch):
    examples = clew(*path, "--help").out.partition("Example:\n")[2].strip().splitlines()
    assert examples
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # it would run until stopped
    monkeypatch.setattr("clew.web.library.usual_folder", Path.cwd)  # and not the user's own
    for line in examples:
        assert clew(*shlex.split(line)[1:]).status == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`!\[[^`]*`", "", page.read_text("utf-8"))  # a picture's form, shown as code
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [each for each in targets if not (page.parent / each).exists()] == []
