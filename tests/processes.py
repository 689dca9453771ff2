"""Running Clew as its own process."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
CLEW = [sys.executable, "-m", "clew"]


def imported_by(*arguments, cwd=ROOT):
    """The modules that a successful command imports."""
    command = [sys.executable, "-X", "importtime", "-m", "clew", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
