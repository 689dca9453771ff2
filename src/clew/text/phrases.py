"""The wording that messages share."""


def counted(number: int, noun: str) -> str:
    """`1 word`, `2 words`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str], most: int = 12, last: str = "and") -> str:
    """`a, b and c`, cut short after `most`."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    parts = [", ".join(items[:-1]), *items[-1:]]
    return f" {last} ".join(part for part in parts if part)


def excerpt(value: str, most: int = 30) -> str:
    """A quoted piece of the user's input, short enough for a message."""
    return repr(value if len(value) <= most else value[:most] + "…")
