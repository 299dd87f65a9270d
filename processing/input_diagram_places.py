"""Lists the places that a label might belong to, and describes how well each fits, for the scorer to weigh."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, permutations
from math import copysign, degrees, dist, fabs, log, log1p, pi, tau

import numpy as np

from .input_diagram_labels import Label
from .input_diagram_scene import Scene
from .input_diagram_shapes import Straight, across, bearing, heading, length

KINDS = ("point", "stroke", "side", "angle", "number", "arc", "nothing")
_REACH = 4.5  # in letters
_WIDE = 2.2


@dataclass(frozen=True)
class Place:
    """`target` is a point; a stroke; a side's ends; a corner; or a circle and an arc's ends."""

    kind: str
    target: tuple[int, ...]
    features: list[float]


def number_in(label: Label) -> float | None:
    found = re.fullmatch(r"(\d*\.?\d+)?(?:√(\d+))?", label.measures[0][0]) if label.measures else None
    return float(found[1] or 1) * float(found[2] or 1) ** 0.5 if found else None


def _soft(value: float | np.ndarray) -> float:
    return copysign(log1p(fabs(value)), value)


class Places:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.figure, self.letter = scene, scene.figure, scene.ink.letter
        self.spots = np.array([spot.place for spot in self.figure.spots])
        self.points = {stroke: self.figure.on(stroke) for stroke in self.figure.strokes}
        self.edges = np.array([edge for stroke in self.points for edge in pairwise(stroke.path())])
        self.corners = [self.figure.corners(index) for index in range(len(self.spots))]
        for mark in scene.corner_marks:  # A reflex angle is a place only where its arc is drawn.
            self.corners[mark.vertex] += [(mark.first, mark.second, mark.size, 0)] * (mark.size > pi)
        self.rays = [self.figure.rays(index) for index in range(len(self.spots))]
        self.measured = [label for label in scene.labels if label.measures and not self.is_name(label)]
        self.named = np.zeros(len(self.spots), bool)
        for label in filter(self.is_name, scene.labels):
            self.named[label.distance(self.spots).argmin()] = True
        self.scales = {label: scale for label in self.measured if (scale := self._scale(label)) is not None}

    @staticmethod
    def is_name(label: Label) -> bool:
        return max(label.names.values(), default=0) > max((chance for _, chance in label.measures), default=0)

    def _scale(self, label: Label) -> float | None:
        """The logarithm of units to a pixel, if the label measures the side whose middle is nearest."""
        if label.degrees or not self.figure.lines or not (value := number_in(label)):
            return None
        sides = self.spots[[ends for line in self.figure.lines for ends in combinations(self.points[line], 2)]]
        first, last = sides[length(sides.mean(1) - label.middle).argmin()]
        return log(value / (length(last - first) + 1))

    def _walls(self, start: np.ndarray, stop: np.ndarray) -> float:
        """How many strokes lie between two places, leaving out those at the second."""
        way = stop - start
        moved = self.edges - start  # (edges, 2 ends, 2)
        offsets, along = moved @ across(way), moved @ way / (length(way) + 1e-6)
        cut = offsets[:, 0] * offsets[:, 1] < 0
        (first, last), along = offsets[cut].T, along[cut]
        at = along[:, 0] + (along[:, 1] - along[:, 0]) * first / (first - last)
        return min(int(((at > 0) & (at < length(way) - 9)).sum()), 2)

    def _rival(self, label: Label, anchor: np.ndarray, place: np.ndarray, rivals: list[Label]) -> float:
        """How much nearer to `place` the label is than any other."""
        at = place.tolist()
        nearest = min((dist(other.middle.tolist(), at) for other in rivals if other is not label), default=1e4)
        return min(max((nearest - dist(anchor.tolist(), at)) / self.letter, -2), 2)

    def _describe(self, label: Label, anchor: np.ndarray) -> list[float]:
        text = label.measures[0][0] if label.measures else ""
        counts = {int(o.measures[0][0]) for o in self.measured if o.measures[0][0].isdigit() and not o.degrees}
        count = int(text) if text.isdigit() else -9
        tips = sum(len(pointer.tips) for pointer in label.pointers)
        return [
            log(max(label.names.values(), default=0) + 1e-3) / 3,
            log(max((chance for _, chance in label.measures), default=0) + 1e-3) / 3,
            label.degrees,
            label.unit is not None,
            0 < count < 17,
            (count - 1 in counts) + (count + 1 in counts),
            1 in counts,
            0 < count < 30 and set(range(1, count)) <= counts,
            (number_in(label) or 0) > 24,
            bool(re.search("[a-z]", text)),
            len(text) == 1 and text.isalpha(),
            text in ("x", "y", "z"),
            text in ("θ", "α", "β"),
            min(self.named.sum(), 4) / 2,
            tips == 1,
            tips > 1,
            any(other.degrees for other in self.measured),
            _soft(min(stroke.distance(anchor) for stroke in self.points) / self.letter),
            _soft(length(self.spots - anchor).min() / self.letter),
            _soft((label.box[2] - label.box[0]) / self.letter),
        ]

    def _points(self, label: Label, itself: Label) -> Iterator[Place]:
        anchor = label.middle
        gaps = length(self.spots - anchor) / self.letter
        names = [other for other in self.scene.labels if self.is_name(other) and other is not itself]
        for index in np.argsort(gaps, kind="stable")[:5].tolist():
            spot = self.figure.spots[index]
            away = (anchor - spot.place) / (gaps[index] * self.letter + 1e-6)
            crowding = max((away @ ray.direction for ray in self.rays[index]), default=-1)
            yield Place("point", (index,), [
                _soft(gaps[index]), _soft(label.distance(spot.place) / self.letter), _soft(gaps[index] - gaps.min()),
                self._walls(anchor, spot.place), spot.dot, spot.loose, spot.implied, min(len(spot.strokes), 4) / 2,
                index in self.figure.centres, crowding, self._rival(label, anchor, spot.place, names),
                len(spot.strokes) == 2 and len(self.rays[index]) == 4,
            ])  # fmt: skip
        for index, stroke in enumerate(self.figure.strokes):
            if (
                stroke.distance(anchor) < 1.6 * self.letter
                and stroke.distance(anchor) < abs(stroke.offset(anchor)) + 1e-9
            ):
                foot = stroke.at(stroke.along(anchor))
                free = length(self.spots - foot).min() / self.letter
                if free > 0.9:
                    fit = [label.distance(foot) / self.letter, _soft(free), isinstance(stroke, Straight)]
                    yield Place("stroke", (index,), fit)

    def _sides(self, label: Label, anchor: np.ndarray, aim: np.ndarray) -> Iterator[Place]:
        tips = np.array([tip for pointer in label.pointers for tip in pointer.tips])
        value = number_in(label)
        nearest = min(stroke.distance(anchor) for stroke in self.points)
        for line in self.figure.lines:
            if line.distance(anchor) > _REACH * self.letter and len(tips) < 2:
                continue
            points, at, offset = self.points[line], line.along(anchor), line.offset(anchor)
            along = line.along(self.spots[points])
            foot = line.at(min(max(float(at), line.start), line.stop))
            edge = abs(offset) - (0 if aim.any() else np.abs(across(line.direction)) @ (label.box[2:] - label.middle))
            walls = self._walls(anchor, foot)
            out, gap = line.sideways * np.sign(offset), line.distance(anchor)
            fenced = [any(ray.direction @ out > 0.05 for ray in self.rays[point]) for point in points]
            for i, j in combinations(range(len(points)), 2):
                size, middle = along[j] - along[i] + 1, (along[i] + along[j]) / 2
                if abs(at - middle) > 0.5 * size + 1.5 * self.letter:
                    continue
                scales = [abs(log(value / size) - s) for o, s in self.scales.items() if o is not label] if value else []
                misfit = np.abs(line.along(tips)[:, None] - along[[i, j]]).min(0).sum() if len(tips) > 1 else 0
                yield Place("side", (points[i], points[j]), [
                    _soft(abs(offset) / self.letter), _soft(edge / self.letter), abs(at - middle) / size * 2,
                    _soft(abs(at - middle) / self.letter), log(size / self.letter), min(j - i - 1, 2),
                    min(sum(fenced[i + 1 : j]), 2), min(self.named[points[i + 1 : j]].sum(), 2), walls,
                    self._walls(anchor, line.at(middle)), j - i == len(points) - 1,
                    sum(self.figure.spots[points[k]].loose and not self.named[points[k]] for k in (i, j)),
                    _soft((gap - nearest) / self.letter), _soft(misfit / self.letter),
                    -aim @ out, bool(scales), min([*scales, 1.5]) if scales else 0,
                    self._rival(label, anchor, line.at(middle), self.measured),
                    any(points[k] in self.figure.centres for k in range(i + 1, j)),
                ])  # fmt: skip

    def _angles(self, label: Label, anchor: np.ndarray, aim: np.ndarray) -> Iterator[Place]:
        gaps = length(self.spots - anchor) / self.letter
        value = number_in(label)
        tips = [tip for pointer in label.pointers for tip in pointer.tips]
        nearest = min((gap for gap, corners in zip(gaps, self.corners, strict=True) if corners), default=0)
        for vertex in np.argsort(gaps, kind="stable")[:7].tolist():
            place = self.spots[vertex]
            if not self.corners[vertex]:
                continue
            walls, turn = self._walls(anchor, place), float(bearing(anchor - place))
            edge = gaps[vertex] if aim.any() else label.distance(place) / self.letter
            for first, second, size, inside in self.corners[vertex]:
                middle = first.turn + size / 2
                off = abs((turn - middle + pi) % tau - pi)
                if off > size / 2 + 0.7 and gaps[vertex] > 1.2:
                    continue
                misjudged = abs(value - degrees(size)) if value else 0
                if size > pi:  # The scorer knows none, and is shown a wide angle.
                    off, size = off / size * _WIDE, _WIDE
                marks = [
                    m
                    for m in self.scene.corner_marks
                    if (m.vertex, m.first.turn, m.second.turn) == (vertex, first.turn, second.turn)
                ]
                arms = [length(self.spots[ray.points[0]] - place) / self.letter for ray in (first, second)]
                misfit = (
                    sum(min(ray.line.distance(tip) for tip in tips) for ray in (first, second)) if len(tips) > 1 else 0
                )
                features = [
                    _soft(gaps[vertex]), _soft(edge), _soft(gaps[vertex] - nearest), min(off / size * 2, 3), off,
                    off < size / 2, size, min(inside, 2), walls, any(mark.count for mark in marks),
                    any(not mark.count for mark in marks), _soft(edge * np.sin(size / 2)),
                    min(gaps[vertex] / (min(arms) + 0.01), 2),
                    value is not None, _soft(misjudged / 15),
                    _soft(misfit / self.letter),
                    aim @ (place - anchor) / (gaps[vertex] * self.letter + 1e-6), vertex in self.figure.centres,
                    self._rival(label, anchor, place + heading(middle) * self.letter, self.measured),
                ]  # fmt: skip
                corner = (first.points[0], vertex, second.points[0])
                yield Place("angle", corner, features)
                if value and value == int(value) < 40 and not label.degrees:
                    yield Place("number", corner, features)

    def _arcs(self, label: Label, anchor: np.ndarray) -> Iterator[Place]:
        value = number_in(label)
        for index, ring in enumerate(self.figure.rings):
            if ring.distance(anchor) > _REACH * self.letter:
                continue
            points, at, offset = self.points[ring][:16], ring.along(anchor), ring.offset(anchor)
            turns, foot = ring.along(self.spots[points]).tolist(), ring.at(at)
            walls, gap = self._walls(anchor, foot), label.distance(foot)
            for i, j in permutations(range(len(points)), 2):
                span = (turns[j] - turns[i]) % tau + 1e-3
                off = abs((at - turns[i] - span / 2 + pi) % tau - pi)
                if off < span / 2 + 0.15:
                    yield Place("arc", (index, points[i], points[j]), [
                        _soft(offset / self.letter), _soft(gap / self.letter), off / span * 2, off,
                        span / 2, min((j - i - 1) % len(points), 2), walls, value is not None,
                        _soft(abs(value - degrees(span)) / 15) if value else 0,
                        self._rival(label, anchor, ring.at(turns[i] + span / 2), self.measured),
                    ])  # fmt: skip

    def of(self, label: Label) -> list[Place]:
        """Each place's features follow those of the label itself."""
        anchor, aim = label.anchor()
        loose = [length(spot.place - anchor) / self.letter for spot in self.figure.spots if spot.loose]
        places = [Place("nothing", (), [_soft(min([*loose, 8]))])]
        if label.names:
            # A name at the end of an arrow is judged as if it stood just behind the tip.
            moved = np.tile(anchor - 0.8 * self.letter * aim - label.middle, 2)
            places += self._points(replace(label, box=label.box + moved), label)
        if label.measures:
            places += [*self._sides(label, anchor, aim), *self._angles(label, anchor, aim), *self._arcs(label, anchor)]
        own = self._describe(label, anchor)
        return [Place(place.kind, place.target, own + place.features) for place in places]
