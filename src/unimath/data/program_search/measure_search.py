"""Proposes programs that plain arithmetic cannot stand for: conversions, ratios, remainders and two unknowns."""

from collections.abc import Iterator
from itertools import permutations, product

from ...processing.answer_forms import asked_form
from ...processing.units import leading_unit
from .found import UNUSED_COST, Found
from .mentions import question_quantities

_MAX_NUMBERS = 5
_OF_TWO = {
    "ratio({}, {})": 1.0,
    "divide({}, {})": 1.0,
    "x + y = {}; x - y = {}; x": 3.5,
    "x + y = {}; x - y = {}; y": 3.5,
}
_OF_TWO |= {f"x = {{}} * y; x + y = {{}}; {asked}": 3.5 for asked in "xy"}
_OF_FOUR = {f"x + y = {{}}; {{}} * x + {{}} * y = {{}}; {asked}": 4.0 for asked in "xy"}
# A capital stands for a number with its unit.
_OF_MEASURES = {"M to U": 0.5, "M + M to U": 1.0, "M - M to U": 1.0, "M * M to U": 1.0, "M / M to U": 1.0}
_OF_MEASURES |= {
    "M * n to U": 1.0,
    "M / n to U": 1.0,
    "M - n * M to U": 2.0,
    "M / M": 1.0,
    "floor(M / M)": 2.0,
    "ceil(M / M)": 2.0,
}


def propose_beyond_arithmetic(question: str) -> Iterator[Found]:
    found = [quantity for quantity in question_quantities(question) if quantity.kind != "time"][:_MAX_NUMBERS]
    numbers = [f"({quantity.source})" for quantity in found]
    for shape, cost in (_OF_TWO | _OF_FOUR).items():
        for chosen in permutations(numbers, shape.count("{}")):
            yield Found(shape.format(*chosen), cost + UNUSED_COST * (len(numbers) - len(chosen)), shape)

    units = [leading_unit(question[quantity.end :].lstrip(" -")) for quantity in found]
    asked = asked_form(question).unit
    named = {unit[0] for unit in units if unit} | ({asked} if asked else set())
    if len({unit.dimension for unit in named}) == len(named) and all(len(unit.factors) == 1 for unit in named):
        return  # Nothing needs converting.
    measures = {place: f"{numbers[place]} {unit[0]}" for place, unit in enumerate(units) if unit}
    for (shape, cost), target in product(_OF_MEASURES.items(), [asked] if asked else sorted(named, key=str)):
        slots = [symbol for symbol in shape.replace("(", " ").replace(")", " ").split() if symbol in ("M", "n")]
        for places in permutations(range(len(numbers)), len(slots)):
            if all(slot == "n" or place in measures for slot, place in zip(slots, places, strict=True)):
                filled = [
                    measures[place] if slot == "M" else numbers[place]
                    for slot, place in zip(slots, places, strict=True)
                ]
                program = shape.replace("M", "{}").replace(" n ", " {} ").replace("U", str(target)).format(*filled)
                yield Found(program, cost + UNUSED_COST * (len(numbers) - len(places)), shape)
