"""Geometry problems, each with a diagram drawn from its own numbers."""

import io
import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PIL import Image, ImageDraw

from .stories import Story

Point = tuple[float, float]
_SIZE, _MARGIN = 160, 18


@dataclass(frozen=True)
class Figure:
    """`points` are named by the fields that hold their letters, and each of `paths` joins some in order."""

    points: dict[str, Point]
    paths: str
    in_unit_circle: bool = False


def _at(degrees: float, radius: float = 1.0) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def _triangle(at_p: float, at_q: float) -> dict[str, Point]:
    side = math.sin(math.radians(at_q)) / math.sin(math.radians(at_p + at_q))
    return {"P": (0, 0), "Q": (1, 0), "R": _at(at_p, side)}


def _midpoints(n: Mapping[str, float]) -> Figure:
    points = _triangle(55, 65)
    (x, y), share = points["R"], n.get("share", 0.5)
    return Figure(points | {"S": (x - x * share, y - y * share), "T": (x + (1 - x) * share, y - y * share)}, "PQRP ST")


def _parallels(n: Mapping[str, float]) -> Figure:
    x, y = _at(n["x"])
    return Figure({"P": (-1, 0), "Q": (1, 0), "R": (x - 1, y), "S": (x + 1, y), "T": (0, 0), "U": (x, y)}, "PQ RS TU")


def draw(figure: Figure, letters: Mapping[str, str], rng: random.Random) -> bytes:
    """The figure as a PNG, scaled to fit and never stretched."""
    corners = [*figure.points.values(), *([(-1, -1), (1, 1)] if figure.in_unit_circle else [])]
    (left, right), (bottom, top) = ((min(values), max(values)) for values in zip(*corners, strict=True))
    scale = (_SIZE - 2 * _MARGIN) / max(right - left, top - bottom)

    def place(point: Point) -> Point:
        return _MARGIN + (point[0] - left) * scale, _MARGIN + (top - point[1]) * scale

    image = Image.new(
        "L", (round((right - left) * scale) + 2 * _MARGIN, round((top - bottom) * scale) + 2 * _MARGIN), 255
    )
    pen, width = ImageDraw.Draw(image), rng.choice((1, 2))
    if figure.in_unit_circle:
        pen.ellipse([place((-1, 1)), place((1, -1))], outline=0, width=width)
    for path in figure.paths.split():
        pen.line([place(figure.points[name]) for name in path], fill=0, width=width)
    for name, point in figure.points.items():
        x, y = place(point)
        away = math.atan2(y - image.height / 2, x - image.width / 2)
        pen.text((x + 10 * math.cos(away), y + 10 * math.sin(away)), letters[name], fill=0, anchor="mm", font_size=13)
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


_SEE = "[As shown in the figure,|In the diagram,|]"
_TRIANGLE = "[△|triangle ]{P}{Q}{R}"


def _angle(name: str) -> str:
    return "[∠|angle ]" + "".join(f"{{{letter}}}" for letter in name)


def _is(name: str, value: str) -> str:
    return f"{_angle(name)} [=|is] {{{value}}}[°|°| degrees|]"


def _ask(subject: str) -> str:
    return f"[Find {subject}.|What is {subject}?|Then {subject} = ()|Calculate {subject}.]"


GEOMETRY_STORIES: tuple[tuple[Callable[[Mapping[str, float]], Figure], Story], ...] = (
    (
        lambda n: Figure(_triangle(n["x"], n["y"]) | {"S": (1.5, 0)}, "SPRQ"),
        Story(
            f"{_SEE} in {_TRIANGLE}, {_is('P', 'x')} and {_is('PQR', 'y')}.",
            f"""{_ask(_angle("R"))} => 180 - {{x}} - {{y}}
            {{P}}{{Q}} is extended to {{S}}. {_ask(_angle("RQS"))} => 180 - {{y}}
            {_ask("the exterior angle at {R}")} => {{x}} + {{y}}""",
            "x = 25..80; y = 25..75",
        ),
    ),
    (
        lambda n: Figure(_triangle(n["x"], n["y"]), "PQRP"),
        Story(
            "Two angles of a triangle [are|measure] {x}[°| degrees] and {y}[°| degrees].",
            f"{_ask('the third angle')} => 180 - {{x}} - {{y}}",
            "x = 25..80; y = 25..75",
        ),
    ),
    (
        lambda n: Figure(_triangle(90 - n["x"] / 2, 90 - n["x"] / 2), "PQRP"),
        Story(
            f"{_SEE} in {_TRIANGLE}, {{R}}{{P}} = {{R}}{{Q}}.",
            f"""{_is("R", "x")}. {_ask(_angle("P"))} => (180 - {{x}}) / 2
            {_is("Q", "y")}. {_ask(_angle("R"))} => 180 - {{y}} * 2""",
            "y = 35..75; x = 180 - 2 * {y}",
        ),
    ),
    (
        lambda n: Figure({"P": (0, 0), "Q": (n["x"], 0), "R": (0, n["y"])}, "PQRP"),
        Story(
            f"{_SEE} {_TRIANGLE} has [a right angle at {{P}}|∠{{P}} = 90°], and {{P}}{{Q}} = {{x}}.",
            f"""{{P}}{{R}} = {{y}}. {_ask("[the length of|the hypotenuse|] {Q}{R}")} => hypot({{x}}, {{y}})
            {{Q}}{{R}} = {{h}}. {_ask("[the length of|] {P}{R}")} => leg({{h}}, {{x}})
            {{P}}{{R}} = {{y}}. {_ask("the area of the triangle")} => {{x}} * {{y}} / 2
            {{P}}{{R}} = {{y}}. {_ask("tan {Q}")} => {{y}} / {{x}}
            {{Q}}{{R}} = {{h}}. {_ask("cos {Q}")} => {{x}} / {{h}}
            {{Q}}{{R}} = {{h}}. {_ask("sin {R}")} => {{x}} / {{h}}""",
            "v = 1..2; u = {v} + [1|2]; x = {u} ^ 2 - {v} ^ 2; y = 2 * {u} * {v}; h = hypot({x}, {y})",
            whole=False,
        ),
    ),
    (
        lambda n: Figure({"P": (0, 0), "Q": (n["x"], 0), "R": (0, n["y"])}, "PQRP"),
        Story(
            "A right triangle has legs [of|of length|] {x} and {y}.",
            f"""{_ask("[the|its] hypotenuse")} => hypot({{x}}, {{y}})
            {_ask("its area")} => {{x}} * {{y}} / 2""",
            "x = 3..15; y = 4..16",
            whole=False,
        ),
    ),
    (
        _parallels,
        Story(
            f"{_SEE} {{P}}{{Q}} [∥|is parallel to] {{R}}{{S}}, a line meets them at {{T}} and {{U}}, and {_is('QTU', 'x')}.",
            f"""{_ask(_angle("TUS"))} => 180 - {{x}}
            {_ask(_angle("RUT"))} => {{x}}
            {_ask(_angle("PTU"))} => 180 - {{x}}""",
            "x = 35..85",
        ),
    ),
    (
        lambda n: Figure({"O": (0, 0), "P": _at(270 - n["x"]), "Q": _at(270 + n["x"]), "R": _at(100)}, "POQRP", True),
        Story(
            f"{_SEE} {{P}}, {{Q}} and {{R}} [lie|are points] on [⊙O|a circle with center O].",
            f"""{_is("POQ", "y")}. {_ask(_angle("PRQ"))} => {{y}} / 2
            {_is("PRQ", "x")}. {_ask(_angle("POQ"))} => {{x}} * 2
            {_is("PRQ", "x")}. {_ask(_angle("OPQ"))} => 90 - {{x}}""",
            "x = 20..75; y = 2 * {x}",
        ),
    ),
    (
        lambda n: Figure({"O": (0, 0), "P": _at(180), "Q": _at(0), "R": _at(2 * n["x"])}, "PQRP", True),
        Story(
            f"{_SEE} {{P}}{{Q}} is [a|the] diameter of [⊙O|the circle], {{R}} is on the circle, and {_is('QPR', 'x')}.",
            f"""{_ask(_angle("PQR"))} => 90 - {{x}}
            {_ask(_angle("QOR"))} => {{x}} * 2""",
            "x = 20..70",
        ),
    ),
    (
        lambda n: Figure({"O": (0, 0), "P": _at(0)}, "OP", True),
        Story(
            "",
            f"""A circle has [a radius of|radius] {{i}}[ cm|]. {_ask("its area")} => pi * {{i}} ^ 2
            A circle has [a radius of|radius] {{i}}[ cm|]. {_ask("its circumference")} => 2 * pi * {{i}}
            A circle has [a diameter of|diameter] {{i}}[ cm|]. {_ask("its circumference")} => pi * {{i}}
            A circle has [a diameter of|diameter] {{i}}[ cm|]. {_ask("its area")} => pi * ({{i}} / 2) ^ 2""",
            whole=False,
        ),
    ),
    (
        _midpoints,
        Story(
            f"{_SEE} in {_TRIANGLE}, {{S}} and {{T}} are the midpoints of {{R}}{{P}} and {{R}}{{Q}}.",
            f"""{{S}}{{T}} = {{i}}. {_ask("[the length of|] {P}{Q}")} => {{i}} * 2
            {{P}}{{Q}} = {{m}}. {_ask("[the length of|] {S}{T}")} => {{m}} / 2""",
            "m = 2 * {i}",
        ),
    ),
    (
        _midpoints,
        Story(
            f"{_SEE} in {_TRIANGLE}, {{S}}{{T}} [∥|is parallel to] {{P}}{{Q}}, {{R}}{{S}} = {{i}} and {{S}}{{P}} = {{j}}.",
            f"""{{R}}{{T}} = {{k}}. {_ask("[the length of|] {T}{Q}")} => {{j}} / {{i}} * {{k}}
            {{S}}{{T}} = {{k}}. {_ask("[the length of|] {P}{Q}")} => ({{i}} + {{j}}) / {{i}} * {{k}}""",
            "share = round({i} / ({i} + {j}), 2)",
            whole=False,
        ),
    ),
    (
        lambda n: Figure({"P": (0, 0), "Q": (n["i"], 0), "R": (n["i"], n["j"]), "S": (0, n["j"])}, "PQRSP"),
        Story(
            "A rectangle [is {i} cm long and {j} cm wide|has sides {i} and {j}|measures {i} by {j}].",
            f"""{_ask("its area")} => {{i}} * {{j}}
            {_ask("its perimeter")} => ({{i}} + {{j}}) * 2
            {_ask("[its diagonal|the length of its diagonal]")} => hypot({{i}}, {{j}})""",
            whole=False,
        ),
    ),
)
