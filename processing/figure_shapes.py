"""What it means to be a parallelogram, a regular polygon or one of two similar figures."""

import math
from itertools import combinations

import numpy as np

from .errors import ProgramError
from .figure_fitting import Array, Figure, Formula, parts, sides_of, signed_area, turn
from .figure_scene import Scene
from .figure_sketch import Polygon
from .figure_syntax import CORNERS, Thing


def parallel(a: int, b: int, c: int, d: int) -> Formula:
    return lambda f: turn(f.points[b] - f.points[a], f.points[d] - f.points[c]).imag


def perpendicular(a: int, b: int, c: int, d: int) -> Formula:
    return lambda f: turn(f.points[b] - f.points[a], f.points[d] - f.points[c]).real


def equal_lengths(*pairs: tuple[int, int, int, int]) -> Formula:
    a, b, c, d = map(list, zip(*pairs, strict=True))
    return lambda f: np.abs(f.points[a] - f.points[b]) - np.abs(f.points[c] - f.points[d])


def _regular(scene: Scene, polygon: Polygon) -> None:
    corners, places = list(polygon), scene.sketch.at(polygon)
    step = np.exp(math.copysign(math.tau, signed_area(places)) * 1j / len(polygon))

    def misses(figure: Figure) -> Array:
        spokes = figure.points[corners] - figure.points[corners].mean(axis=0)
        return parts(spokes[1:] - spokes[:-1] * step)

    scene.conditions.append(misses)
    # A point in the middle of a regular polygon is its centre.
    for point in range(scene.sketch.drawn):
        if abs(scene.sketch.places[point] - places.mean()) < 0.1 * abs(places[0] - places.mean()):
            scene.conditions.append(lambda f, p=point: parts(f.points[p] - f.points[corners].mean(axis=0)))  # type: ignore[misc]


def described(scene: Scene, thing: Thing) -> Polygon:
    """The polygon, with the conditions that the words for it set."""
    polygon = scene.polygon(thing)
    words = {thing.kind, *thing.adjectives}
    turned = [polygon[n:] + polygon[:n] for n in range(len(polygon))]

    def one_of(options: list[Formula]) -> None:
        # A figure with neither names nor a picture is ours to lay out.
        is_ours = not thing.points and not scene.is_drawn(*polygon) and not set(polygon) <= set(scene.names.values())
        if scene.is_drawn(*polygon):  # The drawing may plainly show which sides are meant.
            drawn = Figure(np.array(scene.sketch.places), None, None, None)
            misses = sorted((float(np.abs(option(drawn)).sum()), n) for n, option in enumerate(options))
            if misses[1][0] > 0.08 + 3 * misses[0][0]:
                options = [
                    scene.choose(f"layout of {polygon} {len(scene.eithers)}", [options[n] for _, n in misses], 0.1)
                ]
        scene.eithers.append(options[:1] if is_ours else options)

    if "regular" in words or "square" in words or ("equilateral" in words and len(polygon) == 3):
        _regular(scene, polygon)
    elif "equilateral" in words:
        scene.conditions.append(lambda f: np.diff(sides_of(f.points[list(polygon)]), axis=0))
    elif len(polygon) == 3:
        if "right" in words:
            one_of([perpendicular(c, a, c, b) for a, b, c in turned])
        if "isosceles" in words:
            one_of([equal_lengths((c, a, c, b)) for a, b, c in turned])
    elif len(polygon) == 4:
        a, b, c, d = polygon
        if words & {"parallelogram", "rectangle", "rhombus"}:
            scene.conditions.append(lambda f: parts(f.points[a] + f.points[c] - f.points[b] - f.points[d]))
        if "rectangle" in words:
            scene.conditions.append(perpendicular(a, b, b, c))
        if "rhombus" in words:
            scene.conditions.append(equal_lengths((a, b, b, c)))
        if "kite" in words:
            one_of([equal_lengths((a, b, a, d), (c, b, c, d)) for a, b, c, d in turned[:2]])
        if "trapezoid" in words:
            one_of([parallel(a, b, d, c) for a, b, c, d in turned[:2]])
            if "isosceles" in words:
                scene.conditions.append(equal_lengths((a, c, b, d)))
            if "right" in words:
                one_of([perpendicular(c, b, c, d) for _, b, c, d in turned])
    return polygon


def _unlikeness(scene: Scene, first: Polygon, second: Polygon) -> float:
    pairs = np.array(list(combinations(range(len(first)), 2))).T
    a, b = (np.abs(np.subtract(*scene.sketch.at(polygon)[pairs])) for polygon in (first, second))
    return float(np.abs(a / a.mean() - b / b.mean()).mean())


def _orders(polygon: Polygon) -> list[Polygon]:
    return [way[n:] + way[:n] for way in (polygon, polygon[::-1]) for n in range(len(polygon))]


def similar_pair(scene: Scene, one: Thing, other: Thing) -> tuple[Polygon, Polygon]:
    """Two polygons with their corners in step: by their names, or else as they are drawn."""
    if one.points and other.points:
        first, second = described(scene, one), described(scene, other)
        if len(first) != len(second):
            raise ProgramError("Figures with unlike numbers of corners cannot be matched.")
        return first, second
    sketch, count = scene.sketch, CORNERS.get(one.kind, 0)
    pairs = [(a, b) for a, b in combinations(sketch.outlines(), 2) if len(a) == len(b) == (count or len(a))]
    if not pairs:
        drawn = (sketch.polygons(size)[:8] for size in ((count,) if count else (3, 4)))
        pairs = [pair for polygons in drawn for pair in combinations(polygons, 2)]
    pairs = [(a, b) if sketch.at(a).real.mean() < sketch.at(b).real.mean() else (b, a) for a, b in pairs]
    ranked = sorted((_unlikeness(scene, a, order), a, order) for a, b in pairs for order in _orders(b))
    _, first, second = scene.choose(
        "pair of like figures", ranked, lambda o: 0.7 * math.exp(25 * (ranked[0][0] - o[0]))
    )
    for polygon in (first, second):
        scene.shapes.setdefault(polygon, set())
    scene.used.update(first + second)
    return first, second


def alike(scene: Scene, one: Thing, other: Thing, same_size: bool) -> None:
    first, second = similar_pair(scene, one, other)
    a, b = np.array(list(combinations(range(len(first)), 2))).T

    def misses(figure: Figure) -> Array:
        ours, theirs = (np.abs(figure.points[np.array(p)[a]] - figure.points[np.array(p)[b]]) for p in (first, second))
        return ours - theirs if same_size else ours / ours.mean(axis=0) - theirs / theirs.mean(axis=0)

    scene.conditions.append(misses)
