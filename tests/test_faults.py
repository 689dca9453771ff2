"""Whole commands under hard conditions: input past a limit, Ctrl-C, and nowhere to write."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.processes import CLEW, EXAMPLES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and devices")
# Each is (the file's content, how often it is repeated, the command, a word of the refusal).
PAST_A_LIMIT = [
    ("." * 129 + "\n", 129, "crossword fill in", "128x128"),
    (".\n", 3_000_000, "crossword fill in", "4 MB"),
    ("a\n", 5_000_001, "crossword match a --words in", "5,000,000"),
    ("a\n", 600_000, "crossword layout in", "1 MB"),
    ("", 1, "crossword pattern 36", "at most 35"),
    ("", 1, "crossword make --size 22", "at most 21"),
    ("", 1, "crossword make --count 5001", "at most 5,000"),
    ("1", 30_000_000, "sudoku solve in", "10,000"),
    ("", 1, "sudoku generate --count 100000 -o a.pdf", "1,000"),
    ("", 1, "maze generate 10001x10001", "400,000,000"),
    ("", 1, "queens one 10000001", "10,000,000"),
    ("", 1, "queens count 28", "27"),
    ("", 1, "fractal sierpinski --order 15", "20,000,000"),
    ("", 1, "fractal plant --order 999", "highest order"),
    (";\n", 600_000, "fractal ./in", "1 MB"),
    ("", 1, "calc 9^9^9", "1,000,000"),
    ("1+", 10_000_001, "calc", "20,000,000"),
    ('version = 1\n[[section]]\nkind = "maze"\ncount = 5001', 1, "book in -o a.pdf", "5,000"),
]
LONG = [
    "crossword fill open.txt",
    "crossword make --count 100",
    "sudoku count empty.txt --limit 1000000000000",
    "sudoku generate --count 1000000 --jobs 2",
    "fractal dragon --order 23 -o a.png",
    "queens count 22",
    "queens list 50",
]


def capped(line, cwd, stdin=subprocess.DEVNULL, limit="RLIMIT_AS", most=1 << 30):
    import resource

    return subprocess.run(
        [*CLEW, *shlex.split(line)],
        cwd=cwd,
        stdin=stdin,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(getattr(resource, limit), (most, most)),
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "times", "line", "word"), PAST_A_LIMIT, ids=[each[2] for each in PAST_A_LIMIT]
)
def test_past_a_limit_is_refused_within_a_gigabyte(content, times, line, word, write, tmp_path):
    with write("in", content * times).open() as source:
        done = capped(line, tmp_path, source)
    assert done.returncode == 2
    assert word in done.stderr


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")


@pytest.mark.slow
@pytest.mark.parametrize("line", LONG)
def test_ctrl_c_ends_a_long_command(line, write, tmp_path):
    write("open.txt", ("." * 10 + "\n") * 10)
    write("empty.txt", "." * 81)
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*CLEW, *line.split()], cwd=tmp_path, text=True, start_new_session=True, **pipes
    ) as process:
        while cpu_seconds(process) < 1 and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        said = process.communicate(timeout=60)[1]  # and no worker is left holding the pipe
    assert process.returncode == 130
    assert "Traceback" not in said


def test_a_full_disk_is_a_sentence_and_keeps_the_old_file(write, tmp_path):
    old = write("a.svg", "old")
    done = capped("fractal dragon -o a.svg", tmp_path, limit="RLIMIT_FSIZE", most=1000)
    assert (done.returncode, done.stderr) == (
        2,
        "error: a.svg: cannot be written: file too large\n",
    )
    assert (old.read_text(), list(tmp_path.iterdir())) == ("old", [old])
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*CLEW, "calc", "1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "error: No space left on device\n")


@pytest.mark.slow
def test_two_first_runs_at_once_leave_a_sound_cache(tmp_path):
    options = {
        "env": os.environ | {"CLEW_CACHE_DIR": str(tmp_path)},
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "text": True,
    }
    command = [*CLEW, "queens", "count", "12"]
    both = [subprocess.Popen(command, **options) for _ in range(2)]
    assert [process.communicate()[0] for process in both] == ["14200\n"] * 2
    assert subprocess.Popen(command, **options).communicate() == ("14200\n", "")


@pytest.mark.parametrize(
    "line", ["calc 2^0.5", "fractal koch", "crossword convert ring.xd", "crossword layout - --json"]
)
def test_an_ascii_terminal(line):
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    done = subprocess.run(
        [*CLEW, *line.split()],
        cwd=EXAMPLES,
        env=environment,
        input="кот\nток".encode(),
        capture_output=True,
    )
    assert done.returncode == 0
    assert done.stdout.strip()
    assert done.stdout.isascii()
