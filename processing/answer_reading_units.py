"""Reads the unit after a value, and the unit that a problem implies for an answer that has none."""

import re
from contextlib import suppress
from functools import lru_cache

from .answer_forms import asked_form
from .errors import ProgramError
from .program_arithmetic import convert
from .records import Problem
from .tables import flatten
from .units import CURRENCY_SIGNS, Unit, leading_unit, read_unit
from .values import Measure, Number

_SIGNS = {"¢": "cent", "c": "cent", "p": "pence", "'": "ft", '"': "in", "''": "in"}
_SIGNS |= {sign: name for name, sign in CURRENCY_SIGNS.items()}
_SIGN = re.compile(r"""''|['"]| ?(?:[¢$€£₹](?! ?\d)|[cp]\b(?!\.m))""")
_CURRENCIES = (*CURRENCY_SIGNS.items(), ("cent", "¢"))
_SMALLER = {"h": "min", "min": "s", "ft": "in", "lb": "oz", "m": "cm", "dollar": "cent", "euro": "cent", "gbp": "pence"}
_PREPOSITION = re.compile(r"in (?!long|tall|wide|high|deep|thick|by\b|and\b|or\b)\w|second [a-z]", re.IGNORECASE)
# In running text, a lone letter or `in` is a unit only after a number or in brackets.
_NAMED = re.compile(r"(?<=[\d(])[ -]?(?=[A-Za-z])|(?<![\w'/])(?=[A-Za-z]{2})(?!in\b|second\b|quarter\b)")
_POWERS = {r"\barea\b": 2, r"\bvolume\b": 3, r"\b(?:perimeter|circumference|how (?:long|far|tall|wide|high))\b": 1}


def _named(symbol: str) -> Unit:
    return Unit(((symbol, 1),))


def _alike(symbol: str, other: str) -> bool:
    return _named(symbol).dimension == _named(other).dimension


def unit_after(rest: str, currency: str | None = None) -> tuple[Unit | None, int]:
    """The unit of a value that `rest` follows, and how much of `rest` names it."""
    if currency:
        rate = leading_unit(currency + rest)
        return (rate[0], rate[1] - len(currency)) if rate else (_named(currency), 0)
    if sign := _SIGN.match(rest):
        return _named(_SIGNS[sign[0].strip()]), sign.end()
    words = re.sub(r"^[ -]", "", rest)
    found = None if _PREPOSITION.match(words) else leading_unit(words)
    return (found[0], found[1] + len(rest) - len(words)) if found and words[0].isalpha() else (None, 0)


def smaller_unit(unit: Unit) -> Unit | None:
    """The unit that is understood for the 30 of `1 h 30`."""
    return read_unit(_SMALLER.get(str(unit), ""))


def converted(amount: Number, unit: Unit, wanted: Unit) -> Number | None:
    """None if the units measure different things. `$3` may stand for `$3 per hour`, and pounds may be money."""
    pairs = [(unit, wanted), (Unit(unit.factors[:1]), wanted), (unit, Unit(wanted.factors[:1]))]
    for ours, theirs in pairs:
        with suppress(ProgramError):
            return convert(Measure(amount, ours), theirs)
    return amount if {str(unit), str(wanted)} == {"lb", "gbp"} else None


@lru_cache(maxsize=64)
def units_in(text: str) -> frozenset[Unit]:
    """Those that the text names, and the currencies whose signs it has."""
    units, place = {_named(name) for name, sign in _CURRENCIES if sign in text}, 0
    for match in _NAMED.finditer(text):
        if match.end() >= place:
            unit, length = unit_after(text[match.end() : match.end() + 40])
            units |= {unit} if unit else set()
            place = match.end() + length
    return frozenset(units)


def problem_text(problem: Problem) -> str:
    return " ".join(
        filter(None, (problem.question, flatten(problem.table) if problem.table else None, problem.context))
    )


def implied_units(problem: Problem, like: Unit) -> list[Unit]:
    """The units that a bare answer may be in, if it measures what `like` does. One means that the problem is clear."""
    form = asked_form(problem.question)
    stated = read_unit(problem.unit or "") or unit_after(problem.unit or "")[0] or form.unit
    if stated and (converted(stated.size, stated, like) is not None or re.search(r"(?i)how many", form.request)):
        return [stated]
    named = sorted(units_in(problem_text(problem)), key=str)
    if len(like.factors) > 1 and (rates := [unit for unit in named if unit.dimension == like.dimension]):
        return rates
    symbols = sorted({symbol for unit in named for symbol, _ in unit.factors})
    if len(like.factors) > 1:
        (top, up), (_, down) = like.factors[:2]
        found = [Unit(((a, up), (b, down))) for a in symbols for b in symbols if a != b]
        return [u for u in found if u.dimension == like.dimension and _alike(u.factors[0][0], top)]
    powers = [power for words, power in _POWERS.items() if re.search(words, form.request, re.IGNORECASE)]
    found = [Unit(((symbol, power),)) for symbol in symbols for power in ((1, 2, 3) if _alike(symbol, "m") else (1,))]
    if len(powers) == 1 and like.dimension & {("length", power) for power in (1, 2, 3)}:
        return [unit for unit in found if unit.dimension == {("length", powers[0])}]
    alike = [unit for unit in found if unit.dimension == like.dimension]
    return [unit for unit in alike if unit in named] or alike
