"""Geometry3K's annotations of a picture as a `Diagram`, to tell the reader's mistakes from the construction's."""

import cmath
import math
import re
from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from ...processing.diagrams import (
    AngleSize,
    ArcLength,
    ArcSize,
    Circle,
    Diagram,
    EqualAngles,
    EqualLengths,
    Fact,
    Length,
    Line,
    NumberedAngle,
    Parallel,
    Point,
    RightAngle,
)
from ...tokenization.text_cleaning import clean_text

_NAME = r"[A-Z][\d']?"
_SEGMENT, _CORNER = r"LengthOf\(Line\([^()]*\)\)", r"MeasureOf\(Angle\([^()]*,[^()]*\)\)"


def _lines(groups: list[set[int]], places: list[complex]) -> tuple[Line, ...]:
    """Annotations list each stretch of a line apart."""

    def ordered(group: set[int]) -> list[int]:
        start, end = max(combinations(sorted(group), 2), key=lambda pair: abs(places[pair[0]] - places[pair[1]]))
        return sorted(group, key=lambda point: abs(places[point] - places[start]) - abs(places[point] - places[end]))

    def are_one(one: set[int], other: set[int]) -> bool:
        if len(one & other) != 1:
            return bool(one & other)
        start, *rest, end = (places[point] for point in ordered(one | other))
        return all(abs(((place - start) / (end - start or 1)).imag) < 0.025 for place in rest)

    while pair := next((pair for pair in combinations(groups, 2) if are_one(*pair)), None):
        groups = [group for group in groups if group not in pair] + [pair[0] | pair[1]]
    return tuple(Line(tuple(ordered(group))) for group in groups)


def _fact(form: str, points: list[int], diagram: Diagram) -> Fact | None:
    text = re.sub(r"(?:LengthOf|MeasureOf)\((\w)\)", r"\1", clean_text(form.partition(")),")[2][:-1]))
    if number := re.fullmatch(r"MeasureOf\([Aa]ngle\(?(\d+)\)?\)", text):
        return NumberedAngle((points[0], points[1], points[2]), number[1])
    a, b, *rest = points
    if re.fullmatch(rf"Equals\({_SEGMENT},{_SEGMENT}\)|Parallel.*", form):
        return (EqualLengths if form.startswith("Equals") else Parallel)(((a, b), (rest[0], rest[1])))
    if re.fullmatch(rf"Equals\({_CORNER},{_CORNER}\)", form):
        return EqualAngles(((a, b, rest[0]), (rest[1], rest[2], rest[3])))
    if re.match(rf"Equals\({_SEGMENT}", form):
        return Length((a, b), text)
    if re.match(rf"Equals\({_CORNER}", form):
        return AngleSize((a, b, rest[0]), text)
    if arc := re.match(r"Equals\((Measure|Length)Of\(Arc", form):
        circle = next(n for n, circle in enumerate(diagram.circles) if {a, points[-1]} <= set(circle.points))
        centre, *ends = (
            complex(diagram.points[n].x, diagram.points[n].y) for n in (diagram.circles[circle].centre, *points)
        )
        sweeps = [cmath.phase((end - centre) / (ends[0] - centre)) % math.tau for end in ends[1:]]
        is_major = arc[1] == "Measure" and text.isdecimal() and int(text) > 180
        is_clockwise = sweeps[0] < sweeps[1] if rest else (sweeps[0] < math.pi) != is_major
        return (ArcSize if arc[1] == "Measure" else ArcLength)(
            circle, (a, points[-1]) if is_clockwise else (points[-1], a), text
        )
    if form.startswith("Perpendicular"):
        one, other = (
            next(set(line.points) for line in diagram.lines if ends <= set(line.points)) for ends in ({a, b}, {*rest})
        )
        vertex = min(one & other)
        return RightAngle((min({a, b} - {vertex}), vertex, min({*rest} - {vertex})))
    return None


def annotated_diagram(annotations: dict[str, Any]) -> Diagram:
    """From a row's `logic_form.json`. A form that names a point with no place is left out."""
    names = list(annotations["point_positions"])
    places = [complex(*place) for place in annotations["point_positions"].values()]
    forms = [form.replace(" ", "") for form in annotations["diagram_logic_form"]]

    def named(text: str) -> list[int]:
        return [names.index(name) for name in re.findall(rf"{_NAME}(?![a-z])", text) if name in names]

    straight = [*annotations["line_instances"], *(form for form in forms if form.startswith("PointLiesOnLine"))]
    circles = []
    for centre in named(" ".join(annotations["circle_instances"])):
        lying = (named(form) for form in forms if form.startswith("PointLiesOnCircle"))
        radius = float(np.median([abs(places[on[0]] - places[centre]) for on in lying if on[1:2] == [centre]] or [50]))
        rim = [n for n, place in enumerate(places) if abs(abs(place - places[centre]) - radius) < 0.05 * radius]
        circles.append(
            Circle(centre, radius, tuple(sorted(rim, key=lambda n: cmath.phase(places[n] - places[centre]))))
        )
    diagram = Diagram(
        (1, 1),
        tuple(Point(place.real, place.imag, name) for place, name in zip(places, names, strict=True)),
        _lines([group for text in straight if len(group := set(named(text))) > 1], places),
        tuple(circles),
    )
    facts = []
    for form in forms:
        with suppress(IndexError, ValueError, StopIteration, ZeroDivisionError):
            facts.append(_fact(form, named(form), diagram))
    return Diagram(diagram.size, diagram.points, diagram.lines, diagram.circles, tuple(filter(None, facts)))
