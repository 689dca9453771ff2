"""The colours that every picture shares. Dark ones for lines and text, tints for shading."""

from clew.errors import InputError

PAPER = "#ffffff"
INK = "#1c1f26"
MUTED = "#6b7280"
SHADE = "#dfe3ea"
ACCENT = "#1d5fbf"
ACCENT_TINT = "#d8e7fb"
ALERT = "#c2331f"
ALERT_TINT = "#fbdcd5"
GOOD = "#17794a"
NOTICE_TINT = "#fdf0c2"


def named(colour: str) -> str:
    """A CSS colour as `#rrggbb`."""
    from PIL import ImageColor

    try:
        return "#{:02x}{:02x}{:02x}".format(*(min(255, each) for each in ImageColor.getrgb(colour)))
    except ValueError:
        raise InputError(f"{colour!r} is not a colour", hint="try navy or #1d5fbf") from None
