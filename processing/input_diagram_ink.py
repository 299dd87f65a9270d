"""Separates a picture's ink from its paper, shadows and fills, at a size that suits the rest of the reader."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image

from .input_vision import cv2

_LARGEST_SIDE = 1400
_SMALLEST_SIZE, _LARGEST_SIZE = 420, 700  # the side of a square with the figure's area
_MARGIN = 16
_FAINTEST = 0.16
# Colour only splits touching shapes: the strokes' own colour, black on a coloured figure, and any other.
OWN, BLACK, COLOURED = 1, 2, 3


@dataclass(frozen=True)
class Ink:
    strength: np.ndarray  # (height, width), from 0 to 1
    layers: np.ndarray  # (height, width): 0 for paper, or OWN, BLACK or COLOURED
    large: np.ndarray  # the ink of shapes that are too large to be letters
    pen: float  # the width of a stroke
    letter: float  # the height of a capital
    scale: float
    origin: np.ndarray
    paper: np.ndarray  # (height, width, 3): the picture without its ink

    @property
    def slack(self) -> float:
        """How far a stroke may pass from a point that it is meant to hit."""
        return max(0.5 * self.pen + 2, 1.3 * self.scale)

    @property
    def size(self) -> float:
        return float(np.sqrt(self.layers.size))

    def to_picture(self, place: np.ndarray) -> np.ndarray:
        return (place + 0.5 - _MARGIN) / self.scale - 0.5 + self.origin


def square(side: float) -> np.ndarray:
    return np.ones((int(side), int(side)), np.uint8)


def grown(mask: np.ndarray, by: int = 1) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), square(2 * by + 1)).view(bool)


def places_of(mask: np.ndarray) -> np.ndarray:
    """(pixels, 2) as x, y."""
    at = mask.astype(bool, copy=False).ravel().nonzero()[0]
    places = np.empty((len(at), 2))
    places[:, 1], places[:, 0] = np.divmod(at, mask.shape[1])
    return places


def shapes_of(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Numbers the connected shapes from 1, and gives a row for each number: left, top, width, height and area.

    OpenCV's own statistics visit every pixel of the paper too, which takes five times as long.
    """
    count, shapes = cv2.connectedComponents(mask.view(np.uint8))
    at = np.flatnonzero(mask.view(bool))
    owners, stats = shapes.ravel()[at], np.zeros((count, 5), int)
    stats[0] = 0, 0, *mask.shape[::-1], mask.size - len(at)
    if len(at):
        stats[1:, 4] = np.bincount(owners)[1:]
        y, x = np.divmod(at[np.argsort(owners, kind="stable")], mask.shape[1])
        starts = np.cumsum(stats[1:, 4]) - stats[1:, 4]
        for axis, values in enumerate((x, y)):
            stats[1:, axis] = np.minimum.reduceat(values, starts)
            stats[1:, axis + 2] = np.maximum.reduceat(values, starts) + 1 - stats[1:, axis]
    return shapes, stats


def sample(image: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The pixels at (..., 2) places. Those beyond the picture read its blank margin."""
    whole = (places + 0.5).astype(int)
    flat = np.ravel_multi_index((whole[..., 1], whole[..., 0]), image.shape[:2], mode="clip")
    return image.reshape(-1, *image.shape[2:])[flat]


@cache
def _thinning_tables() -> list[np.ndarray]:
    """Whether Guo and Hall's two passes keep a pixel, for each pattern of its neighbours, clockwise from north."""
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> bit & 1 for bit in range(8))
    crossings = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    count = np.minimum((nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw))
    spare = (crossings == 1) & (count >= 2) & (count <= 3)
    return [(~(spare & (side == 0))).astype(np.uint8) for side in ((s | sw | ~nw) & w, (n | ne | ~se) & e)]


def skeleton(mask: np.ndarray) -> np.ndarray:
    """The centre lines, one pixel wide."""
    thin = mask.astype(np.uint8)
    bits = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
    for _ in range(12):
        before = cv2.countNonZero(thin)
        for table in _thinning_tables():
            thin &= cv2.LUT(cv2.filter2D(thin, -1, bits, borderType=cv2.BORDER_CONSTANT), table)
        if cv2.countNonZero(thin) == before:
            break
    return thin


def _darkest(channels: np.ndarray) -> np.ndarray:
    return np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2])


def _absorbed(pixels: np.ndarray, paper: np.ndarray) -> np.ndarray:
    """The share of the paper's light that is missing, in each channel."""
    return cv2.divide(cv2.subtract(paper, pixels), cv2.max(paper, (120,) * 4), dtype=cv2.CV_32F)


def _figure_box(pixels: np.ndarray) -> np.ndarray:
    """The box of the largest shapes and of the print near them."""
    smooth = cv2.blur(pixels, (2, 2))
    inked = _darkest(_absorbed(smooth, cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, square(21)))) > _FAINTEST
    stats = cv2.connectedComponentsWithStats(grown(inked, 3).view(np.uint8))[2][1:]
    boxes, density = stats[:, :4], stats[:, 4] / stats[:, 2:4].prod(1)
    if not len(boxes):
        return np.array([0, 0, *pixels.shape[1::-1]])
    starts, stops, breadth = boxes[:, :2], boxes[:, :2] + boxes[:, 2:], boxes[:, 2:].min(1) * (1.05 - density)
    large = breadth >= 0.25 * breadth.max()
    start, stop = starts[large].min(0), stops[large].max(0)
    near = np.maximum(starts - stop, start - stops).max(1) < 0.4 * (stop - start).max()
    prose = (boxes[:, 2] > (stop - start).max()) & (density > 0.6) & (boxes[:, 3] > 12)
    near &= large | ~prose
    return np.concatenate([starts[near].min(0), stops[near].max(0)])


def outlined(image: Image.Image) -> Image.Image:
    """The picture with a line around each patch of colour."""
    pixels = np.array(image.reduce(-(-max(image.size) // _LARGEST_SIDE)))
    patches = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square(7))
    edges = _darkest(cv2.morphologyEx(patches, cv2.MORPH_GRADIENT, square(3))) > 20
    drawn = Image.fromarray(edges).resize(image.size)
    return Image.composite(Image.new("RGB", image.size), image, drawn)


def _framed(image: Image.Image) -> tuple[np.ndarray, float, np.ndarray]:
    """The figure's part of the picture, dark on light and resized, with its scale and where it starts."""
    shrink = -(-max(image.size) // _LARGEST_SIDE)
    pixels = np.asarray(image.reduce(shrink))
    is_dark = np.median(_darkest(pixels[::4, ::4])) < 90
    box = np.minimum(_figure_box(255 - pixels if is_dark else pixels) * shrink, image.size * 2)
    shrink = -(-int((box[2:] - box[:2]).max()) // _LARGEST_SIDE)
    pixels = np.asarray(image.reduce(shrink, tuple(box.tolist())))
    pixels = 255 - pixels if is_dark else pixels
    size = np.sqrt(pixels.shape[0] * pixels.shape[1])
    scale = min(np.clip(size, _SMALLEST_SIZE, _LARGEST_SIZE) / size, max(1, 900 / max(pixels.shape)), 5)
    pixels = cv2.resize(
        pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    )
    paper = np.percentile(pixels[::4, ::4], 90, axis=(0, 1)).tolist()
    pixels = cv2.copyMakeBorder(pixels, *[_MARGIN] * 4, cv2.BORDER_CONSTANT, value=paper)
    return pixels, float(scale / shrink), box[:2] + (shrink - 1) / 2


def _layers(
    absorbed: np.ndarray, shapes: np.ndarray, strokes: np.ndarray, large: np.ndarray, scale: float
) -> np.ndarray:
    mask = shapes > 0
    window = 2 * round(scale) + 1  # wide enough to blend the fringes that screens give letters
    tint = cv2.blur(cv2.copyTo(absorbed, mask.astype(np.uint8)), (window, window))[mask]
    own = np.median(tint[strokes[mask]] / (_darkest(tint[strokes[mask]])[:, None] + 1e-6), axis=0)

    def layer_of(tints: np.ndarray) -> np.ndarray:
        tints = tints / (_darkest(tints)[:, None] + 1e-6)
        from_own, from_black = _darkest(np.abs(tints - own)), _darkest(1 - tints)
        black = (from_black < from_own) & (from_black < 0.35) & (own.min() < 0.65)
        coloured = (from_own > 0.42) & ((from_black > 0.42) | (own.min() < 0.65))
        return np.where(black, BLACK, np.where(coloured, COLOURED, OWN))

    layers = np.zeros(mask.shape, np.uint8)
    layers[mask] = each = layer_of(tint)
    if (each == OWN).all():
        return layers
    votes = [
        cv2.boxFilter((layers == k).view(np.uint8), cv2.CV_16U, (window + 2,) * 2, normalize=False) for k in (1, 2, 3)
    ]
    voted = np.argmax([vote[mask] for vote in votes], axis=0) + 1
    # A small shape has one colour, unless it is black print that touches a coloured mark.
    shape = shapes[mask]
    whole = layer_of(np.stack([np.bincount(shape, tint[:, channel]) for channel in range(3)], 1))
    mixed = np.minimum(np.bincount(shape, voted == BLACK), np.bincount(shape, voted == COLOURED)) > 0.2 * np.bincount(
        shape
    )
    layers[mask] = np.where(large[mask] | mixed[shape], voted, whole[shape])
    return layers


def _letter_height(shapes: np.ndarray, stats: np.ndarray) -> float:
    figure = np.sqrt(shapes.size)
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    letters = (height >= 8) & (height < 0.25 * figure) & (width < 1.6 * height) & (width > 0.35 * height)
    letters &= (area > 0.17 * width * height) & (area < 0.72 * width * height)
    for index in np.flatnonzero(letters)[:200]:  # a slanting dash has a letter's box
        x, y = stats[index, :2]
        places = places_of(shapes[y : y + height[index], x : x + width[index]] == index)
        places -= places.mean(0)
        spread = np.linalg.eigvalsh(places.T @ places)
        letters[index] = spread[0] > 0.1 * spread[1]
    if not letters.any():
        return float(np.clip(0.07 * figure, 14, 36))
    heights = np.sort(height[letters])
    weight = np.cumsum(area[letters][np.argsort(height[letters])])
    return float(max(heights[np.searchsorted(weight, 0.55 * weight[-1])], 0.018 * figure))


def _paper(pixels: np.ndarray) -> np.ndarray:
    """The picture without its ink. A light fill is paper too, even where it narrows into a corner."""
    paper = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square(31))
    fill = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square(9))
    tint = _darkest(_absorbed(fill, paper))
    tinted = (tint > 0.1) & (tint < 0.55)
    if not tinted.any():
        return paper
    _, patches = cv2.connectedComponents(tinted.view(np.uint8))
    # Two grey strokes that run together are as wide, but not flat.
    flat = _darkest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, square(5))[tinted]) < 14
    flat &= _darkest(cv2.subtract(fill, pixels)[tinted]) < 14  # and the heart of a thick stroke is flat, but darker
    filled = np.bincount(patches[tinted], flat) > np.maximum(0.12 * np.bincount(patches[tinted]), 8)
    beside_a_fill = _darkest(cv2.subtract(cv2.erode(paper, square(91)), fill)[tinted]) < 12
    tinted[tinted] = filled[patches[tinted]] | beside_a_fill
    return cv2.copyTo(fill, grown(tinted).view(np.uint8), paper)


def find_ink(image: Image.Image) -> Ink | None:
    """None if the picture is blank, or too dark and busy to be a drawing."""
    pixels, scale, origin = _framed(image)
    pixels = cv2.GaussianBlur(pixels, (3, 3), 0.6)
    paper = _paper(pixels)
    absorbed = _absorbed(pixels, paper)
    strength = _darkest(absorbed)
    mask = strength > np.maximum(_FAINTEST, 0.45 * cv2.dilate(strength, square(5)))
    if not 0 < mask.mean() < 0.35:
        return None
    shapes, stats = shapes_of(mask)
    reach = np.hypot(stats[:, 2], stats[:, 3])
    reach[0] = 0
    strokes = shapes == reach.argmax()
    letter = _letter_height(shapes, stats)
    large = mask.copy()
    large[mask] = (reach > min(3.2 * letter, 0.9 * reach.max()))[shapes[mask]]
    edge = sum(cv2.arcLength(c, True) for c in cv2.findContours(strokes.astype(np.uint8), 1, cv2.CHAIN_APPROX_NONE)[0])
    pen = float(np.clip(2.1 * strokes.sum() / max(edge, 1), 1.5, 12))
    return Ink(strength, _layers(absorbed, shapes, strokes, large, scale), large, pen, letter, scale, origin, paper)
