"""How commands end when something goes wrong: honestly, and with nothing lost."""

import errno
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from clew import files, search
from clew.cli.main import _is_a_closed_pipe
from clew.errors import ClewError
from tests.processes import CLEW, EXAMPLES

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def started(line, folder):
    return subprocess.Popen([*CLEW, *line.split()], cwd=folder, stderr=subprocess.PIPE, text=True)


def busy_workers(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "popen_loky" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_a_killed_worker_loses_nothing(tmp_path, clew):
    line = "sudoku generate --size 12 --count 12 --seed 1"
    process = started(f"{line} --jobs 2 -o a.txt", tmp_path)
    wait_until(lambda: busy_workers(process))[0].kill()
    assert "done again" in process.communicate()[1]
    assert (process.returncode, (tmp_path / "a.txt").read_text()) == (0, clew(*line.split()).out)


def test_work_that_always_kills_its_worker_is_an_error():
    with pytest.warns(UserWarning, match="has died"), pytest.raises(ClewError, match="keep dying"):
        search.count([range(2)] * 2, final=lambda x: os._exit(1), jobs=2)


@pytest.mark.slow
def test_workers_end_with_a_killed_command(tmp_path):
    process = started("sudoku generate --size 25 --count 500 --jobs 2 -o a.txt", tmp_path)
    wait_until(lambda: len(busy_workers(process)) == 2)
    workers = busy_workers(process)
    process.kill()
    process.communicate(timeout=60)  # which ends only when no worker holds the pipe
    assert workers
    assert [each for each in psutil.wait_procs(workers, 5)[1] if each.status() != "zombie"] == []


def test_a_worker_takes_no_module_from_the_current_folder(tmp_path, write):
    write("queue.py", "raise SystemExit('not this one')")
    line = ["sudoku", "generate", "--count", "2", "--grade", "hard", "--jobs", "2", "--seed", "1"]
    command = [sys.executable, "-P", "-m", "clew", *line]  # as the installed program starts
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout.count(b"\n")) == (0, 2)
    assert b"not this one" not in done.stderr


def test_a_fault_in_clew_is_status_70():
    program = "import clew.calc, clew.cli; clew.calc.evaluate = None; clew.cli.main()"
    done = subprocess.run([sys.executable, "-c", program, "calc", "1"], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (70, 1)
    assert b"Clew has failed (TypeError" in done.stderr


@pytest.mark.parametrize(
    ("example", "line"),
    [
        ("animals.txt", "crossword layout a.txt -o a.txt"),
        ("sudoku.txt", "sudoku rate a.txt -o ./a.txt"),
        (
            "classic/vocabulary.txt",
            f"crossword fill {EXAMPLES}/classic/crossword.txt --words a.txt -o a.txt",
        ),
    ],
)
def test_an_input_that_is_replaced_is_kept(example, line, clew, write):
    content = (EXAMPLES / example).read_bytes()
    path = write("a.txt", content)
    earlier = write("a.old.txt", "earlier")
    ran = clew(*line.split())
    assert (ran.status, "kept as a.old2.txt" in ran.err) == (0, True)
    assert path.with_name("a.old2.txt").read_bytes() == content != path.read_bytes()
    assert earlier.read_text() == "earlier"


def test_a_checkpoint_is_simply_replaced(clew, tmp_path):
    for timeout in (0, 60):
        clew("queens", "count", 9, "--checkpoint", "a.json", "--timeout", timeout)
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_keeps_the_finished_puzzles_and_the_old_file(name, tmp_path, write):
    write("a.txt", "old")
    process = started("sudoku generate --count 10000000 -o a.txt", tmp_path)
    wait_until(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".*.part")))
    process.send_signal(signal.Signals[name])
    process.communicate()
    assert process.returncode == 128 + signal.Signals[name]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.old.txt", "a.txt"]
    assert set(map(len, (tmp_path / "a.txt").read_text().splitlines())) == {81}


def test_ctrl_c_still_prints_the_finished_puzzles(clew, monkeypatch, tmp_path):
    from clew import sudoku

    made = list(sudoku.generate(2, size=4, seed=1))

    def two_then_stop(*_, **__):
        yield from made
        raise KeyboardInterrupt

    monkeypatch.setattr(sudoku, "generate", two_then_stop)
    with pytest.raises(KeyboardInterrupt):
        clew("sudoku", "generate", "--count", 9, "-o", "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


@posix
def test_a_signal_while_a_sheet_is_drawn_waits_for_it(tmp_path):
    program = (
        "import os, clew.book, clew.cli; sheet = clew.book.sheet\n"
        "clew.book.sheet = lambda *a, **k: os.kill(os.getpid(), 15) or sheet(*a, **k)\n"
        "clew.cli.main()"
    )
    line = ["maze", "generate", "5x5", "-o", "a.pdf"]
    done = subprocess.run([sys.executable, "-c", program, *line], cwd=tmp_path)
    assert (done.returncode, (tmp_path / "a.pdf").read_bytes()[:4]) == (143, b"%PDF")


@posix
@pytest.mark.parametrize(
    "moment", ["fill_output._summary", "delivery.to_bytes", "fill_output._note_changes"]
)
def test_a_signal_at_any_moment_keeps_the_finished_fills(moment, tmp_path, write):
    write("a.txt", "old")
    module, name = moment.split(".")
    program = (
        f"import os, clew.cli, clew.cli.crossword.{module} as module; usual = module.{name}\n"
        "def signalling(*a, **k):\n"
        f"    module.{name} = usual; os.kill(os.getpid(), 2); return usual(*a, **k)\n"
        f"module.{name} = signalling; clew.cli.main()"
    )
    words = write("w.txt", "cat\ndog\nemu")
    line = [
        "crossword",
        "fill",
        write("g.txt", "..."),
        "--words",
        words,
        "--count",
        "3",
        "-o",
        "a.txt",
    ]
    done = subprocess.run([sys.executable, "-c", program, *line], cwd=tmp_path)
    assert done.returncode == 130
    assert set((tmp_path / "a.txt").read_text().split()) & {"CAT", "DOG", "EMU"}
    assert (tmp_path / "a.old.txt").read_text() == "old"


@pytest.mark.parametrize(
    ("line", "name", "status", "is_kept"),
    [
        ("sudoku generate --size 4 -o a.txt", "a.txt", 0, False),
        ("queens list 30 --timeout 0.3 -o a.txt", "a.txt", 3, True),
        ("sudoku generate --count 99999999 --timeout 0.2 -o a.txt", "a.txt", 3, True),
        ("maze generate 3x3 --answers file -o m.pdf", "m-answers.pdf", 0, True),
        ("sudoku generate --size 4 --count 2 -o s.svg", "s-1.svg", 0, True),
    ],
)
def test_only_a_whole_result_replaces_a_file_and_only_the_one_named(
    line, name, status, is_kept, clew, write
):
    path = write(name, "old")
    ran = clew(*line.split())
    others = {file.read_bytes() for file in path.parent.glob(f"{path.stem}*")}
    assert (ran.status, b"old" in others) == (status, is_kept)


@posix
def test_a_file_is_written_though_nobody_reads_the_notes(tmp_path, write):
    write("grid.txt", "...")
    process = started("crossword fill grid.txt --count 3 -o a.txt", tmp_path)
    process.stderr.close()
    assert process.wait() == 0
    assert len((tmp_path / "a.txt").read_text().split()) == 3


def test_the_timeout_bounds_the_wait_for_a_scheduler(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        process = started(f"queens count 12 --timeout 0.5 --scheduler {address}", tmp_path)
        assert "has not answered" in process.communicate()[1]
    assert process.returncode == 3


def test_a_replace_that_is_briefly_refused_is_tried_again(tmp_path, monkeypatch):
    refusals = [PermissionError(), PermissionError()]

    def replace(draft, target):
        if refusals:
            raise refusals.pop()
        os.replace(draft, target)  # noqa: PTH105 (Path's own is this function)

    monkeypatch.setattr(Path, "replace", replace)
    files.write_bytes(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.parametrize(("platform", "is_closed"), [("win32", True), ("linux", False)])
def test_a_closed_pipe_on_windows(platform, is_closed, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        verdict = _is_a_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert verdict is is_closed


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("su", "plain,sudoku"), ("maze generate --sha", "plain,--shape"), ("book ex", "file,ex")],
)
def test_shell_completion(typed, offered):
    asked = {"COMP_WORDS": f"clew {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = os.environ | asked | {"_CLEW_COMPLETE": "bash_complete"}
    assert subprocess.check_output(CLEW, env=environment, text=True) == f"{offered}\n"
