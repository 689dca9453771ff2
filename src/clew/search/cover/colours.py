"""What an option may hold besides a plain item."""

from collections.abc import Hashable
from dataclasses import dataclass


@dataclass(frozen=True)
class Coloured:
    """An optional `item`, which any number of options may share if they give it one `colour`."""

    item: Hashable
    colour: Hashable
