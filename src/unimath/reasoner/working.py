"""The reasoner's working, a line at a time, and the program that it stands for.

    Shells that Tom has: 24 - 7 = 17        shells_that_tom_has = 24 - 7;
    Shells in all: 24 + 17 = 41             shells_in_all = 24 + shells_that_tom_has
    Answer: 41

The model writes as far as each `=`, and the executor writes the result. So the model reads numbers, as it was trained
to, and never calculates.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from ..processing.errors import ProgramError
from ..processing.program_evaluation import FUNCTIONS
from ..processing.program_executor import execute
from ..processing.program_syntax import NAMES, quotable
from ..processing.tables import Table
from ..processing.units import read_unit
from ..processing.values import Clock, Duration, Number, Scalar, Several, decimal_places, format_number, format_value

_NAME_WORDS = 8
_SHOWN_CHARACTERS = 60


def _shown(value: Scalar, fractions: bool) -> str:
    if isinstance(value, Number):
        is_exact = isinstance(value, Fraction) and (decimal_places(value) is not None or value.denominator <= 12)
        if isinstance(value, Fraction) and fractions and value.denominator <= 1000:
            return str(value)
        return format_number(value if is_exact else Fraction(f"{float(value):.{2 if abs(float(value)) > 1 else 4}f}"))
    if isinstance(value, Duration):
        return f"{format_number(value.minutes)} minutes"
    text = quotable(format_value(value))[:_SHOWN_CHARACTERS]
    return text if isinstance(value, Clock) else f'"{text}"'


@dataclass(frozen=True)
class Working:
    """`results` pairs each result's text with its source in the program. `unknowns` have no value yet."""

    table: Table | None
    fractions: bool
    steps: tuple[str, ...] = ()
    results: tuple[tuple[str, str], ...] = ()
    unknowns: tuple[str, ...] = ()
    solved: tuple[str, ...] = ()
    lines: int = 0

    def _value(self, *last: str) -> Scalar:
        return execute("; ".join((*self.steps, *last)), self.table).value

    def _name(self, label: str) -> str:
        words = re.findall(r"[a-z0-9]+", label.rpartition(". ")[2].lower().replace("'", ""))[:_NAME_WORDS]
        name = "_".join(words)
        is_taken = (
            name in (*NAMES, "to", *FUNCTIONS) or read_unit(name) or re.search(rf"\b{name}\b", " ".join(self.steps))
        )
        if len(name) < 2 or name[0].isdigit():
            return f"step_{len(self.steps) + 1}"
        return f"{name}_{len(self.steps) + 1}" if is_taken else name

    def with_unknowns(self, line: str) -> Self:
        """After a line such as `Let x be the larger and y the smaller.`"""
        letters = re.findall(r"\b(?:[b-z]|a(?= be\b| the\b| =))\b(?<!'.)(?!')", line)
        new = [letter for letter in letters if letter not in self.solved]
        return replace(self, unknowns=tuple(dict.fromkeys((*self.unknowns, *new))))

    def with_calculation(self, label: str, source: str) -> tuple[Self, str]:
        """Also gives the result's text. Raises `ProgramError` if it has none."""
        value = self._value(source)
        # After an equation, a new name would be read as another unknown.
        has_equations = bool(self.solved or self.unknowns)
        name = f"#{len(self.steps) + 1}" if has_equations else self._name(label)
        text = _shown(value, self.fractions)
        results = [(text, name)]
        if isinstance(value, Duration):
            results = [(text, name), (text.split()[0], f"({name} to min)")]
        elif isinstance(value, Number) and value % 1:
            results[:0] = [(str(math.floor(value)), f"floor({name})"), (str(math.ceil(value)), f"ceil({name})")]
        step = source if has_equations else f"{name} = {source}"
        return replace(self, steps=(*self.steps, step), results=(*self.results, *results)), text

    def with_equation(self, source: str) -> tuple[Self, str]:
        """Also gives a line with the unknowns' values, once the equations fix them."""
        working = replace(self, steps=(*self.steps, source))
        used = [name for name in self.unknowns if re.search(rf"\b{name}\b", " ".join(working.steps))]
        with suppress(ProgramError):
            found = working._value(f"list({', '.join(used)})")
            values = found.values if isinstance(found, Several) and not found.either else (found,)
            if len(values) == len(used) and all(isinstance(value, Number) for value in values):
                results = [(_shown(value, self.fractions), name) for value, name in zip(values, used, strict=True)]
                return replace(
                    working,
                    results=(*self.results, *results),
                    unknowns=tuple(name for name in self.unknowns if name not in used),
                    solved=(*self.solved, *used),
                ), f"Solving gives {' and '.join(f'{name} = {text}' for text, name in results)}.\n"
        return working, ""

    def program(self, answer: str) -> str:
        """Without the named steps that the answer does not depend on."""
        steps = [*self.steps, answer]
        if self.steps and (answer == f"#{len(self.steps)}" or self.steps[-1].startswith(f"{answer} = ")):
            steps = steps if answer in (*self.solved, *self.unknowns) else steps[:-1]
        for place in reversed(range(0 if self.solved or self.unknowns else len(steps) - 1)):
            if not re.search(rf"\b{steps[place].partition(' = ')[0]}\b", " ".join(steps[place + 1 :])):
                del steps[place]
        return "; ".join(steps)
