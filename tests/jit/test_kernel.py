import os
import subprocess
import sys

import pytest

PROGRAM = """
from clew.jit import Kernel
from clew.jit.kernel import compile_listeners
from _kernel.entry import entry

compile_listeners.append(lambda what: print("compiling", what))
kernel = Kernel(entry, "the test")
print(kernel.interpreted(-1), kernel(-1))
"""
HELPER = "from clew.jit import *\n@helper\ndef more(x):\n    return bit_count(x) + {}\n"


@pytest.fixture
def run(tmp_path, write):
    (tmp_path / "_kernel").mkdir()
    write("_kernel/entry.py", "from .helper import more\ndef entry(x):\n    return more(x)\n")
    write("_kernel/helper.py", HELPER.format(1))

    def call(cache=tmp_path / "cache"):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
        command = [sys.executable, "-B", "-c", PROGRAM]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    return call


def test_it_compiles_once_and_again_after_an_edit_or_damage(run, write, tmp_path):
    assert run() == "compiling the test\n65 65\n"
    assert run() == "65 65\n"
    write("_kernel/helper.py", HELPER.format(2))
    assert run() == "compiling the test\n66 66\n"
    for cached in (tmp_path / "cache").rglob("*.nbc"):
        cached.write_bytes(cached.read_bytes()[:100])
    assert run() == "compiling the test\n66 66\n"


def test_it_works_with_nowhere_to_cache(run, write):
    printed = run(cache=write("a-file", ""))
    assert "65 65" in printed
    assert "cannot be cached" in printed
