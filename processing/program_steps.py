"""Words the working of a program."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from .program_aggregates import AGGREGATES
from .program_cells import Cells, Groups
from .program_conditions import counted_rows
from .program_equations import SIGNS
from .program_functions import FUNCTIONS, as_series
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
from .values import Duration, Measure, Number, Value, decimal_places, format_number, format_value, is_rounded

_MAX_DENOMINATOR = 10**6
_MAX_SPELLED_OUT, _MAX_PREVIEWED = 24, 6


def _is_spelled_out(value: Value) -> bool:
    """Whether the steps give a list's values, and not what it is."""
    if not isinstance(value, Cells):
        return True
    return len(value) <= _MAX_SPELLED_OUT and not (
        value.where or value.is_condition or value.by_label or isinstance(value, Groups)
    )


def _rows(number: int, noun: str = "row") -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def written_fraction(node: Node) -> tuple[int, int] | None:
    """The two parts of a whole number over another that does not divide it."""
    match node:
        case Binary("/", Num(top), Num(bottom)) if (
            (top + bottom).isdecimal() and int(bottom) and int(top) % int(bottom)
        ):
            return int(top), int(bottom)
    return None


def works_in_fractions(program: Program) -> bool:
    """Whether a fraction or a formula is calculated with, and no decimal, percentage or table."""
    calls = (FUNCTIONS.get(node.name) for node in walk(*program) if isinstance(node, Call))
    taken = {function.takes for function in calls if function}
    if "table" in taken:
        return False
    numbers = [node.text for node in walk(*program) if isinstance(node, Num)]
    has_fraction = "formula" in taken or any(
        written_fraction(child) for node in walk(*program) for child in children(node)
    )
    return has_fraction and not any("." in number or number == "100" for number in numbers)


def _recurs(value: object) -> bool:
    return isinstance(value, Fraction) and decimal_places(value) is None


def _holds_fractions(read: Value) -> bool:
    if isinstance(read, Cells):
        return not read.pool.is_text and bool(re.search(r"\d/\d", " ".join(read.pool.texts[:_MAX_SPELLED_OUT])))
    return any(_recurs(entry.value) for entry in as_series(read))


@dataclass
class Steps:
    """With `fractions`, 1/4 is not written as 0.25. `decimals` is None until a table is read, and then says whether
    307/60 is written as 5.1167.
    """

    fractions: bool = False
    lines: list[str] = field(default_factory=list)
    decimals: bool | None = None

    def note(self, line: str) -> None:
        if line not in self.lines:
            self.lines.append(line)

    def _as_decimal(self, value: Value) -> Value:
        if self.decimals and isinstance(value, Duration) and value.minutes * 60 % 1:
            return Duration(float(value.minutes))
        return float(value) if self.decimals and isinstance(value, Fraction) and _recurs(value) else value

    def show(self, value: Value) -> str:
        value = self._as_decimal(value)
        if isinstance(value, Cells):
            is_short = _is_spelled_out(value) or (len(value) == 1 and not value.is_condition)
            return ", ".join(map(self.show, value.answers())) or "nothing" if is_short else str(value)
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
        if not _is_spelled_out(value):
            return f"= {self.show(value)}"
        values = [self._as_decimal(entry.value) for entry in as_series(value)]
        numbers = [one.amount if isinstance(one, Measure) else one for one in values]
        rounded = any(isinstance(n, Number) and is_rounded(n) and self.show(n) == format_number(n) for n in numbers)
        return f"{'≈' if rounded else '='} {self.show(value)}"

    def _preview(self, cells: Cells) -> str:
        first = cells.taken(slice(_MAX_PREVIEWED))
        values = list(map(self.show, first.answers()))
        if cells.by_label:
            values = [f"{label} {value}" for label, value in zip(first.labels, values, strict=True)]
        rest = len(cells) - len(first)
        return (", ".join(values) or "no rows") + f" and {rest:,} more" * bool(rest)

    def listed(self, cells: Cells) -> None:
        """A condition or a grouping is worded where it is used."""
        if not (cells.is_condition or isinstance(cells, Groups)):
            self.note(f"{cells}: {self._preview(cells)}")

    def on_rows(self, name: str, arguments: Sequence[Value], result: Value) -> bool:
        """Words a function of rows, if it is one, by what was used: `Fee where Clinic is Uptown: 8 rows, sum 1,640`."""
        function, first = FUNCTIONS[name], arguments[0] if arguments else None
        if function.takes == "table":
            self.decimals = self.decimals is not False and not (self.fractions or _holds_fractions(result))
        if name == "count" and isinstance(first, Cells) and first.is_condition and not isinstance(result, Cells):
            self.note(f"{counted_rows(arguments)}: {self.show(result)} of {len(first.frame.rows):,}")
        elif name in AGGREGATES and len(arguments) == 1 and isinstance(first, Cells) and not isinstance(first, Groups):
            if _is_spelled_out(first):
                return False
            found = self._preview(result) if isinstance(result, Cells) else self.result(result).removeprefix("= ")
            if not isinstance(result, Cells) and name != "mode":
                found = re.sub(r"^(≈ )?(-?\d{4,})(?=\.|$)", lambda m: f"{m[1] or ''}{int(m[2]):,}", found)
            if not first.by_label and self.lines and self.lines[-1].startswith(f"{first}: "):
                self.lines.pop()
            size = _rows(len(first), "group" if first.by_label else "row")
            self.note(f"{first}: {size}" + f", {name} {found}" * (name != "count"))
        elif not isinstance(result, Cells) or (function.takes == "table" and _is_spelled_out(result)):
            return False
        elif function.takes != "table":
            self.listed(replace(result, name=f"{name} of {result.name}") if function.takes == "numbers" else result)
        return True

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
        if self.decimals and symbol == "/" and re.fullmatch(r"\d+/\d+", exact := format_value(result)):
            working += f" = {exact}" * (Fraction(exact) < 1)  # A share may be wanted as a fraction.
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
