"""Turns each relation of the language into conditions on points."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from .figure_fitting import Array, Figure, Formula, offset, parts, sides_of, signed_area, turn
from .figure_measures import equate
from .figure_scene import Scene
from .figure_shapes import alike, described, equal_lengths, parallel, perpendicular
from .figure_syntax import CORNERS, Fact, Measure, Thing

_CIRCLES = ("circle", "semicircle")


def collinear(point: int, a: int, b: int) -> Formula:
    return lambda f: offset(f.points[point], f.points[a], f.points[b])


def _on_line(scene: Scene, point: int, a: int, b: int, along: tuple[float, float] | None = None) -> None:
    """`along` bounds its place, from 0 at `a` to 1 at `b`, where no picture shows it."""
    if point in (a, b):
        return
    low, high = along or (0.2, 0.8)
    start, end = scene.sketch.at((a, b))
    scene.suggest(point, start + (end - start) * scene.rng.uniform(low + 0.2, min(high, low + 1) - 0.2))
    scene.conditions.append(collinear(point, a, b))
    if along and not scene.is_drawn(point, a, b):

        def within(figure: Figure) -> Array:
            place = ((figure.points[point] - figure.points[a]) / (figure.points[b] - figure.points[a])).real
            return np.vstack([place - low - 0.003, high - 0.003 - place])

        scene.bounds.append(within)


def _on(scene: Scene, names: tuple[str, ...], thing: Thing, along: tuple[float, float] | None = None) -> None:
    points = scene.points(names)
    circles = scene.sketch.circles[: 2 * scene.is_drawn(*points)]
    if thing == Thing("circle") and points == tuple(circle.centre for circle in circles) and not circles[1:]:
        return  # The model may write `O on circle` for its centre, and the picture shows which is meant.
    if thing.kind in (*_CIRCLES, "arc"):
        number = scene.arc(thing)[0] if thing.kind == "arc" else scene.circle(thing, points)
        for point in points:
            scene.put_on_circle(point, number)
    else:
        for point in points:
            _on_line(scene, point, *scene.segment(thing), along)


def _halfway(scene: Scene, point: int, a: int, b: int) -> None:
    scene.suggest(point, complex(scene.sketch.at((a, b)).mean()))
    scene.conditions.append(lambda f: parts(f.points[point] - (f.points[a] + f.points[b]) / 2))


def _midpoint(scene: Scene, one: Thing, other: Thing) -> None:
    (point,) = scene.points(one.points, 1)
    if other.kind == "arc":
        _on(scene, one.points, other)
        a, *_, b = scene.points(other.points)
        scene.conditions.append(equal_lengths((point, a, point, b)))
    else:
        _halfway(scene, point, *scene.segment(other))


def _parallel(scene: Scene, one: Thing, other: Thing) -> None:
    if one.kind == other.kind == "line" and not ({one.label, other.label} <= scene.named_lines.keys()):
        ends = [(*scene.named_lines[t.label],) if t.label in scene.named_lines else None for t in (one, other)]
        pairs = [
            pair for pair in scene.sketch.level_pairs(12) if all(end in (None, pair[:2], pair[2:]) for end in ends)
        ]
        taken = [pair for pair in pairs if pair not in scene.parallels] or pairs
        scene.parallels.append(scene.choose(f"parallel lines {one.label} {other.label}", taken, 0.5))
    else:
        scene.parallels.append((*scene.segment(one), *scene.segment(other)))
    scene.conditions.append(parallel(*scene.parallels[-1]))


def _perpendicular(scene: Scene, one: Thing, other: Thing) -> None:
    (a, b), (c, d) = scene.segment(one), scene.segment(other)
    if b in scene.unplaced and not {a, c, d} & scene.unplaced:  # `AD ⊥ BC` brings in D as the foot.
        _on_line(scene, b, c, d)
    scene.conditions.append(perpendicular(a, b, c, d))


def _bisects(scene: Scene, one: Thing, other: Thing) -> None:
    a, b = scene.segment(one)
    if other.kind != "angle":
        c, *_, d = scene.points(other.points[:1] + other.points[1:][-1:], 2)
        scene.conditions.append(lambda f: offset((f.points[c] + f.points[d]) / 2, f.points[a], f.points[b]))
        scene.conditions += [perpendicular(a, b, c, d)] * (other.kind == "arc")
        return
    c, vertex, d = scene.corner(other)
    scene.suggest(b if a == vertex else a, complex(scene.sketch.at((c, d)).mean()))
    _on_line(scene, vertex, a, b)

    def misses(figure: Figure) -> Array:
        way, corner = figure.points[b] - figure.points[a], figure.points[vertex]
        return np.angle(turn(figure.points[c] - corner, way) * turn(figure.points[d] - corner, way))

    scene.conditions.append(misses)


def _bisector(scene: Scene, one: Thing, other: Thing) -> None:
    (a, b), (c, d) = scene.segment(one), scene.segment(other)
    scene.conditions.append(equal_lengths((a, c, a, d), (b, c, b, d)))


def touch(scene: Scene, a: int, b: int, number: int, point: int | None = None) -> None:
    circle = scene.sketch.circles[number]
    if point is None and scene.is_drawn(a, b):
        point = scene.sketch.touch(a, b, circle)
    if point is None:
        scene.conditions.append(lambda f: np.abs(collinear(circle.centre, a, b)(f)) - f.radii[number])
    else:
        scene.put_on_circle(point, number)
        _on_line(scene, point, a, b)
        scene.conditions.append(perpendicular(a, b, point, circle.centre))


def _tangent(scene: Scene, one: Thing, other: Thing, at: tuple[str, ...]) -> None:
    one, other = (other, one) if one.kind in _CIRCLES and other.kind not in _CIRCLES else (one, other)
    if one.kind in _CIRCLES:
        m, n = scene.circle(one), scene.circle(other)
        a, b = scene.sketch.circles[m].centre, scene.sketch.circles[n].centre
        gaps = (lambda f: f.radii[m] + f.radii[n], lambda f: np.abs(f.radii[m] - f.radii[n]))
        scene.eithers.append([lambda f, gap=gap: np.abs(f.points[a] - f.points[b]) - gap(f) for gap in gaps])
    elif one.kind == "line" and not one.label:
        for a, b, number in scene.sketch.tangents():
            touch(scene, a, b, number)
    else:
        a, b = scene.segment(one)
        number = scene.circle(other, scene.sketch.line_through(a, b) or (a, b))
        on_circle = [point for point in (b, a) if point in scene.sketch.circles[number].points]
        points = scene.points(at) if at else (None,) if scene.is_drawn(a, b) else (*on_circle, b)
        touch(scene, a, b, number, points[0])


def _diameter(scene: Scene, one: Thing, other: Thing) -> None:
    a, b = scene.segment(one)
    number = scene.circle(other, (a, b))
    centre = scene.sketch.circles[number].centre
    scene.put_on_circle(a, number)
    scene.suggest(b, 2 * scene.sketch.places[centre] - scene.sketch.places[a])
    scene.put_on_circle(b, number)
    _halfway(scene, centre, a, b)


def _inscribed(scene: Scene, one: Thing, other: Thing) -> None:
    if one.kind not in _CIRCLES:
        polygon = described(scene, one)
        number = scene.circle(other, polygon)
        for point in polygon:
            scene.put_on_circle(point, number)
        return
    polygon, number = described(scene, other), scene.circle(one)
    if not scene.is_drawn(scene.sketch.circles[number].centre):
        scene.sketch.circles[number].radius = 0.5
    side, centre = np.sign(signed_area(scene.sketch.at(polygon))), scene.sketch.circles[number].centre
    for a, b in pairwise((*polygon, polygon[0])):
        if scene.is_drawn(a, b, centre):
            touch(scene, a, b, number)
        else:
            scene.conditions.append(lambda f, a=a, b=b: side * collinear(centre, a, b)(f) - f.radii[number])  # type: ignore[misc]


def _foot_and_side(scene: Scene, one: Thing, other: Thing) -> tuple[int, int, int, int]:
    """For a segment from a corner: the corner, its other end, and the side that this is on."""
    ends, sketch = scene.segment(one), scene.sketch
    polygons = [described(scene, other)] if other.points or not scene.is_drawn(*ends) else sketch.polygons(3)
    options = [
        (corner, foot, polygon[n - 1], polygon[n])
        for polygon in polygons
        for corner, foot in (ends, ends[::-1])
        for n in range(len(polygon))
        if corner in polygon and foot not in polygon and corner not in (polygon[n - 1], polygon[n])
    ]
    if scene.is_drawn(*ends):
        options.sort(key=lambda option: round(abs(offset(*sketch.at(option[1:]))) + sketch.distance(*option[1:]), 1))
    return scene.choose(f"side for {''.join(one.points)}", options, 0.05)


def _altitude(scene: Scene, one: Thing, other: Thing) -> None:
    corner, foot, a, b = _foot_and_side(scene, one, other)
    _on_line(scene, foot, a, b)
    scene.conditions.append(perpendicular(corner, foot, a, b))


def _midsegment(scene: Scene, one: Thing, other: Thing) -> None:
    p = scene.base_first(described(scene, other))
    sides = list(pairwise((*p, p[0])))
    for end, usual in zip(scene.segment(one), (sides[-1], sides[1 if len(p) == 4 else 0]), strict=True):
        drawn = min(sides, key=lambda side: scene.sketch.distance(end, *side))
        _halfway(scene, end, *(drawn if scene.is_drawn(end, *p) else usual))


def _median(scene: Scene, one: Thing, other: Thing) -> None:
    if len(other.points) == 4 or CORNERS.get(other.kind) == 4:
        _midsegment(scene, one, other)
    else:
        _halfway(scene, *_foot_and_side(scene, one, other)[1:])


def _hypotenuse(scene: Scene, one: Thing, other: Thing) -> None:
    (a, b), polygon = scene.segment(one), described(scene, other)
    corner = min(set(polygon) - {a, b})
    scene.conditions.append(perpendicular(corner, a, corner, b))


def _centre(relation: str) -> Callable[[Scene, Thing, Thing], None]:
    def weights(corners: Array) -> Array:
        facing = np.roll(sides_of(corners), -1, axis=0)
        wide = (facing**2).sum(axis=0) - 2 * facing**2
        special = {
            "incenter": facing,
            "circumcenter": facing**2 * wide,
            "orthocenter": wide.prod(axis=0) / (wide + 1e-30),
        }
        return special[relation] if relation in special and len(corners) == 3 else np.ones_like(facing)

    def add(scene: Scene, one: Thing, other: Thing) -> None:
        if other.kind in _CIRCLES:
            scene.circle(Thing("circle", one.points))
            return
        (point,), corners = scene.points(one.points, 1), list(described(scene, other))
        scene.suggest(point, complex(scene.sketch.at(corners).mean()))
        scene.conditions.append(
            lambda f: parts(f.points[point] - (f.points[corners] * (w := weights(f.points[corners]))).sum(0) / w.sum(0))
        )

    return add


_RELATIONS: dict[str, Callable[[Scene, Thing, Thing], None]] = {
    "on": lambda scene, one, other: _on(scene, one.points, other, (0.0, 1.0) if other.kind == "points" else None),
    "beyond": lambda scene, one, other: _on(scene, one.points, other, (1.0, 1e3)),
    "meets": lambda scene, one, other: None,
    "parallel": _parallel,
    "perpendicular": _perpendicular,
    "bisector": _bisector,
    "bisects": _bisects,
    "midpoint": _midpoint,
    "diameter": _diameter,
    "similar": lambda scene, one, other: alike(scene, one, other, same_size=False),
    "congruent": lambda scene, one, other: alike(scene, one, other, same_size=True),
    "inscribed": _inscribed,
    "median": _median,
    "altitude": _altitude,
    "midsegment": _midsegment,
    "hypotenuse": _hypotenuse,
    **{name: _centre(name) for name in ("center", "centroid", "incenter", "circumcenter", "orthocenter")},
}


def add_fact(scene: Scene, fact: Fact) -> None:
    """Raises `ProgramError` if the figure lacks what the fact speaks of."""
    first = fact.things[0] if fact.things else Thing()
    if fact.relation == "=":
        equate(scene, fact.sides)
    elif fact.relation == "is":
        if first.kind in _CIRCLES:
            scene.circle(first)
        else:
            described(scene, first)
    elif fact.relation == "congruent" and (first.kind in ("angle", "arc") or len(first.points) == 2):
        equate(scene, tuple(Measure("size", (thing,)) for thing in fact.things))
    elif fact.relation == "tangent":
        _tangent(scene, first, fact.things[1], fact.at)
    else:
        for thing in fact.things if fact.at else ():
            _on(scene, fact.at, thing)
        for one, other in pairwise(fact.things):
            _RELATIONS[fact.relation](scene, one, other)
