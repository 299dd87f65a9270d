"""Finds a figure's points, where its strokes meet and end, and which of them lie on each stroke."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import tau

import numpy as np

from .input_diagram_ink import Ink, sample
from .input_diagram_shapes import Ring, Straight, Stroke, bearing, length, meetings, nearest_to_all


@dataclass(eq=False)
class Spot:
    place: np.ndarray
    strokes: list[Stroke] = field(default_factory=list)
    dot: bool = False
    loose: bool = False  # a free end
    implied: bool = False  # a centre that nothing marks


@dataclass(frozen=True)
class Ray:
    """The way along `line` from a point, with the points that it passes, nearest first."""

    line: Straight
    direction: np.ndarray
    points: list[int]

    @cached_property
    def turn(self) -> float:
        return float(bearing(self.direction))


@dataclass
class Figure:
    spots: list[Spot]
    lines: list[Straight]
    rings: list[Ring]
    centres: list[int]

    @property
    def strokes(self) -> list[Stroke]:
        return [*self.lines, *self.rings]

    def on(self, stroke: Stroke) -> list[int]:
        """The points of a stroke, in order."""
        indices = [index for index, spot in enumerate(self.spots) if stroke in spot.strokes]
        return sorted(indices, key=lambda index: float(stroke.along(self.spots[index].place)))

    def rays(self, index: int) -> list[Ray]:
        """The rays from a point, clockwise."""
        rays = []
        for line in self.spots[index].strokes:
            if isinstance(line, Straight):
                points = self.on(line)
                at = points.index(index)
                rays += [Ray(line, line.direction, points[at + 1 :]), Ray(line, -line.direction, points[:at][::-1])]
        return sorted((ray for ray in rays if ray.points), key=lambda ray: ray.turn)

    def corners(self, index: int) -> list[tuple[Ray, Ray, float, int]]:
        """Each angle under 180° at a point: its rays, clockwise, its size, and how many rays lie inside it."""
        rays = self.rays(index)
        pairs = [(a, rays[(i + k) % len(rays)], k - 1) for i, a in enumerate(rays) for k in range(1, len(rays))]
        sized = [(a, b, (b.turn - a.turn) % tau, inside) for a, b, inside in pairs]
        return [corner for corner in sized if 0.03 < corner[2] < 0.49 * tau]


def _crossings(ink: Ink, strokes: list[Stroke], dots: list[tuple[np.ndarray, float]]) -> list[Spot]:
    def through(place: np.ndarray, slack: float) -> list[Stroke]:
        return [stroke for stroke in strokes if stroke.distance(place) < slack]

    spots = [Spot(centre, through(centre, max(radius, ink.slack)), dot=True) for centre, radius in dots]
    found = []
    for pair in combinations(strokes, 2):
        places, touching = meetings(*pair, 0.8 * ink.slack)
        for root in places:
            place = root if touching else nearest_to_all(list(pair), root)[0]
            if max(stroke.distance(place) for stroke in pair) > 1.4 * ink.slack:
                continue
            members = list(dict.fromkeys([*pair, *through(place, ink.slack)]))
            best, firmness = nearest_to_all(members, place)
            if length(best - place) > 4 * ink.slack or max(abs(s.offset(best)) for s in members) > ink.slack:
                members, best, firmness = list(pair), place, nearest_to_all(list(pair), place)[1]
            # Two strokes that have a point this near already do not meet again.
            if touching:
                once = 3 * np.sqrt(ink.slack * max(getattr(stroke, "radius", 0) for stroke in pair))
            else:
                once = 0.5 * length(places[0] - places[1]) if len(places) == 2 else np.inf
            found.append((firmness, best, pair, members, once))
    for _, place, pair, members, once in sorted(found, key=lambda item: -item[0]):
        if any(set(pair) <= set(spot.strokes) and length(spot.place - place) < once for spot in spots):
            continue
        same = [
            spot
            for spot in spots
            if length(spot.place - place) < max(2.2 * ink.slack, 0.3 * ink.letter)
            or (
                max(stroke.distance(spot.place) for stroke in pair) < 1.4 * ink.slack
                and length(spot.place - place) < min(once, 2 * ink.letter)
            )
        ]
        if same:
            spot = min(same, key=lambda spot: float(length(spot.place - place)))
            spot.strokes += [stroke for stroke in pair if stroke not in spot.strokes]
        else:
            spots.append(Spot(place, members))
    return spots


def _is_in_a_letter(ink: Ink, figure: Figure, line: Straight, start: float, stop: float) -> bool:
    """Whether this stretch has ink on one side of it, as the stem of a letter has and an arrowhead has not."""
    out = np.arange(0.5 * line.pen + 2, 0.6 * ink.letter)[:, None, None] * line.normal(line.origin)
    grids = line.at(np.linspace(start, stop, 30)) + np.array([out, -out])
    inked = sample(ink.layers, grids) == line.layer
    for stroke in figure.strokes:
        inked &= stroke.distance(grids) > 0.5 * stroke.pen + 1.5
    less, more = sorted(inked.sum((1, 2)) / max(30 * len(out), 1))
    return bool(more > max(0.16, 2 * less))


def _add_ends(ink: Ink, figure: Figure, stroke: Stroke) -> None:
    """Ends the stroke at its last points, or gives it a point where it runs on past them."""
    if isinstance(stroke, Ring):
        for tip in stroke.path()[[0, -1] if stroke.span < tau else []]:
            if all(length(figure.spots[index].place - tip) > 1.2 * ink.letter for index in figure.on(stroke)):
                figure.spots.append(Spot(tip, [stroke], loose=True))
        return
    for side, end, sure in ((-1, stroke.start, stroke.sure[0]), (1, stroke.stop, stroke.sure[1])):
        last = max((side * stroke.along(figure.spots[index].place) for index in figure.on(stroke)), default=-np.inf)
        if side * sure - last < 0.5 * ink.letter or side * end - last < 0.9 * ink.letter:
            continue
        tip = stroke.at(end - side * ink.pen / 2)
        if side * end - last < 1.5 * ink.letter and _is_in_a_letter(ink, figure, stroke, side * last, end):
            continue
        near = [
            spot
            for spot in figure.spots
            if length(spot.place - tip)
            < (0.8 * ink.letter if abs(stroke.offset(spot.place)) < ink.slack else 2.5 * ink.slack)
        ]
        if near and stroke not in near[0].strokes:
            near[0].strokes.append(stroke)
            near[0].loose = False
        else:
            figure.spots.append(Spot(tip, [stroke], loose=True))


def _centre(ink: Ink, figure: Figure, ring: Ring) -> int:
    reach = max(2 * ink.slack, 0.07 * ring.radius)
    # A dot, or a point where a line ends, is meant as the centre from further off than a mere crossing is.
    ends = {on[at] for line in figure.lines if (on := figure.on(line)) for at in (0, -1)}
    gaps = [length(spot.place - ring.centre) / (1 + (spot.dot or i in ends)) for i, spot in enumerate(figure.spots)]
    if gaps and min(gaps) < reach:
        return int(np.argmin(gaps))
    figure.spots.append(Spot(ring.centre, implied=True))
    return len(figure.spots) - 1


def find_points(ink: Ink, lines: list[Straight], rings: list[Ring], dots: list[tuple[np.ndarray, float]]) -> Figure:
    figure = Figure(_crossings(ink, [*lines, *rings], dots), lines, rings, [])
    for stroke in figure.strokes:
        _add_ends(ink, figure, stroke)
    figure.centres = [_centre(ink, figure, ring) for ring in rings]
    if len(kept := [line for line in lines if len(figure.on(line)) > 1]) < len(lines):
        return find_points(ink, kept, rings, dots)
    for line in figure.lines:
        # Ink past the last point belongs to whatever touches it there, often a letter.
        first, *_, last = (float(line.along(figure.spots[index].place)) for index in figure.on(line))
        line.start, line.stop = first, last
    return figure
