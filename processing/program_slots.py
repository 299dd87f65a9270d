"""Number slots, as the UniMath paper uses them: `N_0` stands for the question's first number."""

import re
from fractions import Fraction

from .errors import ProgramError
from .program_syntax import Name, Node, Num, parse, rewrite, unparse

_NUMBER = re.compile(r"(?<![\d.∠_])(?<!∠ )(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")
_SLOT = re.compile(r"N ?_ ?(\d+)")


def _numbers(question: str) -> list[str]:
    return [number.replace(",", "") for number in _NUMBER.findall(question)]


def with_slots(question: str) -> str:
    slots = iter(range(len(question)))
    return _NUMBER.sub(lambda _: f"N_{next(slots)}", question)


def program_with_slots(program: str, question: str) -> str:
    values = [Fraction(number) for number in _numbers(question)]

    def to_slot(node: Node) -> Node:
        if isinstance(node, Num) and Fraction(node.text) in values:
            return Name(f"N_{values.index(Fraction(node.text))}")
        return node

    return unparse(tuple(rewrite(step, to_slot) for step in parse(program)))


def fill_slots(program: str, question: str) -> str:
    numbers = _numbers(question)

    def to_number(match: re.Match[str]) -> str:
        if int(match[1]) >= len(numbers):
            raise ProgramError(f"The question has no number for {match[0]}.")
        return numbers[int(match[1])]

    return _SLOT.sub(to_number, program)
