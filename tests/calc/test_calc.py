import json
import operator
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import InputError, calc
from tests.processes import imported_by

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}
numbers = st.from_regex(r"[0-9]{1,3}(\.[0-9]{1,2})?", fullmatch=True)
trees = st.recursive(
    numbers,
    lambda inner: (
        st.tuples(st.sampled_from("+-*/%"), inner, inner)
        | st.tuples(st.just("^"), inner, st.sampled_from(["0", "2", "3", ("neg", "1")]))
        | st.tuples(st.just("neg"), inner)
    ),
    max_leaves=10,
)


def value_of(tree):
    if isinstance(tree, str):
        return Fraction(tree)
    return (OPERATIONS | {"^": operator.pow, "neg": operator.neg})[tree[0]](
        *map(value_of, tree[1:])
    )


def written(tree, needs=0):
    """With only the brackets that the textbook's precedences need."""
    if isinstance(tree, str):
        return tree
    level = {"+": 1, "-": 1, "neg": 3, "^": 4}.get(tree[0], 2)
    if tree[0] == "neg":
        text = "-" + written(tree[1], 3)
    else:
        left, right = (5, 3) if tree[0] == "^" else (level, level + 1)
        text = written(tree[1], left) + tree[0] + written(tree[2], right)
    return f"({text})" if level < needs else text


@given(trees)
def test_it_agrees_with_fractions(tree):
    try:
        expected = value_of(tree)
    except ZeroDivisionError:
        with pytest.raises(calc.ExpressionError, match="division by zero"):
            calc.evaluate(written(tree))
        return
    assert calc.evaluate(written(tree)) == expected
    assert calc.evaluate(calc.to_postfix(written(tree)), postfix=True) == expected
    assert Fraction(calc.show(expected)) == expected


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ("0.1+0.2", "0.3"),
        ("1/3", "1/3"),
        ("2/3 --digits 3", "0.667"),
        ("-7/2 --integer", "-3"),
        ("-7%2 --integer", "-1"),
        ("2^-1 --integer", "0"),
        ("-2^2", "-4"),
        ("--2", "2"),
        ("-(3+4)", "-7"),
        ("2^3^2", "512"),
        ("5^1+1", "6"),
        ("２×３÷４−1", "0.5"),
        ("2**3", "8"),
        ("6/2(1+2)", "9"),
        ("[1+1](2)3=", "12"),
        ("1.5e3", "1500"),
        ("(-27/8)^(2/3)", "2.25"),
        ("(10^900)^(1/3)/10^300", "1"),
        ("2^0.5", "≈ 1.4142135623730950488"),
        ("-(2^0.5)^2", "≈ -2"),
        ("(-2)^(1/3) --digits 2", "≈ -1.26"),
        ("(-1)^(10^5000+1)", "-1"),
        ("--from-postfix 3 -5 - neg", "-8"),
        ("--to-postfix 2^-x", "2 x neg ^"),
    ],
)
def test_answers(arguments, answer, clew):
    assert clew("calc", *arguments.split()) == (0, answer + "\n", "")


@pytest.mark.parametrize(
    ("expression", "postfix", "column", "cause"),
    [
        ("1/(2-2)", False, 2, "division by zero"),
        ("0^-1", False, 2, "division by zero"),
        ("(1+2", False, 1, "never closed"),
        ("1+2)", False, 4, "matches no"),
        ("(1]", False, 3, "matches no"),
        ("1+", False, 3, "missing at the end"),
        ("1+*2", False, 3, "missing before"),
        ("1 2", False, 3, "operator is missing"),
        ("1,5", False, 2, "ambiguous"),
        ("1.2.3", False, 4, "point"),
        ("2x", False, 2, "no value"),
        ("9^9^9", False, 2, "1,000,000 digits"),
        ("2^(10^7+0.5)", False, 2, "1,000,000 digits"),
        ("1e9999999", False, 1, "1,000,000 digits"),
        ("(-4)^0.5", False, 5, "no real root"),
        ("1 +", True, 3, "missing"),
        ("1 2 3 +", True, 3, "left over"),
    ],
)
def test_errors_point_at_their_place(expression, postfix, column, cause):
    with pytest.raises(calc.ExpressionError, match=cause) as caught:
        calc.evaluate(expression, postfix=postfix)
    assert caught.value.column == column
    assert caught.value.caret == f"{expression}\n{'^':>{column}}"


@pytest.mark.slow
def test_large_input():
    assert calc.evaluate("(" * 100_000 + "1" + ")" * 100_000) == 1
    assert calc.evaluate("+".join("1" * 200_000)) == 200_000
    assert calc.show(calc.evaluate("10^5000")) == "1" + "0" * 5000
    digits = "123456789" * 3001
    assert calc.show(calc.evaluate(f"-{digits}.5")) == f"-{digits}.5"
    assert calc.evaluate(digits) % 10**18 == 123456789123456789


@given(st.text("0129.+-*/%^()e, neg", max_size=9), st.booleans(), st.booleans())
def test_any_text_gives_a_value_or_an_input_error(text, postfix, integer):
    try:
        value = calc.evaluate(text, postfix=postfix, integer=integer)
    except InputError:
        return
    if not isinstance(value, Decimal):  # an exact value is shown in a form that reads back
        assert calc.evaluate(calc.show(value)) == value


def test_each_line_of_input_is_an_expression(clew):
    ran = clew("calc", stdin="1+1\r\n\r\n1/0\r\n2*3")
    assert ran[:2] == (2, "2\nerror\n6\n")
    assert ran.err == "error: line 3, column 2: division by zero\n1/0\n ^\n"
    assert json.loads(clew("calc", "2^.5", "--json").out)["exact"] is False


def test_it_never_imports_numba():
    assert "numba" not in imported_by("calc", "1+1")
