"""Finds the regions that a figure's strokes enclose, which of them are tinted, and which strokes are dashed."""

from itertools import pairwise

import numpy as np

from .diagrams import Region, Segment
from .input_diagram_ink import Ink, places_of, sample
from .input_diagram_points import Figure
from .input_diagram_shapes import length
from .input_vision import cv2

_TINT = 22  # of 255, in the channel that differs most from the paper outside
_GRID = 56


def find_regions(ink: Ink, figure: Figure) -> tuple[Region, ...]:
    open_: np.ndarray = np.ones(ink.paper.shape[:2], np.uint8)
    for stroke in figure.strokes:
        cv2.polylines(open_, [np.rint(stroke.path()).astype(np.int32)], False, 0, int(2 * ink.slack + 2))
    regions = cv2.connectedComponents(open_, connectivity=4)[1]
    coarse, depth = regions[::3, ::3], cv2.distanceTransform(open_, cv2.DIST_L1, 3, dstType=cv2.CV_8U)[::3, ::3]
    paper = ink.paper[::3, ::3]
    outside = places_of((coarse == regions[0, 0]) & (depth < 12))
    across, down = np.linspace(0, open_.shape[1] - 1, _GRID), np.linspace(0, open_.shape[0] - 1, _GRID)
    grid = np.stack(np.meshgrid(across, down), -1).reshape(-1, 2)
    owners, places = sample(regions, grid), ink.to_picture(grid)

    def region(index: int, is_shaded: bool = False) -> Region:
        return Region(
            tuple(zip(*places[owners == index].T.tolist(), strict=True)), bool(index != regions[0, 0]), is_shaded
        )

    found = [region(regions[0, 0])]
    for index, area in enumerate(9 * np.bincount(coarse.ravel())):
        if index in (0, regions[0, 0]) or area < 120 or not len(outside):
            continue
        inside = places_of(coarse == index)
        inside = inside[sample(depth, inside) >= 0.5 * sample(depth, inside).max()]
        # Compared with the paper nearest to it, so that a photograph's shadow is no tint.
        beside = outside[np.argsort(length(outside - inside.mean(0)))[: len(outside) // 3 + 1]]
        darker = np.median(sample(paper, beside), 0) - np.median(sample(paper, inside), 0)
        found.append(region(index, bool(darker.max() > _TINT)))
    return tuple(found)


def dashed_stretches(ink: Ink, figure: Figure) -> tuple[Segment, ...]:
    """A side and its dashed extension are one line, so each stretch is looked at."""

    def is_broken(first: int, last: int, across: np.ndarray) -> bool:
        path = np.linspace(figure.spots[first].place, figure.spots[last].place, 60)[4:-4]
        band = path + np.linspace(-1, 1, 5)[:, None, None] * ink.slack * across
        return bool((sample(ink.layers, band) > 0).any(0).mean() < 0.88)

    return tuple(
        pair
        for line in figure.lines
        for pair in pairwise(figure.on(line))
        if line.dashed and is_broken(*pair, line.direction[::-1] * [1, -1])
    )
