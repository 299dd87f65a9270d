"""Finds what a shaded region is made of: whole polygons, discs, sectors and segments, and its border."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, permutations

import numpy as np

from .errors import ProgramError
from .figure_fitting import Array, Formula, cross, signed_area, turn
from .figure_scene import Scene

_MAX_PIECES = 8
# The share of the shaded samples that the pieces may get wrong, since they are drawn roughly.
_MAX_MISFIT = 0.08
# How far from a stroke its two sides are looked at, as a share of the picture.
_BESIDE = 0.025


def _samples(scene: Scene, shaded: bool) -> tuple[Array, Array]:
    """Places all over the picture, and 1 for each that is shaded, or that is enclosed."""
    sketch = scene.sketch
    marked = [(complex(*place), r.is_shaded if shaded else r.is_enclosed) for r in sketch.regions for place in r.places]
    places = np.array([place for place, _ in marked], dtype=complex)
    return (places - sketch.origin) / sketch.unit, np.array([counts for _, counts in marked], dtype=float)


def _check_found(counts: Array, shaded: bool) -> None:
    if not counts.any():
        raise ProgramError(f"No {'shaded' if shaded else 'closed'} region was found in the picture.")


def _polygons(scene: Scene, samples: Array) -> Iterator[tuple[Array, Formula]]:
    sketch = scene.sketch
    for polygon in dict.fromkeys([*sketch.outlines(), *sketch.polygons(3)[:40], *sketch.polygons(4)[:40]]):
        spokes = sketch.at(polygon)[:, None] - samples
        is_inside = np.abs(np.angle(turn(spokes, np.roll(spokes, -1, axis=0))).sum(axis=0)) > math.pi
        yield is_inside, lambda f, corners=list(polygon): np.abs(signed_area(f.points[corners]))  # type: ignore[misc]


def _sweep(a: int, centre: int, b: int) -> Formula:
    return lambda f: np.angle(turn(*(f.points[[a, b]] - f.points[centre]))) % math.tau


def _rounds(scene: Scene, samples: Array) -> Iterator[tuple[Array, Formula]]:
    sketch = scene.sketch
    for number, circle in enumerate(sketch.circles):
        centre = sketch.places[circle.centre]
        in_disc = np.abs(samples - centre) < circle.radius
        yield in_disc, lambda f, n=number: math.pi * f.radii[n] ** 2  # type: ignore[misc]
        for a, b in permutations(circle.points[:10], 2):
            sweep = _sweep(a, circle.centre, b)
            if sketch.line_through(a, circle.centre) and sketch.line_through(b, circle.centre):
                swept = np.angle(turn(sketch.places[a] - centre, samples - centre)) % math.tau
                in_sector = in_disc & (swept < math.radians(sketch.angle(a, circle.centre, b) % 360))
                yield in_sector, lambda f, n=number, s=sweep: f.radii[n] ** 2 * s(f) / 2  # type: ignore[misc]
            in_segment = in_disc & (cross(sketch.places[b] - sketch.places[a], samples - sketch.places[a]) < 0)
            if sketch.line_through(a, b) or abs(sketch.angle(a, circle.centre, b)) > 170:
                yield in_segment, lambda f, n=number, s=sweep: f.radii[n] ** 2 * (s(f) - np.sin(s(f))) / 2  # type: ignore[misc]


def is_major_sector(scene: Scene, number: int, corner: tuple[int, ...]) -> bool:
    """Whether the sector is outside the corner: as it is shaded or outlined, or else as the angle is given."""
    sketch, (a, centre, b) = scene.sketch, corner
    has_shading = any(region.is_shaded for region in sketch.regions)
    samples, counts = _samples(scene, has_shading)
    spokes = samples - sketch.places[centre]
    swept = np.angle(turn(sketch.places[a] - sketch.places[centre], spokes), deg=True) / sketch.angle(a, centre, b)
    in_disc, in_corner = np.abs(spokes) < sketch.circles[number].radius, (swept > 0) & (swept < 1)
    minor, major = (counts[in_disc & part].sum() / max((in_disc & part).sum(), 1) for part in (in_corner, ~in_corner))
    return bool(major > minor) if abs(major - minor) > 0.5 else set(corner) in scene.reflex


def _edges(scene: Scene) -> Iterator[tuple[tuple[int, ...], complex, complex, Formula]]:
    """Each stretch of a line or a circle: its ends, its middle, a direction across it, and its length."""
    sketch = scene.sketch
    for a, b in (pair for line in sketch.lines for pair in pairwise(line)):
        start, stop = sketch.at((a, b))
        across = 1j * turn(1, stop - start)
        yield (a, b), (start + stop) / 2, across, lambda f, a=a, b=b: np.abs(f.points[a] - f.points[b])  # type: ignore[misc]
    for number, circle in enumerate(sketch.circles):
        centre, ring = sketch.places[circle.centre], [point for point in circle.points if scene.is_drawn(point)]
        ring.sort(key=lambda point: np.angle(sketch.places[point] - centre))
        if len(ring) < 2:
            yield (), centre + circle.radius, 1, lambda f, n=number: math.tau * f.radii[n]  # type: ignore[misc]
        for a, b in pairwise(ring + ring[:1] * (len(ring) > 1)):
            half = math.radians(sketch.angle(a, circle.centre, b) % 360 / 2)
            out, sweep = turn(1, sketch.places[a] - centre) * np.exp(1j * half), _sweep(a, circle.centre, b)
            yield (a, b), centre + circle.radius * out, out, lambda f, n=number, s=sweep: f.radii[n] * s(f)  # type: ignore[misc]


def region_perimeter(scene: Scene, shaded: bool) -> Formula:
    """The stretches that have the region on just one side."""
    samples, counts = _samples(scene, shaded)
    _check_found(counts, shaded)
    step = _BESIDE * max(np.ptp(samples.real), np.ptp(samples.imag))
    border = [
        (ends, length)
        for ends, middle, across, length in _edges(scene)
        if sum(counts[np.abs(samples - middle - side * across).argmin()] for side in (step, -step)) == 1
    ]
    if not border or any(count % 2 for count in Counter(end for ends, _ in border for end in ends).values()):
        raise ProgramError("The region's border is not made of lines and arcs that were read from the picture.")
    return lambda f: sum(length(f) for _, length in border)


def region_area(scene: Scene, shaded: bool) -> Formula:
    """Of what is shaded, or of the whole figure. The picture says which pieces count, but not how large they are."""
    samples, left = _samples(scene, shaded)
    _check_found(left, shaded)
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
