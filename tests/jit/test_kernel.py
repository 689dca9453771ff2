"""Kernels in fresh processes, with a cache of their own."""

import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from clew.jit import Kernel, Slice, table

PROGRAM = """
import sys
from clew.jit import Kernel
from clew.jit.marks import compile_listeners
from _kernel.entry import entry

compile_listeners.append(lambda what: print("compiling", what))
kernel = Kernel(entry, "the test")
print(kernel.interpreted(-1), kernel(-1), "with Numba" if "numba" in sys.modules else "alone")
"""
HELPER = "import math\nfrom clew.jit import *\n@helper\ndef more(x):\n    return {}\n"
FIRST = "compiling the test\n65 65 with Numba\n"


@pytest.fixture
def run(tmp_path, write):
    (tmp_path / "_kernel").mkdir()
    write("_kernel/entry.py", "from .helper import more\ndef entry(x):\n    return more(x)\n")
    write("_kernel/helper.py", HELPER.format("bit_count(x) + 1"))

    def call(**settings):
        environment = os.environ | {"CLEW_CACHE_DIR": str(tmp_path / "cache")} | settings
        command = [sys.executable, "-B", "-c", PROGRAM]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    return call


@pytest.mark.slow
def test_it_compiles_once_and_again_after_an_edit_or_damage(run, write, tmp_path):
    assert run() == FIRST
    assert run() == "65 65 alone\n"
    (kept,) = (tmp_path / "cache").iterdir()
    data = kept.read_bytes()
    for damaged in (data[:-100], data[:500] + bytes([data[500] ^ 1]) + data[501:]):
        kept.write_bytes(damaged)
        assert run() == FIRST
    write("_kernel/helper.py", HELPER.format("bit_count(x) + 2"))
    assert run() == FIRST.replace("65", "66")


@pytest.mark.slow
def test_it_compiles_again_after_an_edit_to_anything_that_it_uses(run, write):
    write("_kernel/helper.py", "import far\n" + HELPER.format("far.more(x)"))
    write("far.py", "from farther import STEP\n" + HELPER.format("bit_count(x) + STEP"))
    write("farther.py", "STEP = 1")
    assert run() == FIRST
    write("farther.py", "STEP = 2")
    assert run() == FIRST.replace("65", "66")
    write("far.py", "from farther import STEP\n" + HELPER.format("bit_count(x) - STEP"))
    assert run() == FIRST.replace("65", "62")


@pytest.mark.slow
def test_code_that_needs_numba_is_left_to_numba(run, write):
    write("_kernel/helper.py", HELPER.format("math.frexp(x * 2.0**64)[1]"))  # a helper of Numba's
    assert [run(), run()] == [FIRST, FIRST]  # the second lacks that helper, and so compiles again
    assert run() == "65 65 with Numba\n"


def test_it_works_with_nowhere_to_cache(run, write):
    printed = run(CLEW_CACHE_DIR=str(write("a-file", "")))
    assert "65 65" in printed
    assert "cannot be cached" in printed


def test_compiling_can_be_turned_off(run, write):
    assert run(NUMBA_DISABLE_JIT="1") == "65 65 alone\n"
    write(".numba_config.yaml", "disable_jit: 1\n")
    assert run() == "65 65 with Numba\n"


class Both(NamedTuple):
    grid: np.ndarray
    rows: np.ndarray


def mixed(both, step, scale):
    total = 0.0
    for row in range(0, len(both.grid), step):
        total += both.grid[row, 1, 2] * scale + both.rows[row].share
        both.rows[row].count += 1
    return total


def test_kept_code_takes_its_arguments_and_reports_a_failure():
    both = Both(
        np.arange(24, dtype=np.int16).reshape(2, 3, 4), np.zeros(2, table("count", "share"))
    )
    both.rows["share"] = 0.25
    kernel = Kernel(mixed, "the test")
    assert kernel.run(both, Slice(2, 1), 0.5) == 3.25
    assert kernel.run(both, Slice(2, 1), 0.5, is_small=False) == 12.5
    assert both.rows["count"].tolist() == [2, 1]
    with pytest.raises(TypeError, match="other arguments"):
        kernel(both._replace(grid=both.grid[::-1]), 1, 0.5)
    with pytest.raises(RuntimeError, match="the test has failed"):
        kernel(both, 0, 0.5)
