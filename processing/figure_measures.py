"""Turns an expression about a figure into a formula over its points."""

import math
import operator
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .errors import ProgramError
from .figure_fitting import Array, Figure, Formula, offset, sides_of, signed_area
from .figure_regions import is_major_sector, region_area, region_perimeter
from .figure_scene import Scene
from .figure_shapes import described, similar_pair
from .figure_sketch import Polygon
from .figure_syntax import CORNERS, EXTREMES, Expression, Measure, Operation, Thing

_OPERATIONS: dict[str, Callable[..., Array]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": np.divide,
    ":": np.divide,
    "^": np.power,
    "√": np.sqrt,
    "sin": lambda degrees: np.sin(np.radians(degrees)),
    "cos": lambda degrees: np.cos(np.radians(degrees)),
    "tan": lambda degrees: np.tan(np.radians(degrees)),
}
_ROUND = ("circle", "semicircle", "sector", "arc")


class Amount(NamedTuple):
    """`power` is 1 for a length and 2 for an area."""

    formula: Formula
    power: float = 0
    is_angle: bool = False


def _length(in_sketch: Formula) -> Amount:
    return Amount(lambda f: in_sketch(f) * f.scale, 1)


def _area(in_sketch: Formula) -> Amount:
    return Amount(lambda f: in_sketch(f) * f.scale**2, 2)


def length_of(a: int, b: int) -> Amount:
    return Amount(lambda f: np.abs(f.points[a] - f.points[b]) * f.scale, 1)


def angle_of(a: int, vertex: int, b: int) -> Amount:
    def degrees(f: Figure) -> Array:
        return np.abs(np.angle(np.conj(f.points[a] - f.points[vertex]) * (f.points[b] - f.points[vertex]), deg=True))

    return Amount(degrees, 0, True)


def _next(scene: Scene, role: str, polygon: Polygon, parts: list[tuple[int, ...]]) -> tuple[int, ...]:
    """Each mention of a side, a leg or an angle takes another one, and none that the picture gives a number."""
    taken, words = scene.mentions.setdefault((role, polygon), []), scene.shapes[polygon]
    others = [part for (kind, own), used in scene.mentions.items() if own == polygon and kind != role for part in used]
    is_even = role != "diagonal" and words & {"regular", "equilateral", "square", "rectangle"}
    if scene.is_drawn(*polygon):

        def label(part: tuple[int, ...]) -> bool | None:
            same = (has_unknown for other, has_unknown in scene.labelled.items() if scene.is_same(part, other))
            return next(same, None)

        parts = sorted(parts, key=lambda part: {True: 0, None: 1, False: 2}[label(part)])
        if not taken and len(equal := [p for p in parts if label(p) == label(parts[0])]) > 1:
            parts = [scene.choose(role, equal, 1.0)]
    # A triangle's first side and last angle are the odd ones out, and the text does not say which it means.
    elif len(polygon) == 3 and "right" in words and role == "side" and "hypotenuse" not in scene.roles:
        parts = scene.choose(role, [[*parts[1:], parts[0]], parts, [parts[1], parts[0], parts[2]]], 0.4)
    elif len(polygon) == len(parts) == 3 and "isosceles" in words and "right" not in words:
        parts = scene.choose(role, [parts[n:] + parts[:n] for n in range(3)], 1.0)
    else:
        if len(polygon) == len(parts) == 3 and "right" in words:
            parts = parts[1:] if role == "side" else parts[:2] + parts[2:] * (len(taken) > 1)
        # Nor does it say how a side lies to an angle. An angle between the given sides is the likeliest.
        free = [part for part in parts if part not in taken]
        free.sort(key=lambda part: -sum(part[1] in other for other in others) * (role == "angle"))
        if others and free and not is_even and (not taken or len(polygon) == 3):
            parts = [scene.choose(f"{role} {len(taken)}", free, 0.9)]
    taken.append(next((part for part in parts if part not in taken), parts[len(taken) % len(parts)]))
    return taken[-1]


def _corners(p: Polygon) -> list[tuple[int, ...]]:
    return [(p[n - 1], p[n], p[(n + 1) % len(p)]) for n in range(len(p))]


def _marked(scene: Scene, size: int) -> tuple[int, ...] | None:
    """The one segment or angle that the picture labels with an unknown."""
    marked = [part for part, has_unknown in scene.labelled.items() if has_unknown and len(part) == size]
    return marked[0] if len(marked) == 1 else None


def _angle(scene: Scene, thing: Thing) -> Amount:
    if thing.points or thing.label:
        corner: tuple[int, ...] = scene.corner(thing)
    elif marked := _marked(scene, 3):
        corner = marked
    elif scene.roles & {"sector", "arc"} and not scene.roles & CORNERS.keys():
        corner = scene.sector()[1]
    else:
        corners = _corners(scene.base_first(polygon := scene.polygon()))
        is_special = {"apex", "base"} & set(thing.adjectives)
        corner = corners[-("apex" in thing.adjectives)] if is_special else _next(scene, "angle", polygon, corners)
    inner = angle_of(*corner)
    if "exterior" in thing.adjectives:
        return Amount(lambda f: 180 - inner.formula(f), 0, True)
    if "major" in thing.adjectives or (not thing.points and corner in scene.labelled_reflex):
        scene.reflex.append(set(corner))
        return Amount(lambda f: 360 - inner.formula(f), 0, True)
    return inner


def _of_round(scene: Scene, name: str, thing: Thing) -> Amount:
    share: Formula = lambda _: math.pi if thing.kind == "semicircle" else math.tau  # noqa: E731
    if (thing.kind == "sector" and len(thing.points) != 3) or (thing.kind == "arc" and not thing.points):
        number, corner = scene.sector()
        inner, is_major = (
            angle_of(*corner).formula,
            "major" in thing.adjectives or is_major_sector(scene, number, corner),
        )
        share = lambda f: np.radians(360 - inner(f) if is_major else inner(f))  # noqa: E731
    elif thing.kind in ("arc", "sector"):
        number, share = scene.arc(thing)
    else:
        number = scene.circle(thing)
        centre = scene.sketch.circles[number].centre
        for a, b in scene.sketch.diameters(number)[: thing.kind == "semicircle"]:
            scene.conditions.append(lambda f: offset(f.points[centre], f.points[a], f.points[b]))  # noqa: B023
    straight = 0 if thing.kind in ("circle", "arc") else 2
    if name == "size" and thing.kind == "arc":
        return Amount(lambda f: np.degrees(share(f)), 0, True)
    if name == "area":
        return _area(lambda f: f.radii[number] ** 2 * share(f) / 2)
    if name in ("perimeter", "length"):
        return _length(lambda f: f.radii[number] * (share(f) + straight))
    if name in ("radius", "diameter"):
        return _length(lambda f: f.radii[number] * (1 if name == "radius" else 2))
    raise ProgramError(f"A {thing.kind} has no {name}.")


def _of_polygon(scene: Scene, name: str, polygon: Polygon) -> Amount:
    p, words = scene.base_first(polygon), scene.shapes[polygon]
    corners, sides = list(p), [(p[n], p[(n + 1) % len(p)]) for n in range(len(p))]
    if name == "area":
        return _area(lambda f: np.abs(signed_area(f.points[corners])))
    if name == "perimeter":
        return _length(lambda f: sides_of(f.points[corners]).sum(axis=0))
    if name == "hypotenuse":
        return _length(lambda f: sides_of(f.points[corners]).max(axis=0))
    if name == "radius":
        return _length(lambda f: np.abs(f.points[p[0]] - f.points[corners].mean(axis=0)))
    if name == "apothem":
        return _length(lambda f: np.abs(offset(f.points[corners].mean(axis=0), f.points[p[0]], f.points[p[1]])))
    if name == "midsegment":
        return _length(lambda f: sides_of(f.points[corners])[[0, 2] if len(p) == 4 else [0]].sum(axis=0) / 2)
    if len(p) == 3 and "right" in words and not scene.is_drawn(*p) and "base" in scene.roles:
        p, sides = p[1:] + p[:1], sides[1:] + sides[:1]  # Its base and its height are its legs.
    if name == "height":
        return _length(lambda f: np.abs(offset(f.points[p[2]], f.points[p[0]], f.points[p[1]])))
    if name == "leg" and "right" in words and scene.is_drawn(*p):
        sides = sorted(
            sides,
            key=lambda side: -float(np.ptp(scene.sketch.at(side).real) ** 2 + np.ptp(scene.sketch.at(side).imag) ** 2),
        )
    return length_of(*_next(scene, name, polygon, _segments(name, sides, words)))


def _segments(name: str, sides: list[tuple[int, int]], words: set[str]) -> list[tuple[int, ...]]:
    p = [start for start, _ in sides]
    parts: dict[str, list[tuple[int, ...]]] = {
        "side": [*sides],
        "length": [sides[0]],
        "width": [sides[1]],
        "base": [*sides[::2]] if "trapezoid" in words else [sides[0]],
        "leg": [*sides[1::2]] if len(p) == 4 else [*sides[1:]],
        "diagonal": [pair for pair in combinations(p, 2) if pair not in sides and pair[::-1] not in sides],
    }
    if not parts.get(name):
        raise ProgramError(f"The figure has no {name}.")
    return parts[name]


def _extreme(scene: Scene, word: str, part: Expression) -> Amount:
    """The largest or smallest of a polygon's angles, sides, legs, bases or diagonals."""
    if not isinstance(part, Measure):
        raise ProgramError(f"`{word}` needs a side, leg, base, diagonal or angle.")
    p, place = scene.base_first(polygon := scene.polygon()), -(word == "largest")
    sides, words = [(p[n], p[(n + 1) % len(p)]) for n in range(len(p))], scene.shapes[polygon]
    if part.things == (Thing("angle"),):
        amounts = [angle_of(*corner) for corner in _corners(p)]
    elif part.name == "leg" and len(p) == 3 and "isosceles" not in words:
        amounts, place = [length_of(*side) for side in sides], -place  # The hypotenuse is longer than both.
    else:
        amounts = [length_of(*ends) for ends in _segments(part.name, sides, words)]
    return amounts[0]._replace(formula=lambda f: np.sort([one.formula(f) for one in amounts], axis=0)[place])


def _measure(scene: Scene, measure: Measure) -> Amount:
    name, things = measure.name, measure.things
    is_turn = name == "size" and things[0].kind in ("angle", "arc")
    if measure.letter and (is_turn or measure.letter in scene.unknowns):
        return Amount(scene.unknown(measure.letter), 0, is_turn)
    if name == "distance" and len(things) == 2:
        point, ends = scene.points(things[0].points)[0], things[1]
        if len(ends.points) == 1:
            return length_of(point, *scene.points(ends.points))
        a, b = scene.segment(ends)
        return _length(lambda f: np.abs(offset(f.points[point], f.points[a], f.points[b])))
    if name == "scale" and len(things) == 2:
        first, second = (list(polygon) for polygon in similar_pair(scene, *things))
        return Amount(lambda f: sides_of(f.points[first]).sum(axis=0) / sides_of(f.points[second]).sum(axis=0))
    if not things and name == "side" and (marked := _marked(scene, 2)):
        return length_of(*marked)
    sketch, thing = scene.sketch, things[0] if things else Thing("figure")
    has_arcs = thing == Thing("figure") and sketch.circles and not scene.shapes
    if name in ("area", "perimeter") and (
        thing.kind == "shaded"
        or (has_arcs and sketch.regions and (things or not scene.roles & {"circle", "semicircle"}))
    ):
        is_shaded = thing.kind == "shaded" or (name == "area" and any(region.is_shaded for region in sketch.regions))
        return _area(region_area(scene, is_shaded)) if name == "area" else _length(region_perimeter(scene, is_shaded))
    if has_arcs and (things or name in ("radius", "diameter") or not sketch.outlines()):
        thing = Thing("semicircle" if "semicircle" in scene.roles else "circle")
    if thing.kind == "angle" and name == "size":
        return _angle(scene, thing)
    if thing.kind in _ROUND:
        return _of_round(scene, name, thing)
    if name in ("size", "length") and len(thing.points) == 2:
        return length_of(*scene.segment(thing))
    return _of_polygon(scene, name, described(scene, thing))


def amount(scene: Scene, expression: Expression) -> Amount:
    if isinstance(expression, float):
        return Amount(lambda _: expression)
    if isinstance(expression, str):
        return Amount(scene.unknown(expression))
    if isinstance(expression, Measure):
        return _measure(scene, expression)
    if expression.name in EXTREMES:
        return _extreme(scene, expression.name, expression.operands[0])
    if len(expression.operands) > 2:
        raise ProgramError("A ratio of three terms is not one number.")
    operands = [amount(scene, operand) for operand in expression.operands]
    return _combined(expression.name, operands, expression.operands[-1])


def _combined(name: str, operands: list[Amount], exponent: Expression | None = None) -> Amount:
    first, last, operation = operands[0], operands[-1], _OPERATIONS[name]
    powers = {"*": first.power + last.power, "/": first.power - last.power, ":": first.power - last.power}
    powers |= {"^": first.power * exponent if isinstance(exponent, float) else 0, "√": first.power / 2}
    is_angle = first.is_angle != last.is_angle if name in "/:" else name in "+-*" and (first.is_angle or last.is_angle)
    return Amount(
        lambda f: operation(*(operand.formula(f) for operand in operands)),
        powers.get(name, max(first.power, last.power)),
        is_angle,
    )


def _equal(left: Amount, right: Amount) -> Formula:
    """In the sketch's own units, so that shrinking the whole figure meets no condition."""
    power, unit = max(left.power, right.power), math.degrees(1) if left.is_angle or right.is_angle else 1.0
    return lambda f: (left.formula(f) - right.formula(f)) / (unit * f.scale**power)


def equate(scene: Scene, sides: tuple[Expression, ...]) -> None:
    ratios = [side.operands for side in sides if isinstance(side, Operation) and side.name == ":"]
    if len(ratios) == len(sides) and len({*map(len, ratios)}) == 1 and len(ratios[0]) > 2:
        # Each term is measured once, since an unnamed one takes the next part each time.
        measured = [[amount(scene, term) for term in terms] for terms in ratios]
        for place in range(1, len(ratios[0])):
            *others, last = (_combined("/", [terms[place], terms[0]]) for terms in measured)
            scene.conditions += [_equal(other, last) for other in others]
        return
    first, number = sides[0], sides[-1]
    is_reflex = isinstance(number, float) and 180 < number < 360
    if is_reflex and isinstance(first, Measure) and first.name == "size" and not first.letter:
        (thing,) = first.things
        if thing.kind == "angle" or (len(thing.points) == 2 and thing.kind == "arc" and not scene.is_drawn(0)):
            sides = (Measure("size", (Thing(thing.kind, thing.points, thing.label, ("major",)),)), *sides[1:])
    *others, last = (amount(scene, side) for side in sides)
    scene.conditions += [_equal(other, last) for other in others]
