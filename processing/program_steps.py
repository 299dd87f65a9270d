"""Words the working of a program."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from .program_equations import SIGNS
from .program_functions import as_series
from .program_syntax import (
    COMPARISONS,
    Binary,
    Call,
    Name,
    Neg,
    Node,
    Num,
    Program,
    Ref,
    children,
    operand_precedences,
    precedence,
    unparse,
    walk,
)
from .surds import Surd
from .values import Measure, Number, Value, format_number, format_value, is_rounded

_MAX_DENOMINATOR = 10**6


def written_fraction(node: Node) -> tuple[int, int] | None:
    """The two parts of a whole number over another that does not divide it."""
    match node:
        case Binary("/", Num(top), Num(bottom)) if (
            (top + bottom).isdecimal() and int(bottom) and int(top) % int(bottom)
        ):
            return int(top), int(bottom)
    return None


def works_in_fractions(program: Program) -> bool:
    """Whether a fraction is calculated with, and no decimal or percentage."""
    numbers = [node.text for node in walk(*program) if isinstance(node, Num)]
    has_fraction = any(written_fraction(child) for node in walk(*program) for child in children(node))
    return has_fraction and not any("." in number or number == "100" for number in numbers)


@dataclass
class Steps:
    """With `fractions`, 1/4 is not written as 0.25."""

    fractions: bool = False
    lines: list[str] = field(default_factory=list)

    def note(self, line: str) -> None:
        if line not in self.lines:
            self.lines.append(line)

    def show(self, value: Value) -> str:
        if isinstance(value, tuple):
            return ", ".join(self.show(entry.value) for entry in value) or "nothing"
        if isinstance(value, Surd):
            return value.exact_form()
        is_fraction = self.fractions and isinstance(value, Fraction) and value.denominator <= _MAX_DENOMINATOR
        return str(value) if is_fraction else format_value(value)

    def result(self, value: Value) -> str:
        """With the sign before it."""
        if isinstance(value, Surd):
            return f"= {value.exact_form()} ≈ {format_number(value)}"
        numbers = [e.value.amount if isinstance(e.value, Measure) else e.value for e in as_series(value)]
        rounded = any(isinstance(n, Number) and is_rounded(n) and self.show(n) == format_number(n) for n in numbers)
        return f"{'≈' if rounded else '='} {self.show(value)}"

    def _operand(self, value: Value, symbol: str) -> str:
        text = self.show(value)
        is_sum = any(mark in text for mark in (", ", " + ", " - "))
        binds_loosely = ("/" in text and symbol in "/^") or (symbol == "^" and not text.replace(".", "").isdecimal())
        return f"({text})" if text.startswith("-") or is_sum or (binds_loosely and text != "π") else text

    def infix(self, symbol: str, left: Value, right: Value, result: Value) -> None:
        working = f"{self._operand(left, symbol)} {SIGNS.get(symbol, symbol)} {self._operand(right, symbol)}"
        if symbol in COMPARISONS:
            return self.note(f"is {working}? {self.show(result)}")
        if self.fractions and symbol in "+-" and isinstance(left, Fraction) and isinstance(right, Fraction):
            common = math.lcm(left.denominator, right.denominator)
            if left.denominator != right.denominator and right > 0 and common <= _MAX_DENOMINATOR:
                working += f" = {left * common}/{common} {symbol} {right * common}/{common}"
        return self.note(f"{working} {self.result(result)}")

    def written(self, node: Node, known: Callable[[Node], Value | None]) -> str:
        """An expression in unknowns as people write it, `3(x + 1)`, with the values that `known` gives put in."""
        if isinstance(node, Name | Ref) and (value := known(node)) is not None:
            return self._operand(value, "^")
        if isinstance(node, Call):
            return f"{node.name}({', '.join(self.written(argument, known) for argument in node.arguments)})"
        if not isinstance(node, Binary | Neg):
            return unparse((node,))
        texts = [
            self.written(child, known) if precedence(child) >= lowest else f"({self.written(child, known)})"
            for child, lowest in zip(children(node), operand_precedences(node), strict=True)
        ]
        if isinstance(node, Neg):
            return f"-{texts[0]}"
        left, right = texts
        if (
            node.operator == "*"
            and "/" not in left
            and (right[0] == "(" or (right[0].isalpha() and not right[1:2].isalpha()))
        ):
            return left + right if not left[-2:].isalpha() or len(left) == 1 else f"{left} × {right}"
        return (
            f"{left}{node.operator}{right}"
            if node.operator in "/^"
            else f"{left} {SIGNS.get(node.operator, node.operator)} {right}"
        )
