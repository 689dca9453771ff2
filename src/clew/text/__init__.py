"""Users' text: decoding it, tidying it, and quoting it back."""

from clew.text.decoding import chunks, decode, decode_list, read
from clew.text.phrases import counted, excerpt, listed
from clew.text.source import Text, of, plain

__all__ = [
    "Text",
    "chunks",
    "counted",
    "decode",
    "decode_list",
    "excerpt",
    "listed",
    "of",
    "plain",
    "read",
]
