"""What every search shares."""

from clew.search.outcome import Action, Status

__all__ = ["Action", "Status"]
