"""The library's messages in the page's terms: its controls, and rows that count from 1."""

from clew.messages import Option, Wording, worded

# For each job, the label of the control that sets each option. The page can set no other.
CONTROLS = {
    "crossword.make": {
        "columns": "Columns",
        "size": "Size",
        "style": "Style",
        "words": "Word list",
        "also": "Also, as many as fit",
        "any_order": "In any order, across or down",
        "crossword.layout": "From my words",
        "themed": "A theme of Clew's",
        "topic": "Topic",
        "level": "Level",
        "solution_word": "Solution word",
    },
    "crossword.layout": {"columns": "Columns"},
    "crossword.opened": {"crossword.layout": "From my words", "wordsearch.read": "Word search"},
    "book.make": {"size": "Size", "style": "Style", "topic": "Topic"},
    "book.build": {"size": "Size", "style": "Style", "topic": "Topic"},
    "wordsearch.made": {"size": "Size", "columns": "Columns"},
    "maze.steps": {"method": "Method"},
    "watch.drawn_fractal": {"draw": "Letters that draw"},
}


def in_pages_terms(message: str, job: str = "") -> str:
    def control(option: Option) -> str | None:
        if (label := CONTROLS.get(job, {}).get(option.name)) is None:
            return None
        if option.value is None or option.value is True:
            return f"“{label}”"
        return f"“{option.value}” under {label}"

    return worded(message, Wording(control, first_index=1))


def sentence(message: str, job: str = "") -> str:
    """A message about a job, with a capital letter and a full stop."""
    first, *further = in_pages_terms(message, job).split("\n")
    if not first.endswith((".", "?", ":")):
        first += "."
    return "\n".join([first[:1].upper() + first[1:], *map(str.strip, further)])
