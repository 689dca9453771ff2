import json
import math
import re

import numpy as np
import pytest

from clew import InputError, fractal
from clew.fractal import LSystem, lsystem
from tests.processes import imported_by


def lengths(curve):
    return np.concatenate([np.hypot(*np.diff(path, axis=0).T) for path in curve.paths])


def area(path):
    x, y = path.T
    return abs(np.sum(x[:-1] * y[1:] - x[1:] * y[:-1])) / 2


@pytest.mark.parametrize("n", range(6))
def test_counts_lengths_and_areas(n):
    triangle = math.sqrt(3) / 4
    assert lengths(fractal.koch(n)) == pytest.approx([3.0**-n] * 4**n)
    assert fractal.koch(n).points[:, 1].max() == pytest.approx(math.sqrt(3) / 6 if n else 0)
    assert area(fractal.snowflake(n).points) == pytest.approx(triangle * (8 - 3 * (4 / 9) ** n) / 5)
    assert list(map(area, fractal.sierpinski(n).paths)) == pytest.approx([triangle / 4**n] * 3**n)
    assert len({tuple(path.mean(axis=0).round(9)) for path in fractal.sierpinski(n).paths}) == 3**n
    points = fractal.dragon(2 * n).points
    assert lengths(fractal.dragon(2 * n)) == pytest.approx([2.0**-n] * 4**n)
    assert len({tuple(middle.round(9)) for middle in points[1:] + points[:-1]}) == 4**n


def test_l_systems_draw_the_same_curves(monkeypatch):
    koch = LSystem("F", {"F": "F+F--F+F"}, 60)
    assert koch.curve(4).points / 81 == pytest.approx(fractal.koch(4).points)
    corners = fractal.PRESETS["hilbert"].curve(4).points.round()
    assert len({tuple(each) for each in corners}) == len(corners) == 256
    plant = fractal.PRESETS["plant"].curve(4)
    monkeypatch.setattr(lsystem, "INTERPRETED_SYMBOLS", 0)
    monkeypatch.setattr(lsystem, "SLICE", 100)
    assert fractal.PRESETS["plant"].curve(4).points == pytest.approx(plant.points)


def test_fractint_symbols(write):
    content = "{ prose\n}\nA { ; note\n axiom xd\n x=f[g]!+@iq4\n X=f\\90c3\n Angle 4\n}\n"
    curve = fractal.read(write("a.l", content))["A"].curve(1)
    assert [path.round(9).tolist() for path in curve.paths] == [
        [[0, 0], [1, 0], [1, -0.5]],
        [[1, -0.5], [1, -1]],
    ]
    assert curve.colours.tolist() == [0, 3]


@pytest.mark.parametrize(
    ("body", "place", "cause"),
    [
        ("Angle 4\nAxiom F\nF=F+\nF=F]F\n}", (5, 4), "] has no"),
        ("Angle 4\nAxiom [F\n}", (3, 7), "never closed"),
        ("Angle 4\nAxiom F@1.2.3\n}", (3, 8), "bad number"),
        ("Angle 4\nAxiom F\nFF+F\n}", (4, None), "not an Angle"),
        ("Angle x\n}", (2, None), "whole number"),
        ("Angle 4\n}", (1, None), "no Axiom"),
        ("Angle 4\nAxiom F\n", (1, None), "never closed"),
    ],
)
def test_bad_files(body, place, cause, write):
    with pytest.raises(InputError, match=cause) as caught:
        fractal.read(write("a.l", "A {\n" + body))
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("koch --order 1000000000", "highest order that fits is 12"),
        ("hilbert --order 99", "highest order that fits is 12"),
        ("--axiom FX --rule X=XX --order 99", "200,000,000 symbols"),
        ("--axiom F --rule F=F --order 99999999999", "fits is 1000"),
        ("--axiom F --rule F=F]F", "position 2 of the rule for F"),
        ("--axiom F --rule FF=F", "position 2"),
        ("koch --order -1", "at least 0"),
        ("kock", "try koch"),
        ("koch --colour nope -o a.svg", "not a colour"),
    ],
)
def test_refusals(line, message, clew):
    ran = clew("fractal", *line.split())
    assert ran[:2] == (2, "")
    assert message in ran.err


def test_output(clew, tmp_path):
    assert json.loads(clew("fractal", "koch", "--order", 0, "--json").out)["paths"] == [
        [[0, 0], [1, 0]]
    ]
    assert clew("fractal", "dragon", "--size", "100x50", "-o", "a.svg").status == 0
    svg = (tmp_path / "a.svg").read_text()
    assert 'width="100mm" height="50mm"' in svg
    (path,) = re.findall(r' d="M([^"M]*)"', svg)
    points = np.array(re.split("[ ,]", path), float).reshape(-1, 2) * 25.4 / 72
    assert len(points) == 4097
    assert (points > 0).all() and (points < (100, 50)).all()  # noqa: PT018
    assert "numba" not in imported_by("fractal", "plant")


def test_every_fractint_system_draws(corpus):
    systems = [
        each for path in (corpus / "fractal").glob("*.l") for each in fractal.read(path).items()
    ]
    assert len(systems) > 85
    for name, system in systems:
        assert fractal.picture(system.curve()).shapes, name


def test_files_are_not_misread(write):
    def read(body):
        return fractal.read(write("a.l", f"Koch\n; a comment\n\n{{\nAngle 6\n{body}\n}}"))["Koch"]

    assert read("Axiom F\nF=F+F−−F+F").curve(1).points[-1] == pytest.approx([3, 0])
    with pytest.raises(InputError, match="line 7, column 6: a word processor"):
        read("Axiom F\nF=F+F–F+F")
    with pytest.raises(InputError, match="line 6, column 9: a rule must"):
        read("Axiom F F=F+F")


def test_typeset_dashes_are_not_passed_over():
    assert LSystem("F−F", {}, 90).curve(0).points[-1] == pytest.approx([1, -1])
    with pytest.raises(InputError, match="position 2 of the axiom"):
        LSystem("F–F", {}, 90)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("--axiom F --rule F=F+F,G=F", "on its own, at position 6"), ("koch --name a", ".l file")],
)
def test_no_option_is_half_read_or_ignored(line, cause, clew):
    done = clew("fractal", *line.split())
    assert done.status == 2
    assert cause in done.err
