"""Finds what a shaded region is made of: whole polygons, discs, sectors and segments, added and taken away."""

import math
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from .errors import ProgramError
from .figure_fitting import Array, Figure, Formula, cross, signed_area, turn
from .figure_scene import Scene

_MAX_PIECES = 8
# The share of the shaded samples that the pieces may get wrong, since they are drawn roughly.
_MAX_MISFIT = 0.08


def _polygons(scene: Scene, samples: Array) -> Iterator[tuple[Array, Formula]]:
    sketch = scene.sketch
    for polygon in dict.fromkeys([*sketch.outlines(), *sketch.polygons(3)[:40], *sketch.polygons(4)[:40]]):
        spokes = sketch.at(polygon)[:, None] - samples
        is_inside = np.abs(np.angle(turn(spokes, np.roll(spokes, -1, axis=0))).sum(axis=0)) > math.pi
        yield is_inside, lambda f, corners=list(polygon): np.abs(signed_area(f.points[corners]))  # type: ignore[misc]


def _rounds(scene: Scene, samples: Array) -> Iterator[tuple[Array, Formula]]:
    sketch = scene.sketch
    for number, circle in enumerate(sketch.circles):
        centre = sketch.places[circle.centre]
        in_disc = np.abs(samples - centre) < circle.radius
        yield in_disc, lambda f, n=number: math.pi * f.radii[n] ** 2  # type: ignore[misc]
        for a, b in permutations(circle.points[:10], 2):

            def sweep(f: Figure, ends: list[int] = [a, b], middle: int = circle.centre) -> Array:  # noqa: B006
                return np.angle(turn(*(f.points[ends] - f.points[middle]))) % math.tau

            if sketch.line_through(a, circle.centre) and sketch.line_through(b, circle.centre):
                swept = np.angle(turn(sketch.places[a] - centre, samples - centre)) % math.tau
                in_sector = in_disc & (swept < math.radians(sketch.angle(a, circle.centre, b) % 360))
                yield in_sector, lambda f, n=number, s=sweep: f.radii[n] ** 2 * s(f) / 2  # type: ignore[misc]
            in_segment = in_disc & (cross(sketch.places[b] - sketch.places[a], samples - sketch.places[a]) < 0)
            if sketch.line_through(a, b) or abs(sketch.angle(a, circle.centre, b)) > 170:
                yield in_segment, lambda f, n=number, s=sweep: f.radii[n] ** 2 * (s(f) - np.sin(s(f))) / 2  # type: ignore[misc]


def region_area(scene: Scene, shaded: bool) -> Formula:
    """Of what is shaded, or of the whole figure. The picture says which pieces count, but not how large they are."""
    sketch = scene.sketch
    marked = [(complex(*place), r.is_shaded if shaded else r.is_enclosed) for r in sketch.regions for place in r.places]
    left = np.array([counts for _, counts in marked], dtype=float)
    if not left.any():
        raise ProgramError(f"No {'shaded' if shaded else 'closed'} region was found in the picture.")
    samples = (np.array([place for place, _ in marked]) - sketch.origin) / sketch.unit
    pieces = [*_polygons(scene, samples), *_rounds(scene, samples)]
    covers = np.array([cover for cover, _ in pieces], dtype=float).reshape(len(pieces), len(samples))
    signed = np.concatenate([covers, -covers])

    def extended(start: int) -> tuple[float, list[int]]:
        rest, taken = left - signed[start], [start]
        while len(taken) < _MAX_PIECES:
            gains = np.abs(rest).sum() - np.abs(rest - signed).sum(axis=1)
            if gains.max() < 0.02 * left.sum():
                break
            taken.append(int(gains.argmax()))
            rest = rest - signed[taken[-1]]
        return float(np.abs(rest).sum() / left.sum()) + 0.015 * len(taken), taken

    # A ring is first of all a disc, though most of that is not shaded: so start from the pieces that cover most.
    covered, fits = covers @ left, covers @ (2 * left - 1)
    starts = sorted({*np.argsort(-covered, kind="stable")[:6].tolist(), *np.argsort(-fits, kind="stable")[:4].tolist()})
    misfit, taken = min(map(extended, starts), default=(1.0, []))
    if misfit > _MAX_MISFIT + 0.015 * len(taken):
        raise ProgramError("The region is not made of pieces that were read from the picture.")
    return lambda f: sum((1 if n < len(pieces) else -1) * pieces[n % len(pieces)][1](f) for n in taken)
