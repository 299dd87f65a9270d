"""Finds a figure's points, where its strokes meet and end, and which of them lie on each stroke."""

from dataclasses import dataclass, field
from itertools import combinations
from math import tau

import numpy as np

from .input_diagram_ink import OWN, Ink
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

    @property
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


def _ends(line: Straight) -> np.ndarray:
    return line.at(np.array([line.start, line.stop]))


def real_lines(ink: Ink, lines: list[Straight], rings: list[Ring]) -> list[Straight]:
    """Leaves out the straight parts of marks, letters and arrows."""
    long = [line for line in lines if line.stop - line.start > 2.1 * ink.letter]
    tips = np.array([end for line in long for end in _ends(line)] + [ring.centre for ring in rings]).reshape(-1, 2)
    reach = 2 * ink.slack + ink.pen

    def is_held(end: np.ndarray) -> int:
        at_tip = (length(tips - end) < reach).any()
        return 2 if at_tip else int(any(stroke.distance(end) < ink.slack for stroke in [*long, *rings]))

    short = [line for line in lines if line not in long and line.layer == OWN]
    kept = long + [
        line
        for line in short
        if sum(map(is_held, _ends(line))) >= (3 if line.stop - line.start > 1.3 * ink.letter else 4)
        and line.sure[1] - line.sure[0] > 0.45 * (line.stop - line.start)
    ]

    def is_tied(line: Straight) -> bool:
        """A line of another colour is part of the figure only if it joins two places on it."""
        along = [
            float(line.along(place))
            for other in [*kept, *rings]
            if other is not line
            for place in meetings(line, other, ink.slack)[0]
            if max(line.distance(place), other.distance(place)) < 1.5 * ink.slack
        ] + [float(line.along(ring.centre)) for ring in rings if line.distance(ring.centre) < reach]
        return bool(along) and np.ptp(along) > 0.3 * (line.stop - line.start)

    while stray := [line for line in kept if line.layer != OWN and not line.dashed and not is_tied(line)]:
        kept = [line for line in kept if line not in stray]
    return kept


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


def _add_ends(ink: Ink, figure: Figure, stroke: Stroke) -> None:
    """Ends the stroke at its last points, or gives it a point where it runs on past them."""
    if isinstance(stroke, Ring):
        tips = stroke.at(np.array([stroke.start, stroke.start + stroke.span])) if stroke.span < tau else []
        for tip in tips:
            if all(length(figure.spots[index].place - tip) > 1.2 * ink.letter for index in figure.on(stroke)):
                figure.spots.append(Spot(tip, [stroke], loose=True))
        return
    for side, end, sure in ((-1, stroke.start, stroke.sure[0]), (1, stroke.stop, stroke.sure[1])):
        last = max((side * stroke.along(figure.spots[index].place) for index in figure.on(stroke)), default=-np.inf)
        if side * sure - last < 0.5 * ink.letter or side * end - last < 0.9 * ink.letter:
            continue
        tip = stroke.at(end - side * ink.pen / 2)
        near = [spot for spot in figure.spots if length(spot.place - tip) < 2.5 * ink.slack]
        if near and stroke not in near[0].strokes:
            near[0].strokes.append(stroke)
            near[0].loose = False
        else:
            figure.spots.append(Spot(tip, [stroke], loose=True))


def _centre(ink: Ink, figure: Figure, ring: Ring) -> int:
    reach = max(2 * ink.slack, 0.07 * ring.radius)
    gaps = [length(spot.place - ring.centre) / (2 if spot.dot else 1) for spot in figure.spots]
    if gaps and min(gaps) < reach:
        return int(np.argmin(gaps))
    figure.spots.append(Spot(ring.centre, implied=True))
    return len(figure.spots) - 1


def find_points(ink: Ink, lines: list[Straight], rings: list[Ring], dots: list[tuple[np.ndarray, float]]) -> Figure:
    figure = Figure(_crossings(ink, [*lines, *rings], dots), lines, rings, [])
    for stroke in figure.strokes:
        _add_ends(ink, figure, stroke)
    figure.centres = [_centre(ink, figure, ring) for ring in rings]
    figure.lines = [line for line in lines if len(figure.on(line)) > 1]
    for spot in figure.spots:
        spot.strokes = [stroke for stroke in spot.strokes if stroke in figure.strokes]
    for line in figure.lines:
        # Ink past the last point belongs to whatever touches it there, often a letter.
        first, *_, last = (float(line.along(figure.spots[index].place)) for index in figure.on(line))
        line.start, line.stop = first, last
    return figure
