"""The library's messages, in the page's terms: its controls, and rows that count from 1."""

import re

_CONTROLS = {
    r"name the right encoding with --encoding": "save it as UTF-8",
    r"use --encoding": "save it as UTF-8",
    r"--columns ([^\s;]*[^\s;,])": r"“\1” under Columns",
    r"use --sheet [^\n]*": "save that sheet by itself, as CSV",
    r"as in --draw (\w+)": r"as \1",
    r"give a list in its alphabet with --words": "load a word list in its alphabet",
    r"(?:give )?a larger --size": "choose a larger size",
    r"a larger grid: --size (\d+)": r"a larger grid, such as \1",
    r"fewer crossings: --style british": "a British grid",
    r"a larger list: --words FILE": "a larger word list",
    r"your words alone: clew crossword layout": "your words alone",
    r"use --method \w+": "choose another method",
}
# Advice that is left names an option which the page has not.
_NO_CONTROL = re.compile(r"(?:, or use|;|\n)(?:(?!, or use)[^;\n])*(?<= )--[a-z][^;\n]*")
_PLACES = re.compile(r"\b(rows?|columns?) (\d+)(?:-(\d+))?")


def sentence(message: str) -> str:
    """A message with a capital letter and a full stop, that names no option of the command."""
    message, *shown = message.split("\n    ")  # the lines of a file that is in doubt
    for option, control in _CONTROLS.items():
        message = re.sub(option, control, message)
    first, *ways = _NO_CONTROL.sub("", message).split("\n  ")
    message = f"{first} {', or '.join(ways)}".strip()
    if not message.endswith((".", "?")):
        message += "."
    return "\n".join([message[:1].upper() + message[1:], *shown])


def counted_from_one(reason: str) -> str:
    """A filler's reason, whose rows and columns count from 0."""

    def shifted(found: re.Match[str]) -> str:
        numbers = [str(int(number) + 1) for number in found.groups()[1:] if number]
        return f"{found[1]} {'-'.join(numbers)}"

    return _PLACES.sub(shifted, reason)
