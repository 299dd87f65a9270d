"""Shared by the converters from the data sets' notations to ours."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from ..data.canonical_form import to_steps, to_tree
from ..processing.answer_reading import read_answer
from ..processing.errors import ProgramError
from ..processing.program_syntax import Binary, Name, Neg, Node, Num, Ref, parse, rewrite, unparse
from ..processing.values import Duration, Number, Scalar, decimal_places, format_number, unsigned


def literal(value: Fraction | float) -> Node:
    exact = Fraction(str(value))
    if exact < 0:
        return Neg(literal(-exact))
    if decimal_places(exact) is not None:
        return Num(format_number(exact))
    simple = exact.limit_denominator(1000)
    if math.isclose(simple, exact, rel_tol=1e-9):
        return Binary("/", Num(str(simple.numerator)), Num(str(simple.denominator)))
    return Num(f"{float(exact):.12f}".rstrip("0").rstrip("."))


def program_text(*steps: Node) -> str:
    """The canonical program for steps that may refer to each other."""
    return unparse(to_steps(to_tree(steps)))


@lru_cache
def _formula(source: str) -> Node:
    return parse("0;" * 9 + source)[-1]


def expand(formula: str, arguments: Sequence[Node]) -> Node:
    """A formula over `#1`, `#2`, ... with the arguments put in their places."""
    if len(arguments) != max(map(int, re.findall(r"#(\d)", formula)), default=0):
        raise ProgramError("an operator has the wrong number of operands")
    return rewrite(_formula(formula), lambda node: arguments[node.step - 1] if isinstance(node, Ref) else node)


PI = Name("pi")


def restore_spacing(text: str) -> str:
    """Undoes word tokenization, so that training text looks like what people type."""
    text = re.sub(r" ([.,?!;:%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)(?!\d)", r"\1", text)
    text = re.sub(r" ' (s|t)\b", r"'\1", text)
    return re.sub(r"([($]) ", r"\1", text).strip()


def within(value: Scalar | None, answer: str | None, absolute: float = 0.0, relative: float = 0.0) -> bool:
    wanted = read_answer(answer or "")
    value = value.minutes if isinstance(value, Duration) else value
    if not (isinstance(value, Number) and isinstance(wanted, Number)):
        return False
    return unsigned(value - wanted) <= max(absolute, relative * unsigned(wanted))
