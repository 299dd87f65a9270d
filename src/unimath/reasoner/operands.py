"""The values that the reasoner may write, as it would write them, each with its source in the program."""

import re
from fractions import Fraction

from ..processing.program_operands import find_operands
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from ..processing.values import Clock, decimal_places, format_number

# Facts of measure that the small model leaves to the units of the language.
_FACTS = ("3.14", "21", "40", "48", "64", "128", "144", "168", "366", "1440", "1760", "5280", "0.01", "0.05", "0.10")
_DURATION = re.compile(r"(?<![\d./:])\d+(?:\.\d+)? (?:hours?(?: (?:and )?\d+ minutes?)?|minutes?)\b")


def given_operands(problem: Problem) -> dict[str, str]:
    """What the problem itself offers, and the constants."""
    operands = find_operands(problem)
    found = {text: text for text in (*operands.literals, *_FACTS, *(f'"{text}"' for text in operands.texts))}
    for quantity in find_quantities(f"{problem.question}\n{problem.context or ''}"):
        value, source = quantity.value, quantity.source
        if isinstance(value, Clock):
            found[quantity.text] = source
        elif quantity.kind == "percent" and value > 0:
            share = f"({source}) / 100" if " " in source else f"{source} / 100"
            found[f"{source}%"] = f"({share})"
            for number, worked_out in ((1 + value / 100, f"(1 + {share})"), (1 - value / 100, f"(1 - {share})")):
                if number > 0:
                    found.setdefault(format_number(number), worked_out)
        elif quantity.kind == "fraction" and value > 0:
            found |= dict.fromkeys((str(value), source.replace(" + ", " ").replace(" / ", "/")), f"({source})")
            if decimal_places(value) is not None:
                found.setdefault(format_number(value), f"({source})")
    for span in _DURATION.finditer(problem.question) if any(":" in text for text in operands.literals) else ():
        parts = re.findall(r"([\d.]+) (h|m)", span[0])
        sources = [f"{'hours' if unit == 'h' else 'minutes'}({number})" for number, unit in parts]
        found[span[0]] = f"({' + '.join(sources)})"
    for text, source in list(found.items()):
        if re.fullmatch(r"\d+\.\d+", text):  # 4.50 and 4.5 are both natural.
            found.setdefault(format_number(Fraction(text)), source)
            found.setdefault(f"{text}0", source)
    return found
