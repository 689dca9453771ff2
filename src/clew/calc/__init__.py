"""Exact arithmetic on infix and postfix expressions, by two stacks and no recursion."""

from clew.calc.evaluate import Step, evaluate, steps, to_postfix
from clew.calc.numerals import show
from clew.calc.tokens import ExpressionError
from clew.errors import InputError

__all__ = ["ExpressionError", "InputError", "Step", "evaluate", "show", "steps", "to_postfix"]
