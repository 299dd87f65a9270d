"""Puts what a picture shows into the language of facts, beside what the text states."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from .diagrams import (
    AngleSize,
    ArcLength,
    ArcSize,
    Diagram,
    EqualAngles,
    EqualLengths,
    Length,
    Parallel,
    RightAngle,
)
from .diagrams import Fact as Marking
from .errors import ProgramError
from .figure_relations import add_fact, collinear, touch
from .figure_scene import Scene, unevenness
from .figure_sketch import Sketch
from .figure_syntax import Fact, parse_facts

Source = Literal["text", "picture", "assumed"]
# The chance that a point only seems to lie on a line or a circle.
_INCIDENCE_DOUBT = 0.02
_NOTE_DOUBT = 0.25


@dataclass(frozen=True, eq=False)
class Clue:
    """One fact, with where it came from. `runner_up` is another reading of the same ink."""

    text: str
    source: Source
    add: Callable[[Scene], None]
    doubt: float = 0.0
    runner_up: "Clue | None" = None
    is_incidence: bool = False

    @property
    def has_number(self) -> bool:
        return bool(re.search(r"=.*\d", self.text))


def clue_of(fact: Fact, source: Source = "text") -> Clue:
    return Clue(fact.text, source, partial(add_fact, fact=fact))


def _written(text: str, source: Source) -> Clue:
    (fact,) = parse_facts(text)
    return clue_of(fact, source)


def _label(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[a-z])", " ", text.lower().replace(";", ""))


def _as_text(fact: Marking, sketch: Sketch, name: Callable[[Sequence[int]], str]) -> str | None:
    match fact:
        case Length(segment, text):
            return f"{name(segment)} = {_label(text)}"
        case AngleSize(corner, text, is_reflex):
            return f"{'major ' * is_reflex}angle {name(corner)} = {_label(text)}"
        case ArcSize(circle, (a, b), text) | ArcLength(circle, (a, b), text):
            major = "major " * (sketch.angle(a, sketch.circles[circle].centre, b) < 0)
            return f"{'length ' * isinstance(fact, ArcLength)}{major}arc {name((a, b))} = {_label(text)}"
        case RightAngle(corner):
            return f"angle {name(corner)} = 90"
        case EqualLengths(segments):
            return " = ".join(map(name, segments))
        case EqualAngles(corners):
            return " = ".join(f"angle {name(corner)}" for corner in corners)
        case Parallel(segments):
            return " parallel ".join(map(name, segments))
    return None


def _read(fact: Marking | None, sketch: Sketch, name: Callable[[Sequence[int]], str]) -> Clue | None:
    if fact is None:
        return None
    other = _read(fact.runner_up, sketch, name)
    with suppress(ProgramError):
        if text := _as_text(fact, sketch, name):
            return replace(_written(text, "picture"), doubt=fact.doubt, runner_up=other)
    return other and replace(other, doubt=max(other.doubt, 1 - fact.doubt))


def _namer(names: Sequence[str]) -> Callable[[Sequence[int]], str]:
    return lambda points: "".join(names[point] for point in points)


def _on_line(scene: Scene, point: int, a: int, b: int) -> None:
    scene.conditions.append(collinear(point, a, b))


def _on_circle(scene: Scene, point: int, number: int) -> None:
    scene.put_on_circle(point, number)


def _stated(note: str, place: complex, sketch: Sketch, name: Callable[[Sequence[int]], str]) -> str | None:
    """A fact that is written beside the figure: `CE=x+2`, or `A=144 cm2`, which is of the nearest figure."""
    given = re.fullmatch(r"(?i)(A|area|P|perimeter) ?= ?([\d.]*\d|[a-z]\b)\D*2?", note)
    if given:
        outlines = sorted(sketch.outlines(), key=lambda outline: abs(sketch.at(outline).mean() - place))
        owner = f" {name(outlines[0])}" if outlines[1:] else ""
        return f"{'area' if given[1][0] in 'Aa' else 'perimeter'}{owner} = {given[2]}"
    return note if re.fullmatch(r"[A-Z]{2}=[-+\d./a-z()√]+", note) else None


def picture_clues(diagram: Diagram, sketch: Sketch, names: Sequence[str]) -> list[Clue]:
    """`names` has one for each of the diagram's points."""
    name = _namer(names)
    clues = [clue for fact in diagram.facts if (clue := _read(fact, sketch, name))]
    places = [(complex(*place) - sketch.origin) / sketch.unit for place in diagram.note_places]
    stated = (_stated(note, place, sketch, name) for note, place in zip(diagram.notes, places, strict=True))
    for text in filter(None, stated):
        with suppress(ProgramError):
            clues.append(replace(_written(text, "picture"), doubt=_NOTE_DOUBT))
    lying = [
        (f"{names[point]} on {name((a, b))}", partial(_on_line, point=point, a=a, b=b))
        for a, *between, b in sketch.lines
        for point in between
    ]
    lying += [
        (f"{names[point]} on circle {names[circle.centre]}", partial(_on_circle, point=point, number=number))
        for number, circle in enumerate(sketch.circles)
        for point in circle.points
    ]
    return clues + [Clue(text, "picture", add, _INCIDENCE_DOUBT, is_incidence=True) for text, add in lying]


def _square_corner(corner: Sequence[int], name: Callable[[Sequence[int]], str]) -> Clue:
    return _written(f"angle {name(corner)} = 90", "assumed")


def conventions(sketch: Sketch, names: Sequence[str]) -> Iterator[list[Clue]]:
    """What textbooks often leave unmarked: tangents, box-like corners and diameters, parallels, right angles."""
    name = _namer(names)
    yield [
        Clue(
            f"{name((a, b))} tangent circle {names[sketch.circles[n].centre]}",
            "assumed",
            partial(touch, a=a, b=b, number=n),
        )
        for a, b, n in sketch.tangents()
    ]
    boxes = [p for p in sketch.polygons(4) if unevenness("rectangle", sketch.at(p)) < 0.05][:4] + sketch.outlines()
    corners = [[(box[n - 2], box[n - 1], box[n]) for n in range(len(box))] for box in dict.fromkeys(boxes)]
    yield [
        _square_corner(corner, name)
        for box in corners
        if all(abs(abs(sketch.angle(*corner)) - 90) < 2 for corner in box)
        for corner in box
    ] + [
        _written(f"{names[circle.centre]} on {name(ends)}", "assumed")
        for number, circle in enumerate(sketch.circles)
        for ends in sketch.diameters(number)
    ]
    yield [_written(f"{name(pair[:2])} parallel {name(pair[2:])}", "assumed") for pair in sketch.level_pairs(1.5)]
    square = [
        c for vertex in range(sketch.drawn) for c in sketch.corners_at(vertex) if abs(abs(sketch.angle(*c)) - 90) < 1.5
    ]
    yield [_square_corner(corner, name) for corner in {corner[1]: corner for corner in square}.values()]
