"""Finds the marks on a figure: squares and arcs in its corners, and ticks and arrows on its lines."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import pi, tau

import numpy as np

from .input_diagram_ink import BLACK, OWN, Ink, grown, places_of, sample
from .input_diagram_pieces import Piece
from .input_diagram_points import Figure, Ray
from .input_diagram_shapes import Straight, across, bearing, heading, length
from .input_vision import cv2


@dataclass(frozen=True)
class CornerMark:
    vertex: int
    first: Ray
    second: Ray
    count: int  # of arcs; 0 for a square
    radius: float
    doubt: float

    @property
    def size(self) -> float:
        return (self.second.turn - self.first.turn) % tau


@dataclass(frozen=True)
class LineMark:
    line: Straight
    along: float
    arrow: bool
    count: int = 1


@dataclass
class Marks:
    ink: np.ndarray
    corners: list[CornerMark] = field(default_factory=list)
    lines: list[LineMark] = field(default_factory=list)

    def holds(self, piece: Piece) -> bool:
        return bool(sample(self.ink, piece.places).mean() > 0.4)

    def take(self, places: np.ndarray) -> None:
        x, y = np.rint(places).astype(int).T
        self.ink[np.clip(y, 0, self.ink.shape[0] - 1), np.clip(x, 0, self.ink.shape[1] - 1)] = True


def _square(ink: Ink, left: np.ndarray, taken: np.ndarray, place: np.ndarray, rays: np.ndarray) -> tuple | None:
    """The ink, size and doubt of a right angle's square between two rays."""
    first, last = int(0.5 * ink.pen + 5), int(max(1.7 * ink.letter, 0.17 * ink.size))
    grid = place + np.mgrid[: last + 8, : last + 8].transpose(1, 2, 0) @ rays
    inked = sample(left, grid)
    if inked.sum() < 12:
        return None
    seen = ~sample(taken, grid) | inked
    seen[: first - 3] = seen[:, : first - 3] = False
    one, other = (np.cumsum(inked & seen, axis) / np.maximum(np.cumsum(seen, axis), 3) for axis in (0, 1))
    i, j = np.mgrid[: last + 8, : last + 8]
    allowed = (np.minimum(i, j) >= first) & (np.maximum(i, j) <= np.minimum(last, 1.5 * np.minimum(i, j)))
    cover = np.minimum(one, other) * allowed * (grown(inked) | ~seen)
    if cover.max() < 0.78:
        return None
    best = np.argwhere(cover >= cover.max() - 0.03)
    a, b = best[length(best - np.median(best, 0)).argmin()]
    beyond = np.maximum(i - a, j - b)
    half = 0.5 * ink.pen + 1.5
    own = inked & (np.abs(beyond) <= half)
    stray = inked & (np.abs(beyond) > half) & (beyond < half + 3) & (beyond > -half - 4)
    # An arc passes as near to the square as this, but cuts its corner.
    rounder = np.std(np.hypot(i / a, j / b)[own]) < 0.8 * np.std(np.maximum(i / a, j / b)[own])
    if rounder or stray.sum() > 0.45 * own.sum():
        return None
    doubt = 0.01 + 0.5 * (1 - cover.max()) + 0.6 * stray.sum() / own.sum()
    return grid[inked & (np.abs(beyond) <= half + 1)], float(a + b) / 2, float(doubt)


def find_squares(ink: Ink, figure: Figure, taken: np.ndarray) -> Marks:
    marks = Marks(np.zeros(taken.shape, bool))
    left = (ink.layers > 0) & (ink.layers != BLACK) & ~taken
    black = (ink.layers == BLACK) & ~taken
    for vertex, spot in enumerate(figure.spots):
        for first, second, size, _ in figure.corners(vertex):
            rays = np.array([first.direction, second.direction])
            if abs(size - pi / 2) > 0.22:
                continue
            if found := _square(ink, left, taken, spot.place, rays) or _square(ink, black, taken, spot.place, rays):
                marks.take(found[0])
                doubt = min(found[2] + 2 * max(abs(size - pi / 2) - 0.07, 0), 0.6)
                marks.corners.append(CornerMark(vertex, first, second, 0, found[1], doubt))
    return marks


def _widest(ink: Ink) -> float:
    return max(4.5 * ink.letter, 0.25 * ink.size)


def add_reflex_arcs(ink: Ink, figure: Figure, taken: np.ndarray, marks: Marks) -> None:
    """The arcs that go the long way round a corner."""
    left = grown((ink.layers > 0) & ~taken)
    radii = np.arange(0.5 * ink.letter + ink.pen, _widest(ink))
    for vertex, spot in enumerate(figure.spots):
        rays = figure.rays(vertex)
        for first, second in zip(rays, rays[1:] + rays[:1], strict=True):
            if (size := (second.turn - first.turn) % tau) < 0.52 * tau:
                continue
            ways = heading(first.turn + np.linspace(0.3, size - 0.3, 30))
            cover = sample(left, spot.place + radii[:, None, None] * ways).mean(1)
            if cover.max(initial=0) > 0.85:
                radius = float(radii[cover > cover.max() - 0.05].mean())
                band = radius + np.arange(-0.5 * ink.pen - 2, 0.5 * ink.pen + 2, 0.5)
                ways = heading(first.turn + np.arange(0, size, 0.5 / radius))
                marks.take((spot.place + band[:, None, None] * ways).reshape(-1, 2))
                marks.corners.append(CornerMark(vertex, first, second, 1, radius, 0.05))


def _arc_radius(ink: Ink, piece: Piece, place: np.ndarray, first: Ray, second: Ray, size: float) -> float | None:
    """The radius of `piece` if it is an arc from one ray to the other."""
    moved = piece.places - place
    sides = moved @ across(first.direction), -moved @ across(second.direction)
    reach = 0.5 * ink.pen + ink.slack + 1
    if max(abs(side.min()) for side in sides) > reach:
        return None
    radii, turns = length(moved), (bearing(moved) - first.turn + 0.5) % tau - 0.5
    low, radius, high = np.percentile(radii, [12, 50, 88])
    thin = len(radii) < (1.3 * ink.pen + 1) * (
        radius * np.ptp(turns) + (0.4 * ink.letter if piece.layer > BLACK else 0)
    )
    spans = np.ptp(turns) > size - 2 * reach / radius and turns.min() > -0.4 and turns.max() < size + 0.4
    if thin and spans and high - low < 0.3 * radius + 0.6 * ink.pen and 0.25 * ink.letter < radius < _widest(ink):
        return float(radius)
    return None


def _find_arcs(ink: Ink, figure: Figure, pieces: list[Piece], marks: Marks) -> None:
    corners = [(vertex, corner) for vertex in range(len(figure.spots)) for corner in figure.corners(vertex)]
    arcs = defaultdict(list)
    for piece in pieces:
        if not piece.touches or len(piece.places) < 10 or marks.holds(piece):
            continue
        middle = piece.places.mean(0)
        fits = []
        for index, (vertex, (first, second, size, inside)) in enumerate(corners):
            place = figure.spots[vertex].place
            if length(middle - place) > _widest(ink) or (bearing(middle - place) - first.turn) % tau > size:
                continue
            if (not inside or piece.layer != OWN) and (radius := _arc_radius(ink, piece, place, first, second, size)):
                fits.append((radius, index))
        if fits:
            radius, index = min(fits)
            # A tick through an arc makes it another kind, as a second arc does.
            ticked = (
                np.ptp(length(piece.places - figure.spots[corners[index][0]].place)) > 0.35 * radius + 1.5 * ink.pen
            )
            arcs[index].append((radius, 10 if ticked else 1))
            marks.take(piece.places)
    found: list[CornerMark] = []
    for index, each in sorted(arcs.items()):
        vertex, (first, second, _, _) = corners[index]
        mark = CornerMark(vertex, first, second, sum(kind for _, kind in each), min(each)[0], 0.05)
        for other in found:  # one arc may cross a ray; equal halves are marked one by one
            if other.vertex == vertex and abs(other.radius - mark.radius) < 3 and abs(other.size - mark.size) > 0.15:
                a, b = (other, mark) if other.second.turn == first.turn else (mark, other)
                if a.second.turn == b.first.turn and a.count == b.count and a.size + b.size < pi - 0.1:
                    found.remove(other)
                    mark = CornerMark(vertex, a.first, b.second, a.count, a.radius, 0.1)
                    break
        found.append(mark)
    marks.corners += found


@dataclass(frozen=True)
class _Half:
    """The part of a mark on one side of its line."""

    places: np.ndarray
    foot: tuple[float, float]  # where along the line it stands
    height: float
    lean: float  # how far along the line its top is from the middle of its foot
    arrow: bool


def _halves(ink: Ink, line: Straight, left: np.ndarray, side: int) -> list[_Half]:
    along = np.arange(line.start - 3, line.stop + 3)
    out = np.arange(0.5 * line.pen + 1.5, 0.5 * line.pen + 1.1 * ink.letter)
    grid = line.at(along) + side * out[:, None, None] * across(line.direction)
    strip = sample(left, grid).astype(np.uint8)
    if not strip[:3].any():
        return []
    count, shapes, stats, _ = cv2.connectedComponentsWithStats(strip)
    halves = []
    for index in range(1, count):
        _, top, width, height, area = stats[index]
        if top > 2 or height < 2 or area < 5 or top + height >= len(out) or width > 1.5 * ink.letter:
            continue
        t, u = places_of(shapes == index).T
        foot = t[u <= top + 1]
        lean = t[u >= top + height - 2].mean() - foot.mean()
        arrow = np.ptp(foot) > max(1.2 * ink.pen + 1, 0.8 * height) and area > 0.3 * width * height
        if arrow or (area < (1.3 * ink.pen + 1) * np.hypot(height, lean) and width < abs(lean) + 2 * ink.pen + 2):
            foot_at = (along[0] + foot.min(), along[0] + foot.max())
            halves.append(_Half(grid[shapes == index], foot_at, float(top + height), float(lean), bool(arrow)))
    return halves


def _find_line_marks(ink: Ink, figure: Figure, line: Straight, left: np.ndarray, marks: Marks) -> None:
    spots = [figure.spots[index] for index in figure.on(line)]
    found = []
    uppers = _halves(ink, line, left, 1)
    lowers = _halves(ink, line, left, -1) if uppers else []
    for upper in uppers:
        for lower in lowers:
            # A slanting tick comes out further along on the other side.
            shift = (upper.lean - lower.lean) / (upper.height + lower.height) * (line.pen + 3) * (not upper.arrow)
            apart = abs(sum(upper.foot) / 2 - sum(lower.foot) / 2 - shift)
            heights = sorted([upper.height, lower.height])
            if apart > (0.25 * ink.letter if upper.arrow else 3.5) or heights[1] > 2 * heights[0] + 3:
                continue
            along = (sum(upper.foot) + sum(lower.foot)) / 4
            arrow = upper.lean * lower.lean > 0 and min(abs(upper.lean), abs(lower.lean)) > 0.3 * heights[0]
            if not arrow and (upper.arrow or lower.arrow or heights[0] < 3):
                continue
            marks.take(np.concatenate([upper.places, lower.places]))
            gaps = [abs(line.along(spot.place) - along) / (3 if spot.loose and arrow else 1) for spot in spots]
            if min(gaps) > 0.4 * ink.letter:
                found.append(LineMark(line, along, arrow))
            lowers = [other for other in lowers if other is not lower]
            break
    found.sort(key=lambda mark: mark.along)
    while found:
        row = [found.pop(0)]
        gap = max((1.5 if row[0].arrow else 0.6) * ink.letter, 0.035 * ink.size)
        while found and found[0].arrow == row[0].arrow and found[0].along - row[-1].along < gap:
            row.append(found.pop(0))
        marks.lines.append(LineMark(line, (row[0].along + row[-1].along) / 2, row[0].arrow, len(row)))


def add_arcs_and_ticks(ink: Ink, figure: Figure, taken: np.ndarray, pieces: list[Piece], marks: Marks) -> None:
    _find_arcs(ink, figure, pieces, marks)
    left = (ink.layers > 0) & (ink.layers != BLACK) & ~taken & ~grown(marks.ink)
    for line in figure.lines:
        _find_line_marks(ink, figure, line, left, marks)
    for piece in pieces:
        if sample(marks.ink, piece.places).mean() > (0.25 if piece.layer > BLACK else 0.7):
            marks.take(piece.places)
    marks.ink = grown(marks.ink) & (ink.layers > 0)
