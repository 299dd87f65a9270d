"""A rough figure: where its points lie, and on what. It picks out the parts that facts speak of."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

import numpy as np

from .diagrams import Diagram, Region
from .figure_fitting import offset, signed_area, turn

Polygon = tuple[int, ...]
_MAX_CYCLES = 400


@dataclass
class Round:
    centre: int
    radius: float
    points: list[int] = field(default_factory=list)


@dataclass
class Sketch:
    """Places are complex numbers of about unit size. The first `drawn` points come from a picture."""

    places: list[complex] = field(default_factory=list)
    lines: list[tuple[int, ...]] = field(default_factory=list)
    circles: list[Round] = field(default_factory=list)
    drawn: int = 0
    dashed: frozenset[frozenset[int]] = frozenset()
    regions: Sequence[Region] = ()
    # A pixel's place is (pixel - origin) / unit.
    origin: complex = 0j
    unit: float = 1.0

    @classmethod
    def of(cls, diagram: Diagram) -> "Sketch":
        pixels = np.array([complex(point.x, point.y) for point in diagram.points])
        origin = complex(pixels.mean())
        unit = max(float(np.std(pixels)), *(circle.radius / 2 for circle in diagram.circles), 1.0)
        return cls(
            list((pixels - origin) / unit),
            [line.points for line in diagram.lines],
            [Round(circle.centre, circle.radius / unit, list(circle.points)) for circle in diagram.circles],
            len(pixels),
            frozenset(map(frozenset, diagram.dashed)),
            diagram.regions,
            origin,
            unit,
        )

    def at(self, points: Iterable[int]) -> np.ndarray:
        return np.array([self.places[point] for point in points])

    def line_through(self, *points: int) -> tuple[int, ...] | None:
        return next((line for line in self.lines if all(point in line for point in points)), None)

    def distance(self, point: int, a: int, b: int) -> float:
        """From the segment, not from its line."""
        p, a_, b_ = self.at((point, a, b))
        along = min(max(((p - a_) / (b_ - a_ or 1)).real, 0.0), 1.0)
        return float(abs(p - a_ - along * (b_ - a_)))

    def angle(self, a: int, vertex: int, b: int) -> float:
        """In degrees, from -180 to 180."""
        u, v = self.places[a] - self.places[vertex], self.places[b] - self.places[vertex]
        return math.degrees(cmath.phase(u.conjugate() * v))

    def area(self, polygon: Polygon) -> float:
        return abs(float(signed_area(self.at(polygon))))

    def rays(self, vertex: int) -> list[tuple[int, ...]]:
        """The points of each ray that leaves the vertex, nearest first."""
        halves = (
            half
            for line in self.lines
            if vertex in line
            for half in (line[: line.index(vertex)][::-1], line[line.index(vertex) + 1 :])
        )
        return [half for half in halves if half]

    def corners_at(self, vertex: int) -> list[tuple[int, int, int]]:
        """The angles that `angle B` may mean, likeliest first: the widest that no loose end bounds."""

        def is_loose(ray: Sequence[int]) -> bool:
            curves = (*self.lines, *(circle.points for circle in self.circles))
            return sum(point in curve for point in ray for curve in curves) == len(ray)

        def rank(pair: tuple[Sequence[int], Sequence[int]]) -> tuple[int, float]:
            return sum(map(is_loose, pair)), -abs(self.angle(pair[0][0], vertex, pair[1][0]))

        pairs = [(u, v) for u, v in combinations(self.rays(vertex), 2) if not self.line_through(u[0], vertex, v[0])]
        return [(u[-1], vertex, v[-1]) for u, v in sorted(pairs, key=rank)]

    def _is_dashed(self, a: int, b: int) -> bool:
        line = self.line_through(a, b) or (a, b)
        first, last = sorted((line.index(a), line.index(b)))
        return any(frozenset(pair) in self.dashed for pair in pairwise(line[first : last + 1]))

    def polygons(self, corners: int) -> list[Polygon]:
        """The drawn triangles or convex quadrilaterals: solid ones first, and the largest of those."""
        joined = {p: {q for line in self.lines if p in line for q in line if q != p} for p in range(self.drawn)}
        paths: list[Polygon] = [(p, q) for p in joined for q in sorted(joined[p]) if q > p]
        for _ in range(corners - 2):
            paths = [
                (*path, q)
                for path in paths[: 10 * _MAX_CYCLES]
                for q in sorted(joined.get(path[-1], ()))
                if q > path[0] and q not in path and 3 < abs(self.angle(path[-2], path[-1], q)) < 174
            ]
        cycles = [path for path in paths if path[0] in joined.get(path[-1], ()) and path[1] < path[-1]][:_MAX_CYCLES]

        def is_convex(cycle: Polygon) -> bool:
            turns = [self.angle(cycle[n - 2], cycle[n - 1], cycle[n]) for n in range(corners)]
            return all(3 < turn < 174 for turn in turns) or all(3 < -turn < 174 for turn in turns)

        def rank(cycle: Polygon) -> tuple[bool, float]:
            return any(self._is_dashed(cycle[n - 1], cycle[n]) for n in range(corners)), -self.area(cycle)

        return sorted(filter(is_convex, cycles), key=rank)

    def outlines(self) -> list[Polygon]:
        """The outer corners of each separate figure of solid lines, largest first."""
        edges = {frozenset(pair) for line in self.lines for pair in pairwise(line)}
        return self._outlines(edges - self.dashed) or self._outlines(edges)

    def _outlines(self, edges: set[frozenset[int]]) -> list[Polygon]:
        def neighbours(point: int) -> list[int]:
            return sorted(other for edge in edges if point in edge for other in edge - {point})

        while loose := {edge for edge in edges if min(len(neighbours(point)) for point in edge) < 2}:
            edges = edges - loose
        found = []
        while edges:
            start = min(sorted(set().union(*edges)), key=lambda point: self.places[point].real)
            walk, back = [start], -1 + 0j
            while len(walk) <= 2 * len(edges) and (len(walk) == 1 or walk[-1] != start):
                here = self.places[walk[-1]]
                sweeps = {
                    n: (cmath.phase((self.places[n] - here) / back) - 1e-9) % math.tau for n in neighbours(walk[-1])
                }
                walk.append(min(sweeps, key=sweeps.__getitem__))
                back = here - self.places[walk[-1]] or 1
            ring, reached = walk[:-1], set(walk)
            found.append(tuple(p for n, p in enumerate(ring) if not self.line_through(ring[n - 1], p, walk[n + 1])))
            while touching := {edge for edge in edges if edge & reached}:
                edges, reached = edges - touching, reached.union(*touching)
        return sorted((polygon for polygon in found if len(polygon) > 2), key=lambda polygon: -self.area(polygon))

    def level_pairs(self, degrees: float) -> list[tuple[int, int, int, int]]:
        """The ends of the pairs of lines that are drawn within so many degrees of parallel, nearest first."""

        def skew(pair: Sequence[int]) -> float:
            a, b, c, d = self.at(pair)
            return math.degrees(math.asin(min(1.0, abs(turn(b - a, d - c).imag))))

        pairs = [(u[0], u[-1], v[0], v[-1]) for u, v in combinations(self.lines, 2) if not set(u) & set(v)]
        return sorted((pair for pair in pairs if skew(pair) < degrees), key=skew)

    def touch(self, a: int, b: int, circle: Round) -> int | None:
        """The point at which the line through `a` and `b` seems to touch the circle."""
        centre = self.places[circle.centre]
        near = [
            point
            for point in self.line_through(a, b) or (a, b)
            if point in circle.points or abs(abs(self.places[point] - centre) / circle.radius - 1) < 0.06
        ]
        other = {point: a if point != a else b for point in near}
        return min(near, key=lambda p: abs(abs(self.angle(other[p], p, circle.centre)) - 90), default=None)

    def diameters(self, number: int) -> list[tuple[int, int]]:
        """The chords that seem to pass through a centre that is not marked on them."""
        circle = self.circles[number]
        chords = [pair for pair in combinations(circle.points, 2) if self.line_through(*pair)]
        return [
            (a, b)
            for a, b in chords
            if abs(self.angle(a, circle.centre, b)) > 175 and not self.line_through(a, circle.centre)
        ]

    def tangents(self) -> list[tuple[int, int, int]]:
        """The lines that seem to touch a circle: their ends, and the circle's number."""
        return [
            (line[0], line[-1], number)
            for line in self.lines
            for number, circle in enumerate(self.circles)
            if abs(abs(offset(*self.at((circle.centre, line[0], line[-1])))) / circle.radius - 1) < 0.05
            and self.distance(circle.centre, line[0], line[-1]) < 1.06 * circle.radius
            and sum(point in circle.points for point in line) < 2
        ]
