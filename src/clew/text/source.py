"""A user's text, tidied, with the name that its errors and notes go under."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from clew.errors import InputError, warn
from clew.messages import Message, Option
from clew.text.spreadsheets import Sheet

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# What comes along when text is pasted: a terminal's colour codes, and Markdown's fences.
_WRAPPING = re.compile(r"\x1b\[[0-9;]*m|^```\w* *$", re.MULTILINE)
_LOOKALIKES = {
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},  # full-width ASCII
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u2060\ufeff\xad", ""),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
}
_LOOKALIKE = re.compile(f"[{re.escape(''.join(_LOOKALIKES))}]")


@dataclass(frozen=True)
class Text:
    """Decoded text, and the name to blame in an error. A spreadsheet's cells are parted by tabs."""

    content: str
    name: str | None = None
    sheet: Sheet | None = None  # if it is one
    _held: list[list[str]] = field(default_factory=list, compare=False, repr=False)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, look-alike characters made plain."""
        return enumerate(plain(self.content).split("\n"), 1)

    def error(
        self,
        cause: str,
        line: int | None = None,
        column: int | None = None,
        *,
        hint: str | None = None,
    ) -> InputError:
        """An error that names this text, for the caller to raise."""
        return InputError(cause, file=self.name, line=line, column=column, hint=hint)

    def warn(self, message: str) -> None:
        if self._held:
            self._held[-1].append(message)
        else:
            warn(Message(self.name or "", message, separator=": "))

    @contextmanager
    def notes_held(self) -> Iterator[None]:
        """Give the notes of an attempt at reading only if it succeeds."""
        self._held.append([])
        try:
            yield
        finally:
            notes = self._held.pop()
        for note in notes:
            self.warn(note)


def of(content: str, name: str | None = None) -> Text:
    """Text from a string, tidied as a file's would be."""
    content = content.removeprefix("\ufeff").rstrip("\x1a")  # DOS editors end with Ctrl-Z
    if "\r" in content:
        content = re.sub(r"\r+\n|\r", "\n", content)
    if "\x1b" in content or "```" in content:
        content = _WRAPPING.sub("", content)
    if control := _CONTROL.search(content):
        raise binary(name, content.count("\n", 0, control.start()) + 1)
    return Text(unicodedata.normalize("NFC", content), name)


def encoding_remedy(advice: str, encoding: str | None = None) -> Message:
    named = Message(advice, Option("encoding", encoding))
    return Message(named, "save it as UTF-8", separator=", or ")


def binary(name: str | None, line: int) -> InputError:
    hint = Message(
        "if it is UTF-16 with no byte-order mark, ", encoding_remedy("use ", "utf-16-le")
    )
    return InputError("this is binary data, not text", file=name, line=line, hint=hint)


def plain(content: str) -> str:
    """Full-width ASCII as ASCII, unusual spaces as spaces, invisible characters dropped."""
    if content.isascii():
        return content
    return _LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], content)
