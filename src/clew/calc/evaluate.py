"""Postfix to a value with a value stack."""

from collections import deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from clew.calc.arithmetic import Arithmetic
from clew.calc.convert import shunt
from clew.calc.numerals import MAX_PLACES, Number, show
from clew.calc.tokens import NEG, Token, fault, tokens
from clew.errors import whole_number
from clew.text import excerpt


class Step(NamedTuple):
    """The stack (its top last) and the postfix so far, just after a token."""

    stage: Literal["convert", "evaluate"]
    token: str
    stack: tuple[str, ...]
    output: tuple[str, ...]


def _run(
    expression: str, postfix: Iterable[Token], arithmetic: Arithmetic, stack: list[Number]
) -> Iterator[str]:
    """Leave the value on `stack`. Yields each token once it is dealt with."""
    starts: list[int] = []  # where each value on the stack begins in the expression
    for kind, word, at in postfix:
        try:
            if kind == "number":
                stack.append(arithmetic.literal(word))
                starts.append(at)
            elif kind != "operator":
                cause = (
                    f"{excerpt(word)} has no value" if kind == "name" else "postfix has no brackets"
                )
                raise fault(expression, at, cause)
            elif len(stack) < (1 if word == NEG else 2):
                raise fault(
                    expression,
                    at,
                    f"an operand is missing for {word}",
                    "put spaces between numbers",
                )
            elif word == NEG:
                stack[-1] = (
                    stack[-1].copy_negate() if isinstance(stack[-1], Decimal) else -stack[-1]
                )
            else:
                right, _ = stack.pop(), starts.pop()
                stack[-1] = arithmetic.apply(word, stack[-1], right)
        except ArithmeticError as error:
            raise fault(expression, at, str(error)) from None
        yield word
    if len(stack) != 1:
        cause = "this operand is left over" if stack else "there is no expression"
        raise fault(expression, starts[-1] if stack else 0, cause)


def _converted(expression: str) -> list[Token]:
    output: list[Token] = []
    deque(shunt(expression, [], output), 0)
    return output


def to_postfix(expression: str) -> str:
    """Spaced postfix, with `neg` for a minus sign. Names such as `a` may stand for operands."""
    return " ".join(token.text for token in _converted(expression))


def evaluate(
    expression: str, *, postfix: bool = False, integer: bool = False, digits: int | None = None
) -> Number:
    """An int or Fraction, exactly; or a Decimal if a power has no exact value.

    `integer` divides as C does. `digits` is how many decimal places an approximation must give.
    """
    if digits is not None:
        whole_number("digits", digits, 0, MAX_PLACES)
    stack: list[Number] = []
    queue = tokens(expression, postfix=True) if postfix else _converted(expression)
    deque(_run(expression, queue, Arithmetic(integer, digits), stack), 0)
    return stack[0]


def conversion(expression: str) -> Iterator[Step]:
    operators: list[Token] = []
    output: list[Token] = []
    for word in shunt(expression, operators, output):
        waiting, done = (tuple(token.text for token in each) for each in (operators, output))
        yield Step("convert", word, waiting, done)


def steps(expression: str, *, postfix: bool = False, integer: bool = False) -> Iterator[Step]:
    """Both stacks at work, lazily: the conversion (unless it is `postfix`), then the evaluation."""
    if not postfix:
        yield from conversion(expression)
    values: list[Number] = []
    shown: list[str] = []
    queue = tokens(expression, postfix=True) if postfix else _converted(expression)
    for word in _run(expression, queue, Arithmetic(integer, None), values):
        shown[len(values) - 1 :] = [show(values[-1])]
        yield Step("evaluate", word, tuple(shown), ())
