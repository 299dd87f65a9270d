"""Facts carry no units, so all lengths must be in one."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .diagrams import ArcLength, Diagram, Fact, Length
from .units import Unit, read_unit

_NAMES = r"mm|millim\w+|cm|centim\w+|km|kilom\w+|m|met(?:er|re)s?|in(?=\.|\^)|inch\w*|ft|f[eo]{2}t|yd|yards?|mi|miles?"
_SAID = re.compile(rf"(?:\d ?|\d-|\bin |how many |square |nearest )({_NAMES})\b", re.IGNORECASE)


def _said(question: str) -> set[Unit]:
    return set(filter(None, map(read_unit, _SAID.findall(question))))


def _unit(fact: Fact) -> Unit | None:
    return read_unit(getattr(fact, "unit", None) or "")


def mixes_units(question: str, diagram: Diagram | None) -> bool:
    return len(_said(question).union(filter(None, map(_unit, diagram.facts if diagram else ())))) > 1


def _converted(fact: Fact, unit: Unit) -> Fact:
    own = _unit(fact)
    if not isinstance(fact, Length | ArcLength) or own is None or own == unit:
        return fact
    factor = own.size / unit.size
    is_plain = re.fullmatch(r"\d*\.?\d+", fact.text)
    text = np.format_float_positional(float(Fraction(fact.text) * factor), trim="-") if is_plain else None
    runner_up = fact.runner_up and _converted(fact.runner_up, unit)
    return replace(fact, text=text or f"({fact.text})*{factor}", unit=str(unit), runner_up=runner_up)


def in_one_unit(diagram: Diagram, question: str) -> Diagram:
    """With its lengths in the unit of the question or of the unknown, or else in the largest that it has."""
    lengths = [(fact, unit) for fact in diagram.facts if isinstance(fact, Length | ArcLength) and (unit := _unit(fact))]
    wanted = _said(question) | {unit for fact, unit in lengths if fact.text.isalpha()}
    # An area that is written beside the figure has a unit of its own.
    if not mixes_units(question, diagram) or len(wanted) > 1 or any("=" in note for note in diagram.notes):
        return diagram
    unit = max(wanted or {unit for _, unit in lengths}, key=lambda unit: unit.size)
    return replace(
        diagram,
        facts=tuple(_converted(fact, unit) for fact in diagram.facts),
        conversions=tuple(f"{fact.text} {own} is written in {unit}" for fact, own in lengths if own != unit),
        chosen_unit=None if wanted else str(unit),
    )
