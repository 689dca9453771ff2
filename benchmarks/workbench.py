"""How long the page waits for a list of suggestions and for a hint, alone and beside a fill."""

import statistics
import threading
import time
from contextlib import suppress

import httpx

from benchmarks.harness import ROOT, require, table, timed
from clew import crossword, sudoku
from tests.web import serving


def latency() -> None:
    grid = crossword.read_grid(ROOT / "examples/american-15.txt")
    grid = grid.with_words({grid.slot("20A"): "TANGLES"})
    lists = {"word_list": None, "banned": []}
    requests = {
        "crossword.suggest": [
            {"drawn": {"rows": grid.rows}, "slot": slot.name, **lists} for slot in grid.slots
        ],
        "sudoku.hint": [
            {"cells": made.puzzle.cells, "givens": made.puzzle.cells, "marks": [0] * 81}
            for made in sudoku.generate(60, seed=1)
        ],
    }
    with (
        serving.workbench() as served,
        httpx.Client(base_url=f"{served.address}/api/", trust_env=False, timeout=200) as client,
    ):

        def medians() -> list[str]:
            results = [
                [timed(lambda j=job, f=fields: client.post(j, json=f).json()) for fields in calls]
                for job, calls in requests.items()
            ]
            require(
                not any("error" in answer for result in results for _, answer in result),
                "an answer",
            )
            return [
                f"{1000 * statistics.median(seconds for seconds, _ in result):.0f} ms"
                for result in results
            ]

        def fill_for_long() -> None:
            with suppress(httpx.HTTPError):
                fields = {"drawn": {"rows": ["." * 10] * 10}, "improve": 0, **lists}
                httpx.post(
                    f"{served.address}/api/crossword.fill",
                    json=fields,
                    trust_env=False,
                    timeout=100,
                )

        medians()
        alone = medians()
        threading.Thread(target=fill_for_long, daemon=True).start()
        time.sleep(1)
        beside = medians()
        require(client.get("status").json()["busy"] == 1, "the fill was still running")
    table(
        ["median, over HTTP", "suggestions, 15x15", "sudoku hint"],
        [["alone", *alone], ["while a fill runs", *beside]],
    )


BENCHMARKS = [latency]
