"""Matches the text's names to the picture's points, angles and unknowns, where one is not printed or was misread."""

import cmath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from string import ascii_uppercase

from .diagrams import AngleSize, Diagram, Length, NumberedAngle
from .diagrams import Fact as Marking
from .figure_sketch import Sketch
from .figure_syntax import CORNERS, Fact, things_of

_BEAM = 24
_LOOK_ALIKES = {"α": "a", "β": "b", "γ": "y", "θ": "o", "a": "α", "y": "γ", "q": "g", "v": "y"}
# Against a cost of 1 for a segment that the text speaks of and the picture lacks.
_UNNAMED_COST, _MISREAD_COST, _UNDRAWN_COST = 0.4, 1.8, 2.2


def text_names(facts: Sequence[Fact]) -> list[str]:
    return list(dict.fromkeys(name for fact in facts for thing in things_of(fact) for name in thing.points))


def _expectations(facts: Sequence[Fact]) -> set[tuple[str, tuple[str, ...]]]:
    """The points that should share a line, lie on a circle, or be a circle's centre."""
    expected: set[tuple[str, tuple[str, ...]]] = set()
    for fact in facts:
        for thing in things_of(fact):
            points = thing.points
            if thing.kind in ("circle", "semicircle", "arc"):
                expected |= {("circle" if thing.kind == "arc" else "centre", (point,)) for point in points}
            elif fact.relation != "on" or thing is not fact.things[0]:
                is_closed = thing.kind in CORNERS or (thing.kind == "points" and len(points) > 2)
                expected |= {("line", pair) for pair in pairwise(points + points[:1] * is_closed)}
        first, last = (fact.things[0], fact.things[-1]) if fact.things else (None, None)
        if first and last and last.kind == "circle" and fact.relation in ("on", "inscribed", "diameter"):
            expected |= {("circle", (point,)) for point in first.points}
        elif first and last and fact.relation in ("on", "beyond", "midpoint") and last.kind == "points":
            expected |= {("line", (point, *last.points)) for point in first.points}
        expected |= {("line", (*fact.at, *thing.points)) for thing in fact.things if fact.at and thing.kind == "points"}
    return expected


def matchings(facts: Sequence[Fact], diagram: Diagram, sketch: Sketch) -> list[tuple[float, dict[str, int]]]:
    """Ways to give the text's names to drawn points, each with its cost, cheapest first. A name may get no point."""
    wanted, expected = text_names(facts), sorted(_expectations(facts))
    by_doubt = sorted(enumerate(diagram.points), key=lambda pair: -pair[1].doubt)
    read = {point.name: number for number, point in by_doubt if point.name in wanted}
    spare = {
        number: _UNNAMED_COST + (_MISREAD_COST * (1 - point.doubt) if point.name and point.name not in read else 0)
        for number, point in enumerate(diagram.points)
        if number not in read.values()
    }

    def faults(names: Mapping[str, int], newest: str) -> int:
        holds = {
            "line": lambda points: sketch.line_through(*points) is not None,
            "circle": lambda points: any(points[0] in circle.points for circle in sketch.circles),
            "centre": lambda points: any(points[0] == circle.centre for circle in sketch.circles),
        }
        return sum(
            (2 if kind == "centre" else 1) * (not holds[kind]([names[name] for name in group]))
            for kind, group in expected
            if newest in group and all(name in names for name in group)
        )

    beam: list[tuple[float, dict[str, int]]] = [(0.0, read)]
    for name in (name for name in wanted if name not in read):
        grown = [
            (cost + extra + faults(names | {name: point}, name), names | {name: point})
            for cost, names in beam
            for point, extra in spare.items()
            if point not in names.values()
        ]
        # A point that is not drawn meets none of what is expected of it.
        undrawn = _UNDRAWN_COST + sum(name in group for _, group in expected) / 4
        beam = sorted(grown + [(cost + undrawn, names) for cost, names in beam], key=lambda way: way[0])[:_BEAM]
    return beam


def all_names(diagram: Diagram, matched: Mapping[str, int], reserved: Sequence[str]) -> list[str]:
    """A name for each drawn point: the text's, the printed one, or a letter that neither uses."""
    names = {number: name for name, number in matched.items()}
    for number, point in enumerate(diagram.points):
        if number not in names and point.name and point.name not in (*reserved, *names.values()):
            names[number] = point.name
    spare = (letter + index for index in ("", "_1", "_2") for letter in ascii_uppercase)
    free = (name for name in spare if name not in (*reserved, *names.values()))
    return [names.get(number) or next(free) for number in range(len(diagram.points))]


def _corner_around(place: complex, sketch: Sketch) -> tuple[int, int, int] | None:
    """The nearest corner with the place inside it."""
    around = []
    for vertex, tip in enumerate(sketch.places):
        for u, v in combinations(sketch.rays(vertex), 2):
            sides = [cmath.phase((sketch.places[ray[0]] - tip) / (place - tip or 1)) for ray in (u, v)]
            if sides[0] * sides[1] < 0 and (width := abs(sides[0] - sides[1])) < 3:
                around.append((abs(place - tip), width, (u[0], vertex, v[0])))
    return min(around)[2] if around else None


def as_the_text_has_it(diagram: Diagram, sketch: Sketch, facts: Sequence[Fact]) -> Diagram:
    """A bare `3` is an angle's number if the text speaks of angle 3, and an `a` is the `α` that it asks for."""
    asked = {thing.label for fact in facts for thing in things_of(fact) if thing.kind == "angle" and thing.label}
    asked -= {marking.text for marking in diagram.facts if isinstance(marking, NumberedAngle)}
    stated = set(re.findall(r"(?<![a-z])[a-zα-ω](?![a-z])", " ".join(fact.text for fact in facts)))
    drawn = set("".join(getattr(marking, "text", "") for marking in diagram.facts))
    letters = {_LOOK_ALIKES[one]: one for one in sorted(stated - drawn) if one in _LOOK_ALIKES}

    def corrected(marking: Marking) -> Marking:
        for reading in (marking, marking.runner_up):
            if isinstance(reading, AngleSize | NumberedAngle) and reading.text in asked:
                return NumberedAngle(reading.corner, reading.text, doubt=marking.doubt, box=marking.box)
        if not isinstance(marking, Length | AngleSize):
            return marking
        if marking.text in asked and marking.box:
            middle = complex(sum(marking.box[::2]), sum(marking.box[1::2])) / 2
            if corner := _corner_around((middle - sketch.origin) / sketch.unit, sketch):
                return NumberedAngle(corner, marking.text, doubt=0.3, box=marking.box)
        return marking if marking.text in stated else replace(marking, text=letters.get(marking.text, marking.text))

    return replace(diagram, facts=tuple(map(corrected, diagram.facts)))
