"""Turns attached labels and groups of marks into facts."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import log, pi

import numpy as np

from .diagrams import (
    AngleSize,
    ArcLength,
    ArcSize,
    Corner,
    EqualAngles,
    EqualLengths,
    Fact,
    Length,
    NumberedAngle,
    Parallel,
    RightAngle,
    Segment,
)
from .input_diagram_attaching import Attachment
from .input_diagram_labels import Label
from .input_diagram_marks import CornerMark, LineMark
from .input_diagram_places import Place
from .input_diagram_scene import Scene
from .input_diagram_shapes import across


def _fact(scene: Scene, label: Label, place: Place, text: str) -> Fact | None:
    match place.kind, place.target:
        case "side", (first, last):
            return Length((first, last), text, label.unit)
        case "angle", (first, vertex, last):
            is_reflex = any(mark.size > pi and _corner(mark) == place.target for mark in scene.corner_marks)
            return AngleSize((first, vertex, last), text, is_reflex)
        case "number", (first, vertex, last):
            return NumberedAngle((first, vertex, last), text)
        case "arc", (circle, first, last):
            if label.unit or (not label.degrees and ("π" in text or any(other.degrees for other in scene.labels))):
                return ArcLength(circle, (first, last), text, label.unit)
            return ArcSize(circle, (first, last), text)
    return None


def label_fact(scene: Scene, found: Attachment) -> Fact | None:
    label = found.label
    if not label.measures or not (fact := _fact(scene, label, found.place, label.measures[0][0])):
        return None
    (text, chance), *others = label.measures
    # What the recogniser gave to no measure at all is mostly other spellings of this one.
    sure = chance / (chance + sum(other for _, other in others) + 0.2 * max(1 - chance, 0))
    seconds = [(found.chance * other / chance, _fact(scene, label, found.place, second)) for second, other in others]
    if found.runner_up:
        seconds.append((found.runner_up_chance, _fact(scene, label, found.runner_up, text)))
    left, top, right, bottom = scene.ink.to_picture(label.box.reshape(2, 2)).ravel().tolist()
    box = (left, top, right, bottom)
    second_chance, second = max((pair for pair in seconds if pair[1]), key=lambda pair: pair[0], default=(0, None))
    runner_up = (
        replace(second, doubt=1 - min(second_chance, 0.5), box=box) if second and second_chance > 0.005 else None
    )
    return replace(fact, doubt=1 - sure * found.chance, runner_up=runner_up, box=box)


def _corner(mark: CornerMark) -> Corner:
    return mark.first.points[0], mark.vertex, mark.second.points[0]


def _sides_around(scene: Scene, mark: LineMark) -> list[tuple[float, float, Segment]]:
    """Each side that the mark lies on, with how ill it suits the mark, and its length."""
    along = {index: float(mark.line.along(scene.figure.spots[index].place)) for index in scene.figure.on(mark.line)}
    before, after = [i for i in along if along[i] < mark.along][::-1], [i for i in along if along[i] >= mark.along]
    return [
        (2 * abs((mark.along - along[a]) / (along[b] - along[a]) - 0.5) + 0.25 * (i + j), along[b] - along[a], (a, b))
        for (i, a), (j, b) in product(enumerate(before), enumerate(after))
    ]


def _equal_lengths(scene: Scene, marks: list[LineMark]) -> Fact | None:
    """The sides that have the ticks near their middles, and are drawn most alike."""
    options = [sides for mark in marks if (sides := _sides_around(scene, mark))]
    choices = [
        [min((misfit + 1.5 * abs(log(drawn / size)), ends) for misfit, drawn, ends in sides) for sides in options]
        for size in {size for sides in options for _, size, _ in sides}
    ]
    best = min(choices, key=lambda choice: (sum(misfit for misfit, _ in choice), choice), default=[])
    segments = tuple(dict.fromkeys(ends for _, ends in best))
    if len(segments) < 2:
        return None
    return EqualLengths(segments, doubt=min(0.02 + 0.2 * max(misfit for misfit, _ in best) ** 2, 0.5))


def _parallels(scene: Scene, marks: list[LineMark]) -> list[Fact]:
    """Arrows of one kind join only lines that are drawn about parallel."""
    facts: list[Fact] = []
    lines = list(dict.fromkeys(mark.line for mark in marks))
    while lines:
        alike = [line for line in lines if abs(line.direction @ across(lines[0].direction)) < 0.2]
        lines = [line for line in lines if line not in alike]
        if len(alike) > 1:
            facts.append(Parallel(tuple((on[0], on[-1]) for on in map(scene.figure.on, alike)), doubt=0.02))
    return facts


def _equal_angles(marks: list[CornerMark], labelled: list[Fact]) -> Fact | None:
    """An arc may only show which angle a label means, so labelled angles must also be drawn equal."""
    sized = {fact.corner: fact.text for fact in labelled if isinstance(fact, AngleSize)}
    numbered = {fact.corner for fact in labelled if isinstance(fact, NumberedAngle)}
    marks = [mark for mark in marks if mark.size < pi]
    # Arcs on only some of the numbered angles, and on like ones, do more than point them out.
    if not (numbered - set(map(_corner, marks)) and marks and np.ptp([mark.size for mark in marks]) < 0.15):
        marks = [mark for mark in marks if _corner(mark) not in numbered or mark.count > 1]
    texts = [sized[_corner(mark)] for mark in marks if _corner(mark) in sized]
    if len(marks) < 2 or len({text for text in texts if text.replace(".", "").isdigit()}) > 1:
        return None
    spread = np.ptp([mark.size for mark in marks])
    pointing = len(texts) == len(marks) and marks[0].count == 1
    halves = len({mark.vertex for mark in marks}) == 1  # A bisector is often drawn far from the middle.
    if spread > (0.05 if pointing else 0.15 if texts else 0.5 if halves else 0.3):
        return None
    return EqualAngles(tuple(map(_corner, marks)), doubt=0.35 if pointing else 0.03 + 0.5 * float(spread))


def mark_facts(scene: Scene, labelled: list[Fact]) -> list[Fact]:
    arcs: dict[int, list[CornerMark]] = defaultdict(list)
    ticks: dict[int, list[LineMark]] = defaultdict(list)
    arrows: dict[int, list[LineMark]] = defaultdict(list)
    for corner in scene.corner_marks:
        arcs[corner.count].append(corner)
    for mark in scene.line_marks:
        (arrows if mark.arrow else ticks)[mark.count].append(mark)
    facts: list[Fact | None] = [RightAngle(_corner(square), doubt=square.doubt) for square in arcs.pop(0, [])]
    facts += [_equal_angles(marks, labelled) for marks in arcs.values()]
    facts += [_equal_lengths(scene, marks) for marks in ticks.values()]
    facts += [fact for marks in arrows.values() for fact in _parallels(scene, marks)]
    return [fact for fact in facts if fact]
