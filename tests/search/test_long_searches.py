import itertools
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import time
import types
import warnings

import pytest

from clew import InputError, queens, search, sudoku
from tests.processes import CLEW, ROOT
from tests.search.test_backtracking import QUEENS, safe
from tests.search.test_best import KNAPSACK, knapsack_by_table

pytestmark = pytest.mark.slow

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
SEVENTEEN = 95_815_104


def parts_done(path):
    return len(json.loads(path.read_text())["done"]) if path.exists() else 0


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_search_resumes_with_other_jobs_and_in_the_other_form(tmp_path):
    path, sets = tmp_path / "run.json", [range(10)] * 10

    def interrupt(fraction):
        if fraction > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search.count(sets, safe, checkpoint=path, progress=interrupt)
    assert 0 < parts_done(path) < 1024
    resumed, whole = search.Stats(), search.Stats()
    assert search.count(sets, safe, checkpoint=path, jobs=2, compile=True, stats=resumed) == 724
    assert search.count(sets, safe, stats=whole) == 724
    assert resumed == whole


def test_a_changed_test_or_value_is_another_problem(tmp_path):
    def below(bound):
        return lambda x, k: k < 7 or x[k] < bound

    path = tmp_path / "run.json"
    sets = [range(3)] * 8
    assert search.count(sets, below(1), checkpoint=path) == 3**7
    assert search.count(sets, below(1), checkpoint=path) == 3**7
    before = path.read_bytes()
    for other in (below(2), lambda x, k: k < 7 or x[k] > 1):
        with pytest.raises(InputError, match="this checkpoint is of a search"):
            search.count(sets, other, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[1]", "damaged"),
        (lambda text: text.replace("[0, ", "[0, 1"), "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer Clew"),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_kept(damage, message, clew, tmp_path):
    path = tmp_path / "run.json"
    assert clew("queens", "count", 8, "--checkpoint", path).out == "92\n"
    assert "is of 8 queens, not of 9 queens" in clew("queens", "count", 9, "--checkpoint", path).err
    path.write_text(damaged := damage(path.read_text()))
    ran = clew("queens", "count", 8, "--checkpoint", path)
    assert ran[:2] == (2, "")
    assert message in ran.err
    assert path.read_text() == damaged


def test_a_checkpoint_of_format_1_resumes(tmp_path):
    path = shutil.copy(ROOT / "tests/fixtures/checkpoint-1-queens-14.json", tmp_path / "run.json")
    assert 0 < parts_done(path) < 16
    assert queens.count(14, checkpoint=path) == 365_596


def apart(x, k):
    return k == 0 or x[k] != x[k - 1]


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the samples hold 3.11's bytecode")
@pytest.mark.parametrize("version", [1, 2])
def test_a_users_search_resumes_from_each_format(version, tmp_path):
    sample = ROOT / f"tests/fixtures/checkpoint-{version}-search.json"
    path = shutil.copy(sample, tmp_path / "run.json")
    assert 0 < parts_done(path) < 1024
    assert search.count([range(4)] * 11, apart, checkpoint=path) == 4 * 3**10


OUTSIDE = {
    "argv": "def final(x): return sum(x) == int(sys.argv[1])",
    "environment": "def final(x): return sum(x) == int(os.environ['WANTED'])",
    "import": "def final(x):\n    import wanted\n    return sum(x) == wanted.TOTAL",
    "opaque": "box = memoryview(bytes([int(sys.argv[1])]))\ndef final(x): return sum(x) == box[0]",
}


@pytest.mark.parametrize("name", [None, "sums"])
@pytest.mark.parametrize("source", OUTSIDE.values(), ids=OUTSIDE)
def test_a_checkpoint_never_gives_another_problems_count(source, name, tmp_path, monkeypatch):
    def count(total):
        monkeypatch.setattr(sys, "argv", ["sums.py", str(total)])
        monkeypatch.setenv("WANTED", str(total))
        monkeypatch.setitem(sys.modules, "wanted", types.ModuleType("wanted"))
        sys.modules["wanted"].TOTAL = total
        space = {"__name__": "__main__", "sys": sys, "os": os}
        exec(source, space)
        with warnings.catch_warnings(action="ignore"):
            return search.count([range(6)] * 4, final=space["final"], checkpoint=path, name=name)

    path = tmp_path / "run.json"
    assert count(5) == 56
    with pytest.raises(InputError, match="checkpoint"):
        count(9)
    if name or "memoryview" not in source:
        assert count(5) == 56
    else:
        with pytest.raises(InputError, match="give the run a name"):
            count(5)


@posix
def test_the_count_is_exact_after_ctrl_c_kill_and_timeout(tmp_path, clew):
    path = tmp_path / "run.json"
    arguments = ["queens", "count", "18", "--checkpoint", str(path)]
    for sent, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
        before = parts_done(path)
        with subprocess.Popen([*CLEW, *arguments, "--jobs", "1"]) as process:
            wait_until(lambda before=before: parts_done(path) > before)
            process.send_signal(sent)
            assert process.wait(30) == status
    assert clew(*arguments, "--timeout", 0.1)[:2] == (3, "")
    assert parts_done(path) < 256
    assert clew(*arguments).out == "666090624\n"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two worker processes, all on loopback."""
    import distributed

    def start(module, *arguments):
        common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.{module}", *common, *arguments]
        return subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL)

    file = tmp_path_factory.mktemp("dask") / "scheduler.json"
    processes = [start("dask_scheduler", "--port", "0", "--scheduler-file", file)]
    try:
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        processes += [start("dask_worker", address, "--nthreads", "1", "--no-nanny") for _ in "ab"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_solves_sudoku_in_order(cluster, clew, write):
    made = list(sudoku.generate(30, seed=1))
    path = write("puzzles", "\n".join(each.puzzle.line for each in made * 200))
    ran = clew("sudoku", "solve", path, "--scheduler", cluster[0].scheduler.address)
    assert ran.out.split() == [each.solution.line for each in made * 200]


def test_a_cluster_finds_the_best_and_counts_covers(cluster):
    address = cluster[0]
    best = search.best(**KNAPSACK, scheduler=address)
    assert (best.status, best.value) == (search.Status.SOLVED, knapsack_by_table())
    options = list(itertools.combinations(range(8), 2))
    assert search.count_covers(options, scheduler=address) == 105


def test_a_cluster_gives_exact_counts_even_when_a_worker_dies(cluster, clew):
    client, workers = cluster
    assert search.count(QUEENS[:6], safe, final=lambda x: x[0] < 8, scheduler=client) == 550
    with pytest.raises(ZeroDivisionError):
        search.count([range(2)] * 3, final=lambda x: 1 / 0, scheduler=client)
    address = client.scheduler.address
    assert clew("queens", "count", 22, "--scheduler", address, "--timeout", 2).status == 3
    killed_at = []

    def kill_one(fraction):
        if fraction > 0.1 and not killed_at:
            workers[0].kill()
            killed_at.append(fraction)

    assert queens.count(17, scheduler=address, progress=kill_one) == SEVENTEEN
    assert killed_at[0] < 1
    assert len(client.nthreads()) == 1


def test_without_dask_the_message_says_what_to_install(clew, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = clew("queens", "count", 8, "--scheduler", "never-dialled")
    assert ran.status == 2
    assert ".[cluster]" in ran.err


@pytest.mark.parametrize(
    "source",
    [
        "def test(x, k): return x[k] < LIMIT",
        "def below(n): return lambda x, k: x[k] < n\ntest = below(LIMIT)",
        "def test(x, k): return x[k] < test.n\ntest.n = LIMIT",
        "class A:\n n = property(lambda _: LIMIT)\na = A()\ndef test(x, k): return x[k] < a.n",
        "from collections import defaultdict as D\nd = D(lambda: LIMIT)\n"
        "def test(x, k): return x[k] < d.default_factory()",
        "from types import SimpleNamespace as S\ns = S(n=lambda: LIMIT)\n"
        "def test(x, k): return x[k] < s.n()",
    ],
)
@pytest.mark.parametrize("folder", ["mine", "site-packages"])
def test_a_checkpoint_sees_a_change_wherever_it_is(tmp_path, source, folder):
    script = tmp_path / folder / "puzzle.py"
    script.parent.mkdir()

    def count(limit):
        script.write_text(source.replace("LIMIT", str(limit)))
        test = runpy.run_path(str(script), run_name="puzzle")["test"]
        return search.count([range(5)] * 2, test, checkpoint=tmp_path / "run.json")

    assert count(2) == count(2) == 4
    with pytest.raises(InputError, match="this checkpoint is of"):
        count(3)


def test_the_timeout_holds_while_a_wide_set_is_split():
    stats = search.Stats()
    with pytest.raises(search.OutOfTime):
        search.count(
            [range(3000)] * 2,
            lambda x, k: bool(time.sleep(0.001)),
            timeout=0.05,
            jobs=2,
            stats=stats,
        )
    assert stats.nodes <= 51


@pytest.mark.parametrize("name", ["random_puzzles", None])
def test_helpers_compile_whatever_their_module_is_called(name):
    space = {"__name__": name}
    exec("def small(v): return v < 2\ndef test(x, k): return small(x[k])", space)
    assert search.count([range(5)] * 2, space["test"], compile=True) == 4


@pytest.mark.parametrize("name", [None, "sums"])
def test_a_dict_in_another_order_is_another_problem(name, tmp_path):
    def count(weights):
        def final(x):
            return sum(itertools.compress(weights.values(), x)) == 300

        return search.count([(0, 1)] * 12, final=final, checkpoint=tmp_path / "a.json", name=name)

    weights = {item: item * item for item in range(12)}
    assert count(weights) > 0
    with pytest.raises(InputError, match="this checkpoint is of a search"):
        count(dict(reversed(weights.items())))
