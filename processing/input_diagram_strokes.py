"""Fits circles and straight lines to the centre lines of a figure's ink."""

from collections.abc import Iterator
from math import tau

import numpy as np

from .input_diagram_ink import OWN, Ink, grown, places_of, sample, shapes_of, skeleton
from .input_diagram_shapes import Ring, Straight, Stroke, across, heading, length, main_axis, runs
from .input_vision import cv2

_MOST_SEEDS = 300
_MOST_RINGS = 8


class _Trace:
    """The pixels of the centre lines, with the direction at each, and which of them no stroke has explained yet."""

    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        self.near_ink = grown(ink.large)
        drawn, other = ink.large.copy(), ink.layers > OWN
        if other.any():
            shapes, stats = shapes_of(other)
            drawn[other] &= (np.hypot(stats[:, 2], stats[:, 3]) >= 3.2 * ink.letter)[shapes[other]]
        thin = skeleton(drawn)
        self.places = places_of(thin)
        self.layers = sample(ink.layers, self.places)
        self.free = np.ones(len(self.places), bool)
        self.index = np.zeros(thin.shape, np.int32)
        self.index[thin.view(bool)] = np.arange(len(self.places))
        window = np.mgrid[-5:6, -5:6].reshape(2, -1).T
        window = window[length(window) <= 5.5]
        x, y = self.places.astype(int).T
        row = thin.shape[1]  # The margin is wider than the window.
        around = thin.take((y * row + x)[:, None] + (window[:, 1] * row + window[:, 0]), mode="clip")
        doubled = around @ np.stack([window[:, 0] ** 2 - window[:, 1] ** 2, 2 * window.prod(1)], 1).astype(np.float32)
        self.directions = heading(np.arctan2(doubled[:, 1], doubled[:, 0], dtype=float) / 2)
        contours = cv2.findContours(thin, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        self.paths = sorted((path[:, 0] for path in contours if len(path) > 20), key=len, reverse=True)[:100]

    def is_free(self, path: np.ndarray) -> np.ndarray:
        return self.free[self.index[path[:, 1], path[:, 0]]]

    def claim(self, stroke: Stroke, support: np.ndarray) -> None:
        places = self.places[support]
        stroke.layer = int(np.bincount(sample(self.ink.layers, places)).argmax())
        places = places[:: len(places) // 40 + 1]
        normals = np.broadcast_to(stroke.normal(places), places.shape)
        cuts = sample(self.ink.large, places[:, None] + np.arange(-9, 9, 0.5)[:, None] * normals[:, None])
        stroke.pen = float(np.sort(cuts.sum(1))[len(cuts) * 2 // 5]) / 2
        self.free &= stroke.distance(self.places) > 0.5 * stroke.pen + 1.2


def _circle_through(places: np.ndarray) -> Ring:
    middle = places.mean(0)
    moved = places - middle
    centre = np.linalg.solve(moved.T @ moved + 1e-6 * np.eye(2), moved.T @ (moved**2).sum(1)) / 2
    return Ring(middle + centre, float(length(moved - centre).mean()))


def _grow_ring(trace: _Trace, ring: Ring) -> tuple[Ring, np.ndarray] | None:
    """The circle or arc that `ring` settles on, with the pixels that support it."""
    ink = trace.ink
    for band in (5, 6, 6, 6, 4, 3, 2.5):
        turns = ring.along(trace.places)
        aligned = np.abs((heading(turns) * trace.directions).sum(1)) < 0.3
        support = trace.free & aligned & (np.abs(ring.offset(trace.places)) < band)
        if support.sum() < 2 * ink.letter:
            return None
        places, turns = trace.places[support], turns[support]
        if len(np.unique((turns * 24 / tau).astype(int))) < (11 if band > 4 else 17):
            ring = _circle_through(places)
            continue
        terms = np.column_stack([np.ones(len(turns)), heading(turns), heading(2 * turns)])
        fit = np.linalg.lstsq(terms, length(places - ring.centre), rcond=None)[0]
        ring = Ring(ring.centre + fit[1:3], float(fit[0]), fit[3:])
    if not 1.2 * ink.letter < ring.radius < max(ink.large.shape) or length(ring.squash) > 0.1 * ring.radius:
        return None
    steps = int(tau * ring.radius)
    inked = sample(trace.near_ink, ring.at(np.arange(steps) * tau / steps))
    if inked.mean() < 0.9:
        first, last = max(runs(np.tile(inked, 2), 4), key=lambda run: run[1] - run[0], default=(0, 0))
        ring.start, ring.span = first * tau / steps % tau, min((last - first) * tau / steps, tau)
        support &= ring.distance(trace.places) < 3
    drawn = ring.span * ring.radius
    if ring.span < 0.8 or drawn < 4.5 * ink.letter or support.sum() < 0.55 * drawn:
        return None
    # A polygon's sides cut in and out of the circle that fits them.
    near = trace.places[trace.free & aligned & (ring.distance(trace.places) < 5)]
    allowed = max(0.75, 0.3 * ink.scale) * (1.4 if ring.span > 0.9 * tau else 1)
    return (ring, support) if np.percentile(np.abs(ring.offset(near)), 60) < allowed else None


def _ring_seeds(trace: _Trace) -> Iterator[np.ndarray]:
    """The stretches of the paths that bend evenly: the longest first, and among those the roundest."""
    for size in (320, 160, 80):
        starts = [(path, at) for path in trace.paths for at in range(0, len(path) - size + 1, size // 2)]
        pieces = np.array([path[at : at + size : size // 20] for path, at in starts], int).reshape(-1, 20, 2)
        moved = pieces - pieces.mean(1, keepdims=True)  # (pieces, 20, 2)
        spread = moved.transpose(0, 2, 1) @ moved + 1e-6 * np.eye(2)
        centres = np.linalg.solve(spread, moved.transpose(0, 2, 1) @ (moved**2).sum(2, keepdims=True)) / 2
        radii = length(moved - centres.transpose(0, 2, 1))
        error, radius, bend = radii.std(1), radii.mean(1), np.sqrt(np.linalg.eigvalsh(spread)[:, 0] / 20)
        round_ = (error < 0.6 + size / 300) & (bend > 2 * error) & (radius > trace.ink.letter) & (radius < size**2 / 20)
        yield from pieces[round_][np.argsort(error[round_], kind="stable")]


def _find_rings(trace: _Trace) -> list[Ring]:
    rings: list[Ring] = []
    tries = 0
    for piece in _ring_seeds(trace):
        if trace.is_free(piece).mean() < 0.6:
            continue
        if found := _grow_ring(trace, _circle_through(piece.astype(float))):
            trace.claim(*found)
            rings.append(found[0])
        if (tries := tries + 1) > 30 or len(rings) == _MOST_RINGS:
            break
    return rings


def follow(line: Straight, inked: np.ndarray, gap: float) -> None:
    """Stretches `line` both ways from its origin for as long as there is ink."""
    reach = max(inked.shape) * 3 // 2
    stretches = runs(sample(inked, line.at(np.arange(-reach, reach))), gap)
    first, last = min(stretches, key=lambda run: max(run[0] - reach, reach - run[1]), default=(reach, reach))
    line.start, line.stop = first - reach, last - reach


def _is_bent(trace: _Trace, line: Straight) -> bool:
    """Whether a short line only cuts across a small arc."""
    near = trace.free & (np.abs(trace.directions @ line.direction) > 0.8) & (line.distance(trace.places) < 4)
    if near.sum() < 12:
        return False
    along, offset = line.along(trace.places[near]), line.offset(trace.places[near])
    bend = np.linalg.lstsq(np.vander(along, 3), offset, rcond=None)[0][0]
    return bool(abs(bend) * np.ptp(along) ** 2 / 4 > max(1.2, 0.55 * trace.ink.scale, 0.035 * np.ptp(along)))


def _grow_line(trace: _Trace, seed: np.ndarray) -> tuple[Straight, np.ndarray] | None:
    line = Straight(*main_axis(seed), 0, 0)
    support = trace.free
    alike = trace.free & (trace.layers == np.bincount(sample(trace.ink.layers, seed)).argmax())
    for _ in range(4):
        follow(line, trace.near_ink, 3)
        aligned = np.abs(trace.directions @ across(line.direction)) < 0.35
        last, support = support, alike & aligned & (line.distance(trace.places) < max(2, 0.6 * trace.ink.scale))
        if support.sum() < 8:
            return None
        if (support == last).all():
            break
        line = Straight(*main_axis(trace.places[support]), 0, 0)
    follow(line, trace.near_ink, 3)
    along = np.sort(line.along(trace.places[support]))
    line.sure = (along[1], along[-2])
    if line.stop - line.start < 100 and _is_bent(trace, line):
        return None
    # Diagonal pixels are further apart.
    own = support.sum() / np.abs(line.direction).max()
    return (line, support) if own > max(0.45 * trace.ink.letter, 0.2 * (line.stop - line.start)) else None


def _find_lines(trace: _Trace) -> list[Straight]:
    seeds = []
    for path in trace.paths:
        corners = cv2.approxPolyDP(path, 2.0, True)[:, 0].astype(float)
        seeds += list(zip(corners, np.roll(corners, 1, 0), strict=True))
    lines, free = [], trace.places[trace.free]
    for first, last in sorted(seeds, key=lambda seed: -length(seed[0] - seed[1]))[:_MOST_SEEDS]:
        size = float(length(last - first))
        if size < 0.5 * trace.ink.letter:
            break
        chord = Straight(first, (last - first) / size, 0.1 * size, 0.9 * size)
        seed = free[chord.distance(free) < 2.2]
        if len(seed) > max(6, 0.35 * size) and (found := _grow_line(trace, seed)):
            trace.claim(*found)
            lines.append(found[0])
            free = trace.places[trace.free]
    return lines


def joined(lines: list[Straight], rings: list[Ring], ink: Ink, any_colour: bool) -> list[Straight]:
    """Makes one line of those that continue each other: a bent photograph's, or a side and its dashed extension."""
    kept: list[Straight] = []
    strokes: list[Stroke] = [*lines, *rings]
    for line in sorted(lines, key=lambda line: line.sure[0] - line.sure[1]):
        for index, other in enumerate(kept):
            ends = other.along(line.at(np.array([line.start, line.stop])))
            gap = max(ends.min() - other.stop, other.start - ends.max())
            if gap > 1.8 * ink.letter or abs(line.direction @ other.direction) < 0.99:
                continue
            if line.layer != other.layer and not any_colour:
                continue
            if gap > (ink.letter if line.dashed or other.dashed else 5):
                # A label may be printed over a line, but two shapes in a row stay apart.
                facing = other.at(
                    np.array([other.stop, ends.min()] if ends.min() > other.stop else [other.start, ends.max()])
                )
                rest = [s for s in strokes if s is not line and abs(s.normal(facing[0]) @ other.direction) > 0.1]
                if not any_colour or any(stroke.distance(facing).min() < 2 * ink.slack for stroke in rest):
                    continue
            places = np.concatenate([part.at(np.arange(part.sure[0], part.sure[1] + 1, 2)) for part in (line, other)])
            both = Straight(*main_axis(places), 0, 0, layer=other.layer, pen=max(other.pen, line.pen))
            if np.abs(both.offset(places)).max() < 0.6 * ink.slack:
                ends = both.along(np.array([part.at(end) for part in (line, other) for end in (part.start, part.stop)]))
                both.start, both.stop, both.dashed = ends.min(), ends.max(), line.dashed or other.dashed
                both.sure = (both.along(places).min(), both.along(places).max())
                kept[index] = both
                break
        else:
            kept.append(line)
    return kept


def find_strokes(ink: Ink) -> tuple[list[Straight], list[Ring]]:
    """The solid strokes. Short lines among them may yet turn out to be parts of marks or letters."""
    trace = _Trace(ink)
    rings = _find_rings(trace)
    return joined(_find_lines(trace), rings, ink, any_colour=False), rings
