"""Converts MathQA's formulas, such as `add(n0,const_1)|divide(#0,n1)|`, to our programs."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ..processing.errors import ProgramError
from ..processing.program_syntax import Node, Ref
from .notation import PI, expand, literal, program_text

_RADIANS = "(#1 * 180 / pi)"
_FORMULAS = {
    "add": "#1 + #2",
    "subtract": "#1 - #2",
    "multiply": "#1 * #2",
    "divide": "#1 / #2",
    "power": "#1 ^ #2",
    **{name: f"{name}(#1)" for name in ("sqrt", "log", "factorial", "floor", "round")},
    **{name: f"{name}(#1, #2)" for name in ("gcd", "lcm", "max", "min", "choose")},
    "combination": "choose(#1, #2)",
    "permutation": "arrange(#1, #2)",
    "reminder": "mod(#1, #2)",
    "negate": "-#1",
    "inverse": "1 / #1",
    "negate_prob": "1 - #1",
    "speed": "#1 / #2",
    "sine": f"sin{_RADIANS}",
    "cosine": f"cos{_RADIANS}",
    "tangent": f"tan{_RADIANS}",
    "radians_to_degree": "#1 * 180 / pi",
    "degree_to_radians": "#1 * pi / 180",
    "circle_area": "pi * #1 ^ 2",
    "circumface": "2 * pi * #1",
    "diagonal": "hypot(#1, #2)",
    "side_by_diagonal": "leg(#1, #2)",
    "square_area": "#1 ^ 2",
    "square_perimeter": "#1 * 4",
    "rectangle_area": "#1 * #2",
    "rectangle_perimeter": "(#1 + #2) * 2",
    "square_edge_by_perimeter": "#1 / 4",
    "square_edge_by_area": "sqrt(#1)",
    "cube_edge_by_volume": "root(#1, 3)",
    "rhombus_area": "#1 * #2 / 2",
    "rhombus_perimeter": "#1 * 4",
    "quadrilateral_area": "(#2 + #3) * #1 / 2",
    "triangle_area": "#1 * #2 / 2",
    "triangle_perimeter": "#1 + #2 + #3",
    "triangle_area_three_edges": "sqrt((#1 + #2 + #3) * (#2 + #3 - #1) * (#1 + #3 - #2) * (#1 + #2 - #3)) / 4",
    "volume_cube": "#1 ^ 3",
    "volume_rectangular_prism": "#1 * #2 * #3",
    "volume_sphere": "4 / 3 * pi * #1 ^ 3",
    "volume_cylinder": "pi * #1 ^ 2 * #2",
    "volume_cone": "pi * #1 ^ 2 * #2 / 3",
    "surface_cube": "#1 ^ 2 * 6",
    "surface_sphere": "4 * pi * #1 ^ 2",
    "surface_cylinder": "(#1 + #2) * 2 * pi * #1",
    "surface_rectangular_prism": "(#1 * #2 + #2 * #3 + #1 * #3) * 2",
    "p_after_gain": "(100 + #1) * #2 / 100",
    "p_after_loss": "(100 - #1) * #2 / 100",
    "original_price_before_gain": "#2 * 100 / (100 + #1)",
    "original_price_before_loss": "#2 * 100 / (100 - #1)",
    "stream_speed": "(#1 + #2) / 2",
    "speed_in_still_water": "(#1 + #2) / 2",
}
_STEP = re.compile(r"\s*([a-z_]+)\(([^()]*)\)\s*")
_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")


def numbers_in(text: str) -> list[Fraction]:
    """The numbers that `n0`, `n1`, ... stand for."""
    return [Fraction(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _operand(token: str, numbers: Sequence[Fraction], steps: int) -> Node:
    if token == "const_pi":
        return PI
    if token == "const_deg_to_rad":
        return expand("pi / 180", [])
    if match := re.fullmatch(r"const_(\d+(?:[_.]\d+)?)", token):
        return literal(Fraction(match[1].replace("_", ".")))
    if (match := re.fullmatch(r"#(\d+)", token)) and int(match[1]) < steps:
        return Ref(int(match[1]) + 1)
    if (match := re.fullmatch(r"n(\d+)", token)) and int(match[1]) < len(numbers):
        return literal(numbers[int(match[1])])
    raise ProgramError("the formula has an unknown operand")


def is_formula(text: str) -> bool:
    return bool(re.match(r"\s*[a-z_]+\(\s*(?:n\d|const_)", text, re.IGNORECASE))


def from_mathqa(formula: str, numbers: Sequence[Fraction]) -> str:
    steps: list[Node] = []
    for text in formula.lower().strip().rstrip("|").split("|"):
        match = _STEP.fullmatch(text)
        if match is None or match[1] not in _FORMULAS:
            raise ProgramError("the formula has an unknown operator")
        operands = [_operand(token.strip(), numbers, len(steps)) for token in match[2].split(",")]
        steps.append(expand(_FORMULAS[match[1]], operands))
    return program_text(*steps)
