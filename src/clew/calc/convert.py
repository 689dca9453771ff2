"""Infix to postfix with an operator stack (Dijkstra's shunting yard)."""

from collections.abc import Iterator

from clew.calc.tokens import NEG, Token, fault, tokens

# A sign binds more tightly than a product and less than a power, so -2^2 is -4.
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, NEG: 3, "^": 4}
CLOSING = {"(": ")", "[": "]", "{": "}"}


def _checked(expression: str) -> Iterator[Token]:
    """Operands and operators in turn, with signs named and implied products written out."""
    wants_operand, last = True, ""
    for token in tokens(expression):
        kind, word, at = token
        starts_operand = kind in ("number", "name", "open") or word == NEG
        if wants_operand and word in ("+", "-"):
            if word == "-":
                yield Token("operator", NEG, at)
            continue
        if wants_operand and not starts_operand:
            raise fault(expression, at, f"an operand is missing before {word}")
        if starts_operand and not wants_operand:
            if kind != "open" and last != "close" and (last, kind) != ("number", "name"):
                raise fault(expression, at, "an operator is missing before this operand")
            yield Token("operator", "*", at)
        yield token
        wants_operand, last = kind in ("operator", "open"), kind
    if wants_operand:
        cause = (
            "an operand is missing at the end" if expression.strip() else "there is no expression"
        )
        raise fault(expression, len(expression.rstrip()), cause)


def _goes_first(waiting: Token, arriving: str) -> bool:
    """Equals go left to right, but for ^. A sign has nothing on its left to wait for."""
    if waiting.kind == "open" or arriving in (NEG, "^"):
        return False
    return PRECEDENCE[waiting.text] >= PRECEDENCE[arriving]


def shunt(expression: str, stack: list[Token], output: list[Token]) -> Iterator[str]:
    """Fill `output` with the postfix. Yields each token once it is dealt with, and then `end`."""
    for token in _checked(expression):
        if token.kind == "operator":
            while stack and _goes_first(stack[-1], token.text):
                output.append(stack.pop())
            stack.append(token)
        elif token.kind == "open":
            stack.append(token)
        elif token.kind == "close":
            while stack and stack[-1].kind != "open":
                output.append(stack.pop())
            if not stack or CLOSING[stack.pop().text] != token.text:
                raise fault(expression, token.at, f"this {token.text} matches no opening bracket")
        else:
            output.append(token)
        yield token.text
    while stack:
        if stack[-1].kind == "open":
            raise fault(expression, stack[-1].at, f"this {stack[-1].text} is never closed")
        output.append(stack.pop())
    yield "end"
