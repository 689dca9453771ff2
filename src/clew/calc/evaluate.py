"""Postfix to a value with a value stack."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from clew.calc.arithmetic import Arithmetic
from clew.calc.convert import shunt
from clew.calc.functions import Functions
from clew.calc.numerals import MAX_PLACES, Number, show
from clew.calc.tokens import CONSTANTS, NEG, OF_ONE, OF_TWO, Token, fault, tokens
from clew.errors import whole_number
from clew.records import Record, record
from clew.text import excerpt


class Step(NamedTuple):
    """The stack (its top last) and the postfix so far, just after a token."""

    stage: Literal["convert", "evaluate"]
    token: str
    stack: tuple[str, ...]
    output: tuple[str, ...]

    def to_dict(self) -> Record:
        return record(**self._asdict())


def _negated(value: Number) -> Number:
    if isinstance(value, Decimal):
        return value.copy_negate()  # a minus sign would round it
    return -value


def _to_the_end(steps: Iterator[str]) -> None:
    """Run some steps that nobody is watching."""
    for _ in steps:
        pass


def _names_known(word: str) -> str | None:
    """A hint, for a name that is too long to be meant as a variable."""
    if len(word) == 1:
        return None
    return f"there are the constants pi and e, and the functions {', '.join(OF_ONE + OF_TWO)}"


def _run(
    expression: str, postfix: Iterable[Token], arithmetic: Arithmetic, stack: list[Number]
) -> Iterator[str]:
    """Leave the value on `stack`. Yields each token once it is dealt with."""
    starts: list[int] = []  # where each value on the stack begins in the expression
    functions = Functions(arithmetic)
    for kind, word, at in postfix:
        takes_one = word == NEG or (kind == "function" and word not in OF_TWO)
        try:
            if kind == "number":
                stack.append(arithmetic.literal(word))
                starts.append(at)
            elif word in CONSTANTS:
                stack.append(functions.constant(word))
                starts.append(at)
            elif kind == "name":
                raise fault(expression, at, f"{excerpt(word)} has no value", _names_known(word))
            elif kind not in ("operator", "function"):
                raise fault(expression, at, "postfix has no brackets")
            elif len(stack) < (1 if takes_one else 2):
                raise fault(
                    expression,
                    at,
                    f"an operand is missing for {word}",
                    "put spaces between numbers",
                )
            elif word == NEG:
                stack[-1] = _negated(stack[-1])
            elif takes_one:
                stack[-1] = functions.of_one(word, stack[-1])
            else:
                right = stack.pop()
                starts.pop()
                apply = functions.of_two if kind == "function" else arithmetic.apply
                stack[-1] = apply(word, stack[-1], right)
        except ArithmeticError as error:
            raise fault(expression, at, _cause_of(error)) from None
        yield word
    if not stack:
        raise fault(expression, 0, "there is no expression")
    if len(stack) > 1:
        raise fault(expression, starts[-1], "this operand is left over")


def _converted(expression: str) -> list[Token]:
    output: list[Token] = []
    _to_the_end(shunt(expression, [], output))
    return output


def to_postfix(expression: str) -> str:
    """An `expression` in postfix, with `neg` for a minus sign. Its operands may be names."""
    return " ".join(token.text for token in _converted(expression))


def why_no_value(expression: str) -> str | None:
    """If an infix expression has variables, so that it can only be converted, that in words."""
    names = [
        token.text
        for token in _converted(expression)
        if token.kind == "name" and token.text not in CONSTANTS
    ]
    if not names:
        return None
    hint = _names_known(names[0])
    return f"It has no value, since {excerpt(names[0])} has none{f'; {hint}' if hint else ''}."


def evaluate(
    expression: str, *, postfix: bool = False, integer: bool = False, digits: int | None = None
) -> Number:
    """The value of an `expression`, which may be in `postfix`.

    It is an exact int or Fraction; or else a Decimal, good to `digits` decimal places. `integer`
    divides as C does.
    """
    if digits is not None:
        whole_number("digits", digits, 0, MAX_PLACES)
    stack: list[Number] = []
    queue = tokens(expression, postfix=True) if postfix else _converted(expression)
    _to_the_end(_run(expression, queue, Arithmetic(integer, digits), stack))
    return stack[0]


def conversion(expression: str) -> Iterator[Step]:
    """The steps from infix to postfix."""
    operators: list[Token] = []
    output: list[Token] = []
    for word in shunt(expression, operators, output):
        waiting, done = (tuple(token.text for token in each) for each in (operators, output))
        yield Step("convert", word, waiting, done)


def steps(expression: str, *, postfix: bool = False, integer: bool = False) -> Iterator[Step]:
    """The stacks at work, lazily. `expression`, `postfix` and `integer` are as for `evaluate`."""
    if not postfix:
        yield from conversion(expression)
    values: list[Number] = []
    shown: list[str] = []
    queue = tokens(expression, postfix=True) if postfix else _converted(expression)
    for word in _run(expression, queue, Arithmetic(integer, None), values):
        shown[len(values) - 1 :] = [show(values[-1])]
        yield Step("evaluate", word, tuple(shown), ())


def _cause_of(error: ArithmeticError) -> str:
    return next((each for each in error.args if isinstance(each, str)), str(error))
