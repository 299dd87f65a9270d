"""The figure while facts are added to it: what their names stand for, and the conditions so far."""

import cmath
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from .errors import ProgramError
from .figure_fitting import Array, Figure, Formula, sides_of, turn
from .figure_sketch import Polygon, Round, Sketch
from .figure_syntax import CORNERS, Thing

MAX_POINTS = 40
Option = TypeVar("Option")


def unevenness(kind: str, corners: Array) -> Array:
    """How far a quadrilateral is from being of a kind."""
    edges = np.roll(corners, -1) - corners
    skews, sides = np.abs(turn(edges[:2], edges[2:]).imag), np.abs(edges) / np.abs(edges).mean()
    slant, spread = abs(turn(edges[0], edges[1]).real), np.ptp(sides)
    kite = min(abs(sides[n] - sides[n + 1]) + abs(sides[n + 2] - sides[n - 1]) for n in (0, 1))
    extra = {"parallelogram": 0, "rectangle": slant, "rhombus": spread / 2, "square": slant + spread / 2}
    return skews.sum() + extra[kind] if kind in extra else {"trapezoid": skews.min(), "kite": kite}.get(kind, 0.0)


@dataclass
class Scene:
    """Where a name may mean several things, `picks` says which to take, and `forks` records the others' weights."""

    sketch: Sketch
    names: dict[str, int]
    rng: random.Random
    picks: Mapping[str, int]
    forks: dict[str, list[float]] = field(default_factory=dict)
    numbered: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    named_lines: dict[str, tuple[int, int]] = field(default_factory=dict)
    # The picture's labelled segments and angles, and whether the label holds an unknown.
    labelled: dict[tuple[int, ...], bool] = field(default_factory=dict)
    labelled_reflex: set[tuple[int, ...]] = field(default_factory=set)
    # The words of all the text's facts.
    roles: frozenset[str] = frozenset()
    # The names that the picture does not print.
    unprinted: frozenset[str] = frozenset()
    unknowns: list[str] = field(default_factory=list)
    # The text's polygons, in order, with the words that describe them.
    shapes: dict[Polygon, set[str]] = field(default_factory=dict)
    apart: set[tuple[int, int]] = field(default_factory=set)
    reflex: list[set[int]] = field(default_factory=list)
    parallels: list[tuple[int, int, int, int]] = field(default_factory=list)
    unplaced: set[int] = field(default_factory=set)
    # The unnamed sides, legs and angles that have been spoken of.
    mentions: dict[tuple[str, Polygon], list[tuple[int, ...]]] = field(default_factory=dict)
    wedge: tuple[int, ...] = ()
    # What the fact in hand adds: the points that it uses, conditions, bounds that must not be below zero, and
    # conditions of which one must hold.
    used: set[int] = field(default_factory=set)
    conditions: list[Formula] = field(default_factory=list)
    bounds: list[Formula] = field(default_factory=list)
    eithers: list[Sequence[Formula]] = field(default_factory=list)

    def choose(
        self, subject: str, options: Sequence[Option], weight: float | Callable[[Option], float] = 0.3
    ) -> Option:
        """The options come likeliest first. `weight` is that of the others against the first."""
        if not options:
            raise ProgramError(f"The figure has no {subject}.")
        self.forks[subject] = [weight(option) if callable(weight) else weight for option in options[:6]]
        return options[min(self.picks.get(subject, 0), len(options) - 1)]

    def is_drawn(self, *points: int) -> bool:
        return all(point < self.sketch.drawn for point in points)

    def is_same(self, part: tuple[int, ...], other: tuple[int, ...]) -> bool:
        """Whether two segments, or two angles, are one."""
        if len(part) != 3 or len(other) != 3 or part[1] != other[1]:
            return set(part) == set(other) and len(part) == 2
        ray = {point: number for number, points in enumerate(self.sketch.rays(part[1])) for point in points}
        return {ray.get(p, -1 - p) for p in part[::2]} == {ray.get(p, -1 - p) for p in other[::2]}

    def new_point(self) -> int:
        if len(self.sketch.places) >= MAX_POINTS:
            raise ProgramError(f"The figure has over {MAX_POINTS} points.")
        self.sketch.places.append(complex(self.rng.gauss(0, 0.8), self.rng.gauss(0, 0.8)))
        self.unplaced.add(len(self.sketch.places) - 1)
        return len(self.sketch.places) - 1

    def points(self, names: Sequence[str], count: int | None = None) -> tuple[int, ...]:
        if len(set(names)) < len(names) or len(names) != (count or len(names)) or not names:
            raise ProgramError(f"`{''.join(names)}` does not name such a part of a figure.")
        for name in names:
            if name not in self.names:
                self.names[name] = self.new_point()
        found = tuple(self.names[name] for name in names)
        self.used.update(found)
        return found

    def suggest(self, point: int, place: complex) -> None:
        """A first place for a point that the picture does not give."""
        if point in self.unplaced:
            self.unplaced.remove(point)
            self.sketch.places[point] = place + complex(self.rng.gauss(0, 0.1), self.rng.gauss(0, 0.1))

    def segment(self, thing: Thing) -> tuple[int, int]:
        if thing.label:
            if thing.label not in self.named_lines:
                raise ProgramError(f"The picture shows no line {thing.label}.")
            return self.named_lines[thing.label]
        a, b = self.points(thing.points, 2)
        self.apart.add((a, b))
        return a, b

    def corner(self, thing: Thing) -> tuple[int, int, int]:
        if thing.label:
            if thing.label not in self.numbered:
                raise ProgramError(f"The picture shows no angle {thing.label}.")
            self.used.update(self.numbered[thing.label])
            return self.numbered[thing.label]
        if len(thing.points) == 1:
            (vertex,) = self.points(thing.points)
            options = [
                (p[p.index(vertex) - 1], vertex, p[(p.index(vertex) + 1) % len(p)]) for p in self.shapes if vertex in p
            ]
            drawn = self.sketch.corners_at(vertex)
            options = drawn if len(drawn) == 1 else options[:1] + drawn
            others = [point for point in self.names.values() if point != vertex]
            options = options or [(others[0], vertex, others[1])] * (len(others) == 2) if others[1:] else options
            a, _, b = self.choose(f"angle {thing.points[0]}", options, 0.15)
        else:
            a, vertex, b = self.points(thing.points, 3)
        self.apart |= {(a, vertex), (b, vertex)}
        self.used |= {a, b}
        return a, vertex, b

    def circle(self, thing: Thing = Thing("circle"), through: Sequence[int] = ()) -> int:  # noqa: B008
        circles, places = self.sketch.circles, self.sketch.places
        options = sorted(
            range(len(circles)), key=lambda n: (-len(set(through) & set(circles[n].points)), -circles[n].radius)
        )
        if len(thing.points) == 1:
            (centre,) = self.points(thing.points)
            own = [n for n in options if circles[n].centre == centre]
            near = [n for n in options if abs(places[circles[n].centre] - places[centre]) < 0.2 * circles[n].radius]
            unnamed = [n for n in options if circles[n].centre not in self.names.values() and not self.is_drawn(centre)]
            options = own or near or unnamed
            if options and not own:
                drawn = circles[options[0]].centre
                self.suggest(centre, places[drawn])
                self.conditions.append(lambda f: np.vstack([(d := f.points[centre] - f.points[drawn]).real, d.imag]))
        if not options:
            centre = centre if len(thing.points) == 1 else self.new_point()
            self.suggest(centre, 0j)
            placed = [abs(places[point] - places[centre]) for point in through if point not in self.unplaced]
            circles.append(Round(centre, float(np.mean(placed or [1.0]))))
            options = [len(circles) - 1]
        return self.choose(f"circle {''.join(thing.points)}{list(through)}", options, 0.1 if through else 0.4)

    def put_on_circle(self, point: int, number: int) -> None:
        circle = self.sketch.circles[number]
        way = len(circle.points) * 1.7 + self.rng.uniform(-0.6, 0.6)
        self.suggest(point, self.sketch.places[circle.centre] + cmath.rect(circle.radius, way))
        self.conditions.append(lambda f: np.abs(f.points[point] - f.points[circle.centre]) - f.radii[number])
        self.apart |= {(point, other) for other in circle.points if other != point}
        if point not in circle.points:
            circle.points.append(point)

    def arc(self, thing: Thing) -> tuple[int, Formula]:
        """The circle, and the arc's angle in radians. Two letters name the arc that is drawn the shorter."""
        points = self.points(thing.points[::2] if thing.kind == "sector" else thing.points)
        if len(points) not in (2, 3):
            raise ProgramError("An arc is named by two or three points.")
        number = self.circle(Thing("circle", thing.points[1:2] if thing.kind == "sector" else ()), points)
        circle = self.sketch.circles[number]
        for point in points:
            if point not in circle.points:
                self.put_on_circle(point, number)
        a, b, centre = points[0], points[-1], circle.centre
        sweeps = [self.sketch.angle(a, centre, point) % 360 for point in points[1:]]
        is_major = "major" in thing.adjectives or {a, centre, b} in self.reflex
        if not self.is_drawn(a, b) and len(points) == 2:
            sign = -1 if is_major else 1
            return number, lambda f: sign * np.abs(np.angle(turn(*(f.points[[a, b]] - f.points[centre])))) % math.tau
        is_forward = sweeps[0] < sweeps[1] if len(points) == 3 else (sweeps[0] < 180) != is_major
        ends = [a, b] if is_forward else [b, a]
        return number, lambda f: np.angle(turn(*(f.points[ends] - f.points[centre]))) % math.tau

    def sector(self) -> tuple[int, tuple[int, ...]]:
        """The circle and the corner of a sector or an arc that has no name."""
        number = self.circle()
        centre = self.sketch.circles[number].centre
        if self.is_drawn(centre):
            marked = [corner for corner in self.labelled if corner[1:2] == (centre,) and len(corner) == 3]
            return number, self.choose("sector", marked or self.sketch.corners_at(centre))
        if not self.wedge:
            self.wedge = (self.new_point(), centre, self.new_point())
            for end in self.wedge[::2]:
                self.put_on_circle(end, number)
                self.apart.add((centre, end))
        return number, self.wedge

    def _drawn_polygons(self, kind: str) -> list[tuple[Polygon, float]]:
        count, outlines = CORNERS[kind], self.sketch.outlines()
        if count not in (3, 4):
            return [(outline, 0.3) for outline in outlines if len(outline) == (count or len(outline))]
        found = self.sketch.polygons(count)
        faults = {p: float(unevenness(kind, self.sketch.at(p))) if count == 4 else 0.0 for p in found}
        found = sorted(found, key=lambda polygon: max(faults[polygon], 0.12))
        return [(polygon, 0.2 * math.exp(-5 * faults[polygon])) for polygon in found]

    def polygon(self, thing: Thing = Thing("figure")) -> Polygon:  # noqa: B008
        """An unnamed one is the last of its kind that the text spoke of, else the picture's, else a new one."""
        count = CORNERS.get(thing.kind, 0)
        if thing.kind not in (*CORNERS, "points"):
            raise ProgramError(f"A polygon was expected, not a {thing.kind}.")
        if thing.points:
            found = self.points(thing.points, count)
            if len(found) < 3:
                raise ProgramError(f"`{''.join(thing.points)}` is no polygon.")
        elif known := [polygon for polygon in self.shapes if len(polygon) == (count or len(polygon))]:
            found = known[-1] if count else known[0]
        elif self.sketch.drawn or not count:
            options = self._drawn_polygons(thing.kind)
            found = self.choose(thing.kind, options, lambda option: option[1])[0]
        else:
            found = tuple(self.new_point() for _ in range(count))
        self.used.update(found)
        if found not in self.shapes:
            self._lay_out(found)
        self.shapes[found] |= {thing.kind, *thing.adjectives}
        return found

    def _lay_out(self, polygon: Polygon) -> None:
        self.shapes[polygon], corners = set(), list(polygon)
        self.apart |= {(polygon[n - 1], polygon[n]) for n in range(len(polygon))}
        if self.is_drawn(*polygon):
            return
        for n, point in enumerate(polygon):
            way = math.tau * (n - 0.5 + self.rng.uniform(-0.15, 0.15)) / len(polygon) - math.pi / 2
            self.suggest(point, cmath.rect(1.0, way) + 0.15 * (len(self.shapes) - 1))

        def convex(figure: Figure) -> Array:
            edges = np.roll(figure.points[corners], -1, axis=0) - figure.points[corners]
            turns = turn(edges, np.roll(edges, -1, axis=0)).imag
            return turns * np.sign(turns.sum(axis=0)) - 0.005

        self.bounds.append(convex)

    def base_first(self, polygon: Polygon) -> Polygon:
        """Turned so that the first side is the base. What has no picture is made that way."""
        if not self.is_drawn(*polygon):
            ends = ({*polygon[1:3]}, {polygon[0], polygon[-1]})
            is_turned = any({*pair[:2]} in ends and {*pair[2:]} in ends for pair in self.parallels)
            return polygon[1:] + polygon[:1] if is_turned else polygon
        words, turned = self.shapes.get(polygon, set()), [polygon[n:] + polygon[:n] for n in range(len(polygon))]

        def rank(corners: Polygon) -> float:
            places = self.sketch.at(corners)
            sides, base = sides_of(places), places[1] - places[0]
            if "isosceles" in words and len(corners) == 3:
                return float(abs(sides[1] - sides[2]))
            if "trapezoid" in words:
                return float(abs(turn(base, places[3] - places[2]).imag))
            has_foot = len(self.sketch.line_through(*corners[:2]) or ()) > 2
            return float(abs(base.imag / abs(base)) - 0.1 * places[:2].imag.mean() - 2 * has_foot)

        return min(turned, key=rank)

    def unknown(self, name: str) -> Formula:
        if name not in self.unknowns:
            self.unknowns.append(name)
        number = self.unknowns.index(name)
        return lambda f: f.unknowns[number]
