"""The registry of the program language's functions. A new function is one decorated definition."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeVar

from .errors import ProgramError
from .values import Entries, Entry, LazySeries, Number, Scalar, Value, format_value

Definition = TypeVar("Definition", bound=Callable[..., Any])

# numbers: called once for each entry of any list. series: all arguments pooled into one list.
# values: the arguments as they are. table: the problem's table, then the arguments.
# choices: the problem's choices. formula: how numbers are written, then an expression in unknowns.
Takes = Literal["numbers", "series", "values", "table", "choices", "formula"]

MAX_ARGUMENTS = 40


@dataclass(frozen=True)
class Function:
    apply: Callable[..., Any]
    takes: Takes
    wording: str
    fewest: int
    most: int
    keeps_unit: bool
    since: int


FUNCTIONS: dict[str, Function] = {}


def function(
    name: str, takes: Takes, wording: str, keeps_unit: bool = False, since: int = 1
) -> Callable[[Definition], Definition]:
    """Registers a function. In `wording`, which words its step, `{0}` is the first argument and `{all}` all of them.

    `keeps_unit` says that the result is in the unit of the first argument, as a mean of prices is a price.
    `since` is the first version of the language that may write it.
    """

    def register(definition: Definition) -> Definition:
        parameters = list(inspect.signature(definition).parameters.values())[takes in ("table", "choices", "formula") :]
        fewest = sum(p.default is p.empty and p.kind is not p.VAR_POSITIONAL for p in parameters)
        unbounded = takes == "series" or any(p.kind is p.VAR_POSITIONAL for p in parameters)
        most = MAX_ARGUMENTS if unbounded else len(parameters)
        FUNCTIONS[name] = Function(definition, takes, wording, fewest, most, keeps_unit, since)
        return definition

    return register


def as_series(value: Value) -> Entries:
    return tuple(value) if isinstance(value, tuple | LazySeries) else (Entry(value),)


def as_scalar(value: Value) -> Scalar:
    if not isinstance(value, tuple | LazySeries):
        return value
    if len(value) != 1:
        raise ProgramError(f"One value is needed, but there are {len(value):,}.")
    return next(iter(value)).value


def as_number(value: Value) -> Number:
    scalar = as_scalar(value)
    if not isinstance(scalar, Number):
        raise ProgramError(f"`{format_value(scalar)}` is not a number.")
    return scalar


def as_integer(value: Value) -> int:
    number = as_number(value)
    if Fraction(number).denominator != 1:
        raise ProgramError(f"{format_value(number)} is not a whole number.")
    return int(number)
