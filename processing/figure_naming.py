"""Matches the points that the text names to the picture's, where a name is not printed or was not read."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase

from .diagrams import Diagram
from .figure_sketch import Sketch
from .figure_syntax import CORNERS, Fact, things_of

_BEAM = 24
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

    beam: list[tuple[float, dict[str, int]]] = [(0.0, read)]  # type: ignore[list-item]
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
