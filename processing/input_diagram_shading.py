"""Finds which of the regions that a figure's strokes enclose are tinted."""

import numpy as np

from .input_diagram_ink import Ink, places_of, sample
from .input_diagram_points import Figure
from .input_diagram_shapes import length
from .input_vision import cv2

_TINT = 22  # of 255, in the channel that differs most from the paper outside


def shaded_regions(ink: Ink, figure: Figure) -> tuple[tuple[tuple[float, float], ...], ...]:
    """A few of the picture's places, well inside each tinted region."""
    open_ = np.ones(ink.paper.shape[:2], np.uint8)
    for stroke in figure.strokes:
        cv2.polylines(open_, [np.rint(stroke.path()).astype(np.int32)], False, 0, int(2 * ink.slack + 2))
    count, regions, stats, _ = cv2.connectedComponentsWithStats(open_, connectivity=4)
    depth = cv2.distanceTransform(open_, cv2.DIST_L1, 3)
    outside = places_of(((regions == regions[0, 0]) & (depth < 12))[::3, ::3]) * 3
    shaded = []
    for index in range(1, count):
        x, y, width, height, area = stats[index]
        if index == regions[0, 0] or area < 120 or not len(outside):
            continue
        inside = places_of(regions[y : y + height, x : x + width] == index)[::5] + np.array([x, y])
        inside = inside[sample(depth, inside) >= 0.5 * sample(depth, inside).max()]
        # Compared with the paper nearest to it, so that a photograph's shadow is no tint.
        beside = outside[np.argsort(length(outside - inside.mean(0)))[: len(outside) // 3 + 1]]
        darker = np.median(sample(ink.paper, beside), 0) - np.median(sample(ink.paper, inside), 0)
        if darker.max() > _TINT:
            places = ink.to_picture(inside[np.linspace(0, len(inside) - 1, 7).astype(int)[1:-1]])
            shaded.append(tuple((x, y) for x, y in places.tolist()))
    return tuple(shaded)
