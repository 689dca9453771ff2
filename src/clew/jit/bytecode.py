"""What a function's code holds, with that of its comprehensions and inner functions."""

from collections.abc import Iterator
from types import CodeType


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and all that is nested in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_used(code: CodeType) -> list[str]:
    """The global and attribute names in some code, however deeply nested."""
    return sorted({name for nested in codes_in(code) for name in nested.co_names})
