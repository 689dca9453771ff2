"""An expression's tokens, and errors that point at one."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from clew import text
from clew.errors import InputError

MAX_LENGTH = 20_000_000
NEG = "neg"
_SHOWN = 36  # characters on each side of an error
# One character for one, so that positions stay true.
_PLAIN = str.maketrans(
    {
        **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},
        **dict.fromkeys("×·⋅∗", "*"),
        **dict.fromkeys("÷∕", "/"),
        **dict.fromkeys("−–—", "-"),
        **dict.fromkeys("\u200b\ufeff", " "),
    }
)
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_REST = (
    r"|(?P<name>[^\W\d_²³¹]\w*)|(?P<operator>\*\*|[-+*/%^])|(?P<open>[(\[{])|(?P<close>[)\]}])|\S"
)
_INFIX = re.compile(f"(?P<number>{_NUMBER}){_REST}")
_POSTFIX = re.compile(rf"(?P<number>(?:(?<!\S)-)?{_NUMBER}){_REST}")


class Token(NamedTuple):
    kind: str  # number, name, operator, open or close
    text: str
    at: int


class ExpressionError(InputError):
    """`column` counts from 1, and `caret` is the expression with a mark under that place."""

    caret = ""


def fault(expression: str, at: int, cause: str, hint: str | None = None) -> ExpressionError:
    before = "…" * (at > _SHOWN) + expression[max(0, at - _SHOWN) : at]
    after = expression[at : at + _SHOWN] + "…" * (len(expression) > at + _SHOWN)
    width = sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in before)
    shown = "".join(each if each.isprintable() else " " for each in before + after)
    error = ExpressionError(cause, column=at + 1, hint=hint)
    error.caret = f"{shown}\n{' ' * width}^"
    return error


def tokens(expression: str, *, postfix: bool = False) -> Iterator[Token]:
    if not isinstance(expression, str):
        raise InputError(f"an expression must be a string, not {type(expression).__name__}")
    if len(expression) > MAX_LENGTH:
        raise InputError(f"the expression is past the limit of {MAX_LENGTH:,} characters")
    plain = expression.translate(_PLAIN).rstrip().removesuffix("=")
    for match in (_POSTFIX if postfix else _INFIX).finditer(plain):
        word, at = match[0], match.start()
        if word == ",":
            hint = "write a decimal point as . and leave thousands unseparated"
            raise fault(expression, at, "a comma is ambiguous", hint)
        if match.lastgroup is None:
            raise fault(expression, at, f"{text.excerpt(word)} has no meaning here")
        if match.lastgroup == "number" and plain.startswith(".", match.end()):
            raise fault(expression, match.end(), "this number has a point too many")
        yield Token(
            "operator" if word == NEG else match.lastgroup, "^" if word == "**" else word, at
        )
