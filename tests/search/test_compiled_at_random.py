"""Random functions, compiled, give the plain answer or a refusal, and never another answer."""

import random
import runpy

import pytest

from clew import InputError, search

pytestmark = pytest.mark.slow

OUTSIDE = "RAGGED = [[1, 2], [], [0, 3, 1], [2]]\nWEIGHTS = [0.9, 2, 0.25, -1.5]\n"
LEAVES = ["x[k]", "x[0]", "x[-1]", "k", "len(x)", "0", "1", "-3", "7", "63", "2**62", "0.5"]
LEAVES += ["True", "False", "WEIGHTS[x[k]]", "(x[k] / 2)", "(x[0] > 1)"]
SEQUENCES = ["x", "x[:k]", "x[::-1]", "x[1:]", "x[:1] + x[k:]", "RAGGED[x[k] % 4]", "range(k)"]
SEQUENCES += ["WEIGHTS", "[v / 2 for v in x]", "[v > 0 for v in x]", "sorted(x)"]
NUMBERS = [
    *(f"(N {sign} N)" for sign in ("+", "-", "*", "*", "//", "%", "/", "&", "|", "^", ">>")),
    *("(N ** (x[k] - 1))", "(N ** 21)", "(N << (x[k] * 20))", "(-N)", "abs(N)", "int(N)"),
    *("min(N, N)", "max(N, N)", "(N if T else N)", "(T + T)", "round(N)", "sum(S)", "len(S)"),
    *("max(S)", "sum(v * N for v in S)", "(S).count(N)", "len(set(S))", "x[N % 2 - 1]"),
    *("(N or N)", "(N and N)", "float(N)", "divmod(N, N)[1]", "len(range(N % 5))"),
]
TRUTHS = [
    *(f"(N {sign} N)" for sign in ("<", "==", ">=", "!=")),
    *("(T and T)", "(T or T)", "(not T)", "(N in S)", "(S == S)", "(S < S)", "(N in set(S))"),
    *("all(v < N for v in S)", "any(v == N for v in S if v)", "(sorted(S) == S)", "(N in (N, N))"),
]
# These work on a list `a` and a number `t`.
STARTS = ["[0] * 3", "[0.0] * 3", "[False] * 3", "[1, 0.5, True]", "list(x) + [0, 0]"]
STATEMENTS = [
    *("a[k] = N", "a[k] += N", "a[-1] *= N", "a.append(N)", "a.insert(1, N)", "a.extend(S)"),
    *("a += [N]", "a = a + [N]", "a.sort()", "a.reverse()", "t = a.count(N)", "t += N in a"),
    *("t = N", "t += N", "t, a[0] = a[0], t", "u = N", "t += u", "t = a.pop(); a.append(t)"),
    *("if T: t = N", "if T: a[0] = N", "if T: u = N", "if T: return T", "for v in S: t += v"),
    *("for v in S: a[1] += v", "for u in S: t = max(t, u)"),
]


def filled(rng, form, depth):
    return "".join(written(rng, symbol, depth) if symbol in "NTS" else symbol for symbol in form)


def written(rng, symbol, depth):
    """A random expression for a number N, a truth T, or a sequence S."""
    if symbol == "S":
        return f"({rng.choice(SEQUENCES)})"
    if depth <= 0:
        return f"({rng.choice(LEAVES)})" if symbol == "N" else "(x[k] > 0)"
    return filled(rng, rng.choice(NUMBERS if symbol == "N" else TRUTHS), depth - 1)


def expression(rng):
    number = written(rng, "N", 2)
    return ["return " + rng.choice([written(rng, "T", 2), f"{number} % 3 < 2", f"{number} > x[0]"])]


def statements(rng):
    body = [filled(rng, rng.choice(STATEMENTS), rng.randint(0, 1)) for _ in range(3)]
    first = [f"a = {rng.choice(STARTS)}", f"t = {rng.choice(['0', '0.0', 'False'])}"]
    return [*first, *body, "return (sum(a) + t + a[k]) * 4 % 7 < 5"]


def outcome(test, compile):
    try:
        return list(search.solutions([range(-1, 4)] * 3, test, compile=compile))
    except InputError:
        return "refused"
    except (ArithmeticError, ValueError, IndexError, TypeError, NameError):
        return "fails"


def is_compiled(write_body, seed, folder):
    rng = random.Random(seed)
    while True:
        body = "".join(f"    {line}\n" for line in write_body(rng))
        path = folder / f"{write_body.__name__}_{seed}.py"
        path.write_text(f"{OUTSIDE}def test(x, k):\n{body}")
        test = runpy.run_path(str(path))["test"]
        plain = outcome(test, False)
        if plain and (plain != "fails" or seed % 8 == 0):
            break
    compiled = outcome(test, True)
    assert compiled in (plain, "refused"), body
    return compiled != "refused"


@pytest.mark.parametrize("write_body", [expression, statements])
def test_the_plain_answer_or_a_refusal(write_body, tmp_path):
    assert sum(is_compiled(write_body, seed, tmp_path) for seed in range(12)) >= 4
