"""Puts the formal facts of Geometry3K and FormalGeo into our language.

Equals(LengthOf(Line(A, B)), 3x+5)   |   Equal(LengthOfLine(AB),3*x+5)   |   AB = 3x+5
"""

import re
from collections.abc import Callable

from ...processing.errors import ProgramError
from ...processing.figure_syntax import CORNERS, parse_facts
from ...tokenization.text_cleaning import clean_text

# Takes a kind of name and the name, and gives the name to write.
Respeller = Callable[[str, str], str]

_SHARED = {
    "Find Value": "find {0}",
    "Equals Equal": "{0} = {1}",
    "Div RatioOf": "{0} / {1}",
    "Sub": "{0} - {1}",
    "HalfOf": "{0} / 2",
    "sqrt": "√{0}",
    "Sin SinOf": "sin {0}",
    "Cos CosOf": "cos {0}",
    "Tan TanOf": "tan {0}",
}
_GEOMETRY3K = {
    "LengthOf MeasureOf Minor": "{0}",
    "AreaOf": "area {0}",
    "PerimeterOf CircumferenceOf": "perimeter {0}",
    **{f"{name.title()}Of": f"{name} {{0}}" for name in ("radius", "diameter", "side", "base", "height", "hypotenuse")},
    "AltitudeOf": "height {0}",
    "MedianOf": "midsegment {0}",
    "LegOf": "leg {0}",
    "ScaleFactorOf": "scale {0} to {1}",
    "Shaded Green Red": "shaded",
    "Blue": "figure",
    "RightAngle": "{0} = 90",
    **{name.title(): f"{name} {{0}}" for name in ("isosceles", "equilateral", "regular", "right", "major")},
    **{
        name.title(): f"{{0}} {name} {{1}}" for name in ("parallel", "perpendicular", "similar", "congruent", "tangent")
    },
    **{
        f"Is{name.title()}Of": f"{{0}} {name} {{1}}"
        for name in "midpoint diameter median altitude midsegment centroid incenter orthocenter hypotenuse".split()  # noqa: SIM905
    },
    "IsPerpendicularBisectorOf": "{0} bisector {1}",
    "BisectsAngle": "{0} bisects {1}",
    "InscribedIn": "{0} inscribed {1}",
    "CircumscribedTo": "{1} inscribed {0}",
    "PointLiesOnLine PointLiesOnCircle IsChordOf": "{0} on {1}",
    "IntersectAt": "{0} meets {1} at {2}",
}
# A letter after the place says what kind of name stands there: segment, line, angle, polygon, or arc with its centre.
_FORMALGEO = {
    "LengthOfLine": "{0s}",
    "MeasureOfAngle": "angle {0a}",
    "MeasureOfArc": "arc {0c}",
    "LengthOfArc": "length arc {0c}",
    "AreaOfTriangle": "area triangle {0p}",
    "PerimeterOfTriangle": "perimeter triangle {0p}",
    "AreaOfQuadrilateral": "area {0p}",
    "PerimeterOfQuadrilateral": "perimeter {0p}",
    **{f"{name.title()}OfCircle": f"{name} circle {{0}}" for name in ("radius", "diameter", "area", "perimeter")},
    "AreaOfSector": "area sector {0c}",
    "PerpendicularBetweenLine": "{0l} perpendicular {1l}",
    "ParallelBetweenLine": "{0l} parallel {1l}",
    "IsTangentOfCircle": "{0l} tangent circle {1}",
    "IsDiameterOfCircle": "{0s} diameter circle {1}",
    "IsMidpointOfLine": "{0} midpoint {1s}",
    "IsMidpointOfArc": "{0} midpoint arc {1c}",
    "IsBisectorOfAngle": "{0l} bisects angle {1a}",
    "IsPerpendicularBisectorOfLine": "{0l} bisector {1s}",
    "CongruentBetweenArc": "arc {0c} = arc {1c}",
    **{
        name.title(): f"{name} {{0p}}"
        for name in ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite")
    },
    "EquilateralTriangle": "equilateral triangle {0p}",
    "IsoscelesTriangle": "isosceles triangle {0p}",
    "IsoscelesTrapezoid": "isosceles trapezoid {0p}",
    "RightTriangle": "angle {0a} = 90",
    **{
        f"{mirror}{name.title()}Between{shape}": f"{{0}} {name} {{1}}"
        for name in ("similar", "congruent")
        for mirror, shape in (("", "Triangle"), ("", "Quadrilateral"))
    },
    **{
        f"Is{name.title()}Of{shape}": f"{{0s}} {name} {'triangle ' * (shape == 'Triangle')}{{1p}}"
        for name in ("median", "altitude", "midsegment", "centroid", "incenter", "circumcenter")
        for shape in ("Triangle", "Quadrilateral")
    },
}
_JOINED = {"Add": " + ", "SumOf": " + ", "Mul": " * "}
_THINGS = {"Point": "", "Line": "line", "Shape": "figure", "Cirle": "circle"}
_THINGS |= {name.title(): name for name in (*CORNERS, "angle", "arc", "circle", "sector")}


def _by_name(*tables: dict[str, str]) -> dict[str, str]:
    return {name: form for table in tables for names, form in table.items() for name in names.split()}


_GEOMETRY3K_FORMS, _FORMALGEO_FORMS = _by_name(_SHARED, _GEOMETRY3K), _by_name(_SHARED, _FORMALGEO)


def _call(text: str) -> tuple[str, list[str]]:
    """The name and arguments of a call, or no name for anything else."""
    match = re.fullmatch(r"([A-Z][A-Za-z]{2,})\((.*)\)", text.strip())
    arguments, depth = [""], 0
    for character in match[2] if match else "":
        depth += (character == "(") - (character == ")")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    return (match[1], [argument.strip() for argument in arguments]) if match else ("", [])


def _plain(text: str) -> str:
    text = re.sub(r"sqrt\((\d+)\)", r"√\1", clean_text(text)).replace("sqrt", "√").replace("**", "^").replace("pi", "π")
    return re.sub(r"(?<=\d)\*(?=[a-z√π(])", "", text)


def _filled(form: str, arguments: list[str], write: Callable[[str, str], str]) -> str:
    if max(map(int, re.findall(r"\d(?=\w?})", form)), default=-1) >= len(arguments):
        raise ProgramError("the annotation lacks an argument")
    return re.sub(r"\{(\d)(\w?)\}", lambda slot: write(slot[2], arguments[int(slot[1])]), form)


def _checked(fact: str) -> str:
    parse_facts(fact)
    return fact


def _from_logic_form(form: str) -> str:
    name, arguments = _call(form)
    if not name:
        return _plain(form)
    if name in _THINGS:
        points = "".join(part for part in arguments if not re.match(r"\$|radius", part))
        points = "" if name == "Shape" and len(points) < 3 else points
        is_bare = name == "Point" or (name in ("Line", "Shape", "Polygon") and re.fullmatch("[A-Z']{2,}", points))
        return points if is_bare else f"{_THINGS[name]} {_plain(points)}".strip()
    if name in _JOINED:
        return _JOINED[name].join(map(_from_logic_form, arguments))
    if name == "LengthOf" and arguments[0].startswith("Arc"):
        return f"length {_from_logic_form(arguments[0])}"
    if name == "RatioOf" and len(arguments) == 1:
        return _from_logic_form(arguments[0])
    if name not in _GEOMETRY3K_FORMS:
        raise ProgramError("the annotation has no counterpart")
    return _filled(_GEOMETRY3K_FORMS[name], arguments, lambda _, argument: _from_logic_form(argument))


def from_logic_form(form: str) -> str:
    """One of Geometry3K's logic forms. Raises `ProgramError` if our language lacks it."""
    return _checked(_from_logic_form(form))


def _from_cdl(form: str, respell: Respeller) -> str:
    name, arguments = _call(form)
    if not name:
        return _plain(form)
    if name in _JOINED:
        return _JOINED[name].join(_from_cdl(argument, respell) for argument in arguments)
    if name.startswith("Mirror"):  # The second figure is named the other way round.
        name, arguments[1] = name.removeprefix("Mirror"), arguments[1][0] + arguments[1][:0:-1]
    if name not in _FORMALGEO_FORMS:
        raise ProgramError("the annotation has no counterpart")

    def write(kind: str, argument: str) -> str:
        written = respell(kind, argument[kind == "c" :]) if kind else _from_cdl(argument, respell)
        return f"({written})" if name in ("Div", "Sub") and re.search(r"[-+]", written) else written

    return _filled(_FORMALGEO_FORMS[name], arguments, write)


def from_cdl(form: str, respell: Respeller = lambda _, name: name) -> str:
    """One of FormalGeo's conditions or goals. Raises `ProgramError` if our language lacks it."""
    return _checked(_from_cdl(form, respell))
