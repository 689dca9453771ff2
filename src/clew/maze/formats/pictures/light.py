"""What is ink in a picture, and what is a green or a red mark, judged against the paper near by."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clew.draw.images import darker
from clew.jit import Array
from clew.maze.formats.pixels import dilate, erode, label, run_lengths

if TYPE_CHECKING:
    from PIL.Image import Image

VIVID = 70  # a pixel whose channels differ by more has a colour
TINT = 15  # the same, for ink that only leans to a colour
YELLOWEST_RED = 0.36  # of the way from red to yellow; beyond it are orange and gold
FAINT_INK = 0.88  # of the way from the darkest grey to the lightest, for a pale wall
RIM = 2  # pixels of blur beside a wall
STRONG_INK = 0.4  # the same, where there are grid lines to be passed over
PALE = 110  # a lighter grey, beside a mark, is the mark's blurred rim
PAPER_REACH = 12  # the paper is judged within the shorter side over this
DEEPEST_SHADOW = 0.38  # of the lightest paper; anything darker is ink, however wide
FLAT = 8  # the most that the greys of a flat ground differ by
FEWEST_TILES = 4
FEWEST_SHADES = 17  # a picture with fewer was drawn, and has no shadow


class Inks(NamedTuple):
    dark: Array
    green: Array
    red: Array
    blue: Array


def _without_surround(image: "Image") -> "Image":
    """A screenshot with the window's flat, dark ground round it made into paper."""
    from PIL import Image

    grey = np.asarray(image.convert("L")).astype(np.int16)
    ground = grey[0, 0]
    is_other = np.abs(grey - ground) > FLAT
    is_framed = not (is_other[[0, -1]].any() or is_other[:, [0, -1]].any())
    if not is_framed or not darker(grey)[0, 0] or ground - grey.min() <= 2 * FLAT:
        return image
    rows, cols = (np.flatnonzero(is_other.any(axis)).tolist() for axis in (1, 0))
    box = (cols[0], rows[0], cols[-1] + 1, rows[-1] + 1)
    page = Image.new("RGB", image.size, (int(grey.max()),) * 3)
    page.paste(image.crop(box), box)
    return page


def _evenly_lit(image: "Image") -> Array:
    """The picture as if on white paper in an even light, as rows of red, green and blue."""
    colours = np.asarray(image)
    if image.getcolors(2) or (image.getcolors(FEWEST_SHADES) and not _has_wide_grey(colours)):
        return colours
    radius = max(1, min(image.size) // PAPER_REACH)
    lit = np.empty_like(colours)
    for channel in range(3):
        levels = colours[:, :, channel]
        paper = erode(dilate(levels, radius), radius)  # which fills in all that is narrow and dark
        paper = np.maximum(paper, max(1, round(DEEPEST_SHADOW * float(colours.max()))))
        lit[:, :, channel] = np.minimum(levels.astype(np.uint16) * 255 // paper, 255)
    return lit


def _has_wide_grey(colours: Array) -> bool:
    """Whether a picture of few colours has a flat shadow: a grey that lies between its black
    lines."""
    grey = colours.max(axis=2)
    is_grey = (grey > DEEPEST_SHADOW * grey.max()) & (grey < 0.8 * grey.max())
    return bool(
        is_grey.mean() > 0.05 and is_grey.sum() > (grey <= DEEPEST_SHADOW * grey.max()).sum() > 0
    )


def _is_gridded(dark: Array) -> bool:
    """Whether the floor, but for a margin or two, is cut into closed squares, as by lines between
    tiles."""
    floors = label(~dark, diagonal=False)
    heights, widths = floors.sides[1:].T
    areas = floors.areas[1:]
    is_square = (np.abs(heights - widths) <= 2) & (areas > 0.8 * heights * widths) & (heights > 3)
    if is_square.sum() < FEWEST_TILES:
        return False
    tile = np.median(areas[is_square])
    others = np.count_nonzero(~is_square & (areas > tile / 2))
    is_a_fair_part = areas[is_square].sum() > 0.05 * dark.size
    return bool(others <= is_square.sum() / 4 and is_a_fair_part)


def _without_grid_lines(grey: Array, dark: Array, coloured: Array) -> Array:
    """Grid lines are told from walls by being paler, or else by being thinner."""
    strong = darker(grey, STRONG_INK) & ~coloured
    if strong.any() and not _is_gridded(strong):
        return strong
    lengths = run_lengths(dark)
    radius = (int(np.percentile(lengths, 10)) + 1) // 2
    return dilate(erode(dark, radius), radius)


def _lead(colours: Array, channel: int) -> Array:
    """How far one channel of each pixel is above the other two."""
    one, other = (colours[:, :, at] for at in range(3) if at != channel)
    lead: Array = colours[:, :, channel].astype(np.int16) - np.maximum(one, other)
    return lead


def _pale_ink(grey: Array, inked: Array) -> Array:
    """What is drawn in one pale grey. Blur and JPEG's ripples have many."""
    is_pale = darker(grey, FAINT_INK) & ~dilate(inked, RIM)
    tones = np.bincount(grey[is_pale], minlength=1)
    pale: Array = (grey == tones.argmax()) & (tones.max() > tones.sum() / 2)
    return pale


def _walls_in_other_inks(other: Array, dark: Array) -> Array:
    """The coloured or pale strokes that are as thick as the dark walls, and join them.

    A mark is thicker, a grid line is thinner, and a way that has been drawn in joins no wall.
    """
    walls, floors = run_lengths(np.pad(dark, 1)), run_lengths(~dark)
    apart = other & ~dilate(dark, RIM)
    if not len(floors) or not apart.any() or np.median(floors) < 3 * np.median(walls):
        return np.zeros_like(dark)
    thickness = int(np.median(walls))
    components = label(apart)
    is_wall = components.lengths >= 3 * thickness
    is_wall &= np.isin(np.arange(len(is_wall)), components.labels[dilate(dark, RIM + 1)])
    is_wall[components.labels[erode(np.pad(apart, 1), thickness)[1:-1, 1:-1]]] = False
    is_wall[0] = False
    for number in np.flatnonzero(is_wall).tolist():
        across = np.median(run_lengths(np.pad(components.mask(number), 1)))
        is_long = components.sides[number].max() >= max(3 * across, np.median(floors) / 3)
        is_wall[number] = is_long and 0.7 * thickness <= across <= 1.5 * thickness + 1
    strokes: Array = dilate(is_wall[components.labels], RIM + 1) & other
    if not strokes.any() or _is_gridded(dark | strokes):
        return np.zeros_like(dark)
    rest = label(other & ~strokes)
    is_post = rest.lengths <= 2 * thickness
    strokes |= is_post[rest.labels] & other & dilate(dark | strokes, thickness)
    return strokes


def inks_of(image: "Image") -> Inks:
    from PIL import Image

    lit = _evenly_lit(_without_surround(image))
    grey = np.asarray(Image.fromarray(lit).convert("L"))
    dark = darker(grey)
    red, green, blue = lit.transpose(2, 0, 1)
    brightest = np.maximum(np.maximum(red, green), blue)
    coloured = brightest - np.minimum(np.minimum(red, green), blue) > VIVID
    leads = [_lead(lit, channel) for channel in range(3)]
    reds, greens, blues = (coloured & (lead > VIVID // 2) for lead in leads)
    reds &= green.astype(np.int16) - blue < YELLOWEST_RED * (red.astype(np.int16) - blue)
    # JPEG blurs colours, so that a thin wall may have only a tint of its own.
    most = 0.75 * np.count_nonzero(dark)
    are_walls = [np.count_nonzero(dark & (lead > TINT)) >= most for lead in leads]
    if any(are_walls) or np.count_nonzero(dark & coloured) >= most:  # the walls have a colour
        reds, greens = (
            pixels & (pixels.sum() < dark.sum() / 4 and not is_wall)
            for pixels, is_wall in zip((reds, greens), are_walls, strict=False)
        )
        coloured = greens | reds
    if coloured.any():
        # A mark's blurred rim is pale and colourless, but a wall beside it is truly dark.
        dark &= ~coloured & ~(dilate(coloured, 2) & (grey > PALE))
    if _is_gridded(dark):
        dark = _without_grid_lines(grey, dark, coloured)
    strokes = _walls_in_other_inks((coloured | _pale_ink(grey, dark | coloured)) & ~dark, dark)
    return Inks(dark | strokes, *(pixels & coloured & ~strokes for pixels in (greens, reds, blues)))
