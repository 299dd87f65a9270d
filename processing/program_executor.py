"""Runs a program, exactly where the mathematics allows, and words each step."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from .errors import ProgramError
from .program_arithmetic import apply_infix, bounded
from .program_functions import FUNCTIONS, Function, as_number, as_scalar, as_series

# These three register their functions when imported. The Hub loader follows only this form of import.
from .program_numbers import square_root  # noqa: F401
from .program_series import total  # noqa: F401
from .program_syntax import COMPARISONS, Binary, Call, Name, Neg, Node, Num, Program, Ref, Text, Time, parse
from .program_tables import cell  # noqa: F401
from .tables import Table
from .values import Scalar, Value, format_value

_SIGNS = {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Result:
    value: Scalar
    steps: list[str]


def _settle(result: Any) -> Value:
    return result if isinstance(result, bool) or not isinstance(result, int | float | Fraction) else bounded(result)


def _each(apply: Callable[..., Any], arguments: Sequence[Value]) -> Value:
    """Applies a function of single values along any lists among the arguments, keeping their labels."""
    lists = [argument for argument in arguments if isinstance(argument, tuple) and len(argument) != 1]
    if not lists:
        result = _settle(apply(*map(as_scalar, arguments)))
        labelled = next((argument for argument in arguments if isinstance(argument, tuple)), None)
        return (replace(labelled[0], value=as_scalar(result)),) if labelled else result
    length = len(lists[0])
    if any(len(series) != length for series in lists):
        raise ProgramError("The lists differ in length.")
    columns = [series * length if len(series) == 1 else series for series in map(as_series, arguments)]
    return tuple(
        replace(entry, value=as_scalar(_settle(apply(*(item.value for item in row)))))
        for entry, row in zip(lists[0], zip(*columns, strict=True), strict=True)
    )


def _operand_text(value: Value) -> str:
    text = format_value(value)
    return f"({text})" if text.startswith("-") or "/" in text or ", " in text else text


def _relation(value: Value) -> str:
    return "≈" if any(isinstance(entry.value, float) for entry in as_series(value)) else "="


class Execution:
    """The state of one run: each step's result, and the working so far."""

    def __init__(self, table: Table | None = None) -> None:
        self.table = table
        self.results: list[Value] = []
        self.steps: list[str] = []

    def evaluate(self, node: Node) -> Value:
        match node:
            case Num(text):
                return Fraction(text)
            case Time(clock):
                return clock
            case Text(text):
                return text
            case Name("pi"):
                return math.pi
            case Ref(step):
                return self.results[step - 1]
            case Neg(operand):
                return _each(lambda value: -as_number(value), [self.evaluate(operand)])
            case Binary(symbol, left, right):
                return self._infix(symbol, self.evaluate(left), self.evaluate(right))
            case Call(name, arguments):
                return self._call(name, [self.evaluate(argument) for argument in arguments])
        raise ProgramError("This is not a problem that a program can answer.")

    def _note(self, step: str) -> None:
        if step not in self.steps:
            self.steps.append(step)

    def _infix(self, symbol: str, left: Value, right: Value) -> Value:
        try:
            result = _each(partial(apply_infix, symbol), [left, right])
        except OverflowError as error:
            raise ProgramError("A result is too large.") from error
        working = f"{_operand_text(left)} {_SIGNS.get(symbol, symbol)} {_operand_text(right)}"
        if symbol in COMPARISONS:
            self._note(f"is {working}? {format_value(result)}")
        else:
            self._note(f"{working} {_relation(result)} {format_value(result)}")
        return result

    def _apply(self, function: Function, arguments: list[Value]) -> Value:
        if function.takes == "numbers":
            return _each(lambda *values: function.apply(*map(as_number, values)), arguments)
        if function.takes == "series":
            return _settle(function.apply(tuple(entry for value in arguments for entry in as_series(value))))
        if function.takes == "values":
            return _settle(function.apply(*arguments))
        if self.table is None:
            raise ProgramError("The program reads a table, but the problem has none.")
        return _settle(function.apply(self.table, *arguments))

    def _call(self, name: str, arguments: list[Value]) -> Value:
        function = FUNCTIONS.get(name)
        if function is None:
            raise ProgramError(f"There is no function called `{name}`.")
        if not function.fewest <= len(arguments) <= function.most:
            raise ProgramError(f"`{name}` cannot take {len(arguments)} arguments.")
        shown = [format_value(argument) for argument in arguments]
        try:
            result = self._apply(function, arguments)
        except ProgramError:
            raise
        except (ArithmeticError, ValueError, IndexError) as error:
            raise ProgramError(f"`{name}` is not defined for {'; '.join(shown)}.") from error
        if function.wording:
            wording = function.wording.format(*shown, all=", ".join(shown))
            joint = "" if wording.endswith("?") else ":" if function.takes == "table" else f" {_relation(result)}"
            self._note(f"{wording}{joint} {format_value(result)}")
        return result


def execute(program: str | Program, table: Table | None = None) -> Result:
    """Runs a program. Raises `ProgramError`, and nothing else, if it has no single result.

    >>> execute("48 / 2; 48 + #1").steps
    ['48 ÷ 2 = 24', '48 + 24 = 72']
    """
    execution = Execution(table)
    for step in parse(program) if isinstance(program, str) else program:
        execution.results.append(execution.evaluate(step))
    return Result(as_scalar(execution.results[-1]), execution.steps)
