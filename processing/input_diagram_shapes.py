"""The two kinds of stroke in a figure, and where they meet."""

from dataclasses import dataclass, field
from functools import cached_property
from math import hypot, tau

import numpy as np


def across(direction: np.ndarray) -> np.ndarray:
    return np.array([-direction[1], direction[0]])


def length(vectors: np.ndarray) -> np.ndarray:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def bearing(vectors: np.ndarray) -> np.ndarray:
    """From 0 to 2π, clockwise as seen."""
    return np.arctan2(vectors[..., 1], vectors[..., 0]) % tau


def heading(angles: np.ndarray | float) -> np.ndarray:
    directions = np.empty((*np.shape(angles), 2))
    directions[..., 0], directions[..., 1] = np.cos(angles), np.sin(angles)
    return directions


def main_axis(places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The middle and the direction of the line that fits best."""
    middle = places.mean(0)
    x, y = (places - middle).T
    return middle, heading(0.5 * np.arctan2(2 * x @ y, x @ x - y @ y))


@dataclass(eq=False)
class Straight:
    """Ink runs along it from `start` to `stop`. Near its ends that may be another stroke's; within `sure` it is not."""

    origin: np.ndarray
    direction: np.ndarray
    start: float
    stop: float
    sure: tuple[float, float] = (0.0, 0.0)
    layer: int = 1
    pen: float = 0.0
    dashed: bool = False

    @cached_property
    def sideways(self) -> np.ndarray:
        return across(self.direction)

    def at(self, along: np.ndarray | float) -> np.ndarray:
        return self.origin + np.multiply.outer(along, self.direction)

    def path(self) -> np.ndarray:
        return self.at(np.array([self.start, self.stop]))

    def along(self, places: np.ndarray) -> np.ndarray:
        return (places - self.origin) @ self.direction

    def offset(self, places: np.ndarray) -> np.ndarray:
        return (places - self.origin) @ self.sideways

    def normal(self, place: np.ndarray) -> np.ndarray:
        return self.sideways

    def distance(self, places: np.ndarray) -> np.ndarray:
        moved = places - self.origin
        along, offset = moved @ self.direction, moved @ self.sideways
        if moved.ndim == 1:  # Most calls are for one place, where arrays only cost.
            return np.float64(hypot(offset, max(self.start - along, along - self.stop, 0)))  # type: ignore[return-value]
        past = np.maximum(np.maximum(self.start - along, along - self.stop), 0)
        return np.sqrt(offset * offset + past * past)


@dataclass(eq=False)
class Ring:
    """A circle, or `span` of one, clockwise from `start`. `squash` lets it be a little oval, as in a photograph."""

    centre: np.ndarray
    radius: float
    squash: np.ndarray = field(default_factory=lambda: np.zeros(2))
    start: float = 0.0
    span: float = tau
    layer: int = 1
    pen: float = 0.0

    def at(self, along: np.ndarray | float) -> np.ndarray:
        return self.centre + heading(along) * (self.radius + heading(2 * along) @ self.squash)[..., None]

    def path(self) -> np.ndarray:
        return self.at(self.start + np.linspace(0, self.span, 64))

    def along(self, places: np.ndarray) -> np.ndarray:
        return bearing(places - self.centre)

    def offset(self, places: np.ndarray) -> np.ndarray:
        x, y = places[..., 0] - self.centre[0], places[..., 1] - self.centre[1]
        squared = x * x + y * y + 1e-9
        return (
            np.sqrt(squared) - self.radius - ((x * x - y * y) * self.squash[0] + 2 * x * y * self.squash[1]) / squared
        )

    def normal(self, place: np.ndarray) -> np.ndarray:
        return heading(self.along(place))

    def distance(self, places: np.ndarray) -> np.ndarray:
        if self.span == tau:
            return np.abs(self.offset(places))
        turn = (self.along(places) - self.start) % tau
        return np.hypot(self.offset(places), self.radius * np.maximum(np.minimum(turn - self.span, tau - turn), 0))


Stroke = Straight | Ring


def meetings(first: Stroke, second: Stroke, slack: float) -> tuple[list[np.ndarray], bool]:
    """Where the two would meet if they were drawn in full, and whether they only touch there."""
    if isinstance(first, Straight) and isinstance(second, Straight):
        sine = first.direction @ across(second.direction)
        return [first.at(-second.offset(first.origin) / sine)] if abs(sine) > 0.04 else [], False
    if isinstance(first, Ring) and isinstance(second, Ring):
        apart = float(length(second.centre - first.centre))
        if apart < 3 * slack:
            return [], False
        towards = (second.centre - first.centre) / apart
        for touch in (first.centre + first.radius * towards, first.centre - first.radius * towards):
            if abs(second.offset(touch)) < slack:
                return [touch], True
        foot = first.centre + towards * (apart**2 + first.radius**2 - second.radius**2) / (2 * apart)
        return meetings(Straight(foot, across(towards), 0, 0), first, 0)
    line, ring = (first, second) if isinstance(first, Straight) else (second, first)
    assert isinstance(line, Straight) and isinstance(ring, Ring)
    foot = line.at(line.along(ring.centre))
    if abs(ring.offset(foot)) < slack:
        return [foot], True
    half = ring.radius**2 - line.offset(ring.centre) ** 2
    return [foot + side * np.sqrt(half) * line.direction for side in (-1, 1) if half > 0], False


def nearest_to_all(strokes: list[Stroke], place: np.ndarray) -> tuple[np.ndarray, float]:
    """`place` moved as near as it can be to every stroke, and how firmly they fix it."""
    normals = np.array([stroke.normal(place) for stroke in strokes])
    offsets = np.array([stroke.offset(place) for stroke in strokes])
    (a, b), (_, d) = normals.T @ normals + 0.003 * np.eye(2)
    firmness = a * d - b * b
    return place - np.array([[d, -b], [-b, a]]) @ (normals.T @ offsets) / firmness, float(firmness)


def runs(flags: np.ndarray, gap: float = 0) -> list[tuple[int, int]]:
    """The first and last index of each stretch of true flags, bridging gaps up to `gap`."""
    indices = np.flatnonzero(flags)
    if not len(indices):
        return []
    breaks = np.flatnonzero(np.diff(indices) > gap + 1)
    return list(zip(indices[[0, *breaks + 1]].tolist(), indices[[*breaks, -1]].tolist(), strict=True))
