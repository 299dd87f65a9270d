"""Gives each label its place, by the scores of a small network for each kind of place."""

import base64
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from .input_diagram_labels import Label
from .input_diagram_places import KINDS, Place, Places
from .input_diagram_scene import Scene
from .input_diagram_weights import WEIGHTS

HIDDEN = 32
_ASKED = 4.0  # added to the score of an angle's number that the question uses


@dataclass(frozen=True)
class Attachment:
    label: Label
    place: Place
    chance: float
    runner_up: Place | None
    runner_up_chance: float


@cache
def _network(kind: str) -> np.ndarray:
    """(features + 2, HIDDEN): the first layer, its bias, and the second layer."""
    return np.frombuffer(base64.b85decode(WEIGHTS[kind]), "<f2").astype(float).reshape(-1, HIDDEN)


def _scored(places: list[Place]) -> Iterator[tuple[float, Place]]:
    for kind in KINDS:
        if own := [place for place in places if place.kind == kind]:
            weights, features = _network(kind), np.array([place.features for place in own], float)
            yield from zip(np.maximum(features @ weights[:-2] + weights[-2], 0) @ weights[-1], own, strict=True)


def attach(scene: Scene, mentioned: Collection[str]) -> list[Attachment]:
    """The surest label chooses first, and a place that is taken is no longer open to the others."""
    places = Places(scene)
    waiting = {}
    for label in scene.labels:
        asked = bool(label.measures) and label.measures[0][0] in mentioned
        scored = [(score + _ASKED * (asked and p.kind == "number"), p) for score, p in _scored(places.of(label))]
        scored.sort(key=lambda pair: -pair[0])
        waiting[label] = [(math.exp(max(score - scored[0][0], -30)), place) for score, place in scored]
    attachments = []
    while waiting:
        label = max(waiting, key=lambda label: label.chance * waiting[label][0][0] / sum(w for w, _ in waiting[label]))
        (weight, place), *rest = waiting.pop(label)
        # A label that has lost a place which it fitted far better stays in doubt.
        total = weight + sum(other for other, _ in rest) + 0.05 * (weight < 1)
        second, runner_up = rest[0] if rest else (0.0, None)
        attachments.append(Attachment(label, place, weight / total, runner_up, second / total))
        if place.kind not in ("nothing", "stroke"):
            for other, options in waiting.items():
                waiting[other] = [(w, p) for w, p in options if (p.kind, p.target) != (place.kind, place.target)]
    return attachments
