"""The ink that strokes leave unexplained, as connected pieces: letters, marks, dashes, dots and arrows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .input_diagram_ink import BLACK, COLOURED, OWN, Ink, grown, places_of, sample, shapes_of, square
from .input_diagram_shapes import Straight, Stroke, length, main_axis
from .input_vision import cv2

_MOST_PIECES = 400


@dataclass(eq=False)
class Piece:
    places: np.ndarray  # (pixels, 2)
    layer: int
    touches: bool  # whether it meets a stroke

    @cached_property
    def box(self) -> np.ndarray:
        return np.concatenate([self.places.min(0), self.places.max(0) + 1])

    @cached_property
    def size(self) -> np.ndarray:
        return self.box[2:] - self.box[:2]

    @cached_property
    def axis(self) -> Straight:
        line = Straight(*main_axis(self.places), 0, 0, layer=self.layer)
        along = line.along(self.places)
        line.start, line.stop, line.pen = along.min(), along.max(), np.ptp(line.offset(self.places)) + 0.5
        return line

    @cached_property
    def has_hole(self) -> bool:
        return cv2.connectedComponents(1 - self.mask(1), connectivity=4)[0] > 2

    def mask(self, margin: int) -> np.ndarray:
        mask = np.zeros(self.size[::-1].astype(int) + 2 * margin, np.uint8)
        x, y = (self.places - self.box[:2] + margin).astype(int).T
        mask[y, x] = 1
        return mask


def covered(ink: Ink, strokes: list[Stroke], dots: list[tuple[np.ndarray, float]]) -> np.ndarray:
    """The ink that belongs to the strokes and dots. Ink of another colour shows through them."""
    places = places_of(ink.layers)
    layers = sample(ink.layers, places)
    taken = np.zeros(len(places), bool)
    for stroke in strokes:
        distance = stroke.distance(places)
        own = (layers == stroke.layer) | (layers == OWN) & (stroke.layer != OWN) & (distance < 0.5 * stroke.pen)
        taken |= own & (distance < 0.5 * stroke.pen + max(1.3, 0.45 * ink.scale))
    for centre, radius in dots:
        taken |= length(places - centre) < radius + 2
    mask = np.zeros(ink.layers.shape, bool)
    mask[ink.layers > 0] = taken
    return mask


def find_pieces(ink: Ink, taken: np.ndarray, mended: bool = False, without: np.ndarray | None = None) -> list[Piece]:
    """What is left beside the `taken` ink. If `mended`, a shape that a stroke cuts through is made whole again."""
    beside = grown(taken)
    pieces = []
    for layer in (OWN, BLACK, COLOURED):
        left = (ink.layers == layer) & ~taken
        mask = (left if without is None else left & ~without).astype(np.uint8)
        if not mask.any():
            continue
        linked = mask
        if mended:
            solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, square(2)) if layer == OWN else mask
            linked = mask | grown(solid, int(ink.pen / 2 + (2 if layer == OWN else 4))) & taken
            mask |= cv2.morphologyEx(solid, cv2.MORPH_CLOSE, square(int(ink.pen / 2 + 2.5) * 2 + 1)) & taken
        shapes, stats = shapes_of(linked)
        for index in np.argsort(-stats[1:, 4], kind="stable")[:_MOST_PIECES] + 1:
            x, y, width, height, area = stats[index]
            if area < 3:
                break
            window = np.s_[y : y + height, x : x + width]
            places = places_of((shapes[window] == index) & mask[window]) + np.array([x, y])
            if not len(places):
                continue
            contact = sample(beside, places).mean()
            if contact < 0.75 or (
                layer != OWN and len(places) > 2 * ink.letter
            ):  # or it is only a stroke's ragged edge
                pieces.append(Piece(places, layer, contact > 0))
    return pieces


def hugs(ink: Ink, piece: Piece, line: Straight) -> bool:
    """Whether the piece lies close along the line, as half of an arrowhead does."""
    if not piece.touches or (piece.layer == BLACK and line.layer != BLACK) or piece.size.max() > 2.2 * ink.letter:
        return False
    gaps = line.distance(piece.places) - 0.5 * line.pen
    return bool(gaps.max() < 0.45 * ink.letter and (gaps < 4).sum() > 0.9 * np.ptp(line.along(piece.places)))


def find_dots(ink: Ink, strokes: list[Stroke]) -> list[tuple[np.ndarray, float]]:
    """The centre and radius of each round blot that marks a point."""
    mask = (ink.layers > 0).astype(np.uint8)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
    peaks = places_of(depth >= max(0.5 * ink.pen + 1.3, 0.1 * ink.letter))
    peaks = peaks[sample(depth, peaks) == sample(cv2.dilate(depth, square(7)), peaks)]
    dots: list[tuple[np.ndarray, float]] = []
    turns = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    rim = np.stack([np.cos(turns), np.sin(turns)], 1)
    for peak in peaks[np.argsort(-sample(depth, peaks), kind="stable")][:60]:
        radius = float(sample(depth, peak))
        if radius > 0.6 * ink.letter or any(length(peak - centre) < 2 * size + 2 for centre, size in dots):
            continue
        through = [stroke for stroke in strokes if stroke.distance(peak) < radius + 0.5 * stroke.pen]
        share = 0.5 if len(through) == 1 else 1.1
        if any(radius <= share * stroke.pen + max(1.5, 0.75 * ink.scale) for stroke in through):
            continue
        around = peak + rim * (1.25 * radius + 1.5)
        clear = np.ones(len(rim), bool)
        for stroke in through:
            clear &= stroke.distance(around) > 0.5 * stroke.pen + 1.2
        stray = (sample(mask, around) > 0)[clear].sum()
        centred = any(length(peak - getattr(stroke, "centre", np.inf)) < 2 * ink.slack for stroke in strokes)
        if clear.sum() >= 6 and stray <= (8 if centred else 1) and (through or centred or radius > ink.pen):
            dots.append((peak, radius))
    return dots
