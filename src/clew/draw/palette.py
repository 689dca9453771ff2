"""The colours that every picture shares. Dark ones for lines and text, tints for shading."""

from clew.errors import InputError

PAPER = "#ffffff"
BLACK = "#000000"
GREY = "#8c8c8c"
INK = "#1c1f26"
MUTED = "#6b7280"
SHADE = "#dfe3ea"
ACCENT = "#1d5fbf"
ACCENT_TINT = "#d8e7fb"
ALERT = "#c2331f"
ALERT_TINT = "#fbdcd5"
GOOD = "#17794a"
NOTICE_TINT = "#fdf0c2"


def _lightness(colour: str) -> int:
    """From 0 for black to 255 for white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return round(0.3 * red + 0.59 * green + 0.11 * blue)


def ink_on(paper: str) -> str:
    """The colour for text on a ground of `#rrggbb`: white if that is dark."""
    return PAPER if _lightness(paper) < 110 else INK


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another in it."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (theirs - own)) for own, theirs in pairs).hex()


def is_grey(colour: str) -> bool:
    return colour[1:3] == colour[3:5] == colour[5:7]


def in_black_ink(colour: str) -> str:
    """Black for each dark colour here, as fine work in grey prints badly; or else its grey."""
    if colour in (INK, MUTED, ACCENT, ALERT, GOOD):
        return BLACK
    return "#" + 3 * f"{_lightness(colour):02x}"


def named(colour: str) -> str:
    """A CSS colour as `#rrggbb`."""
    from PIL import ImageColor

    try:
        levels = [min(255, level) for level in ImageColor.getrgb(colour)]
    except ValueError:
        raise InputError(f"{colour!r} is not a colour", hint="try navy or #1d5fbf") from None
    return "#{:02x}{:02x}{:02x}".format(*levels)
