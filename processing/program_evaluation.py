"""Works out the value of one expression."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any

from .errors import ProgramError
from .program_aggregates import AGGREGATES, aggregate

# These register their functions when imported. The Hub loader follows only this form of import.
from .program_algebra import simplify  # noqa: F401
from .program_arithmetic import apply_infix, bounded, convert
from .program_cells import Cells
from .program_columns import along_rows
from .program_functions import FUNCTIONS, Function, as_integer, as_number, as_scalar, as_series
from .program_numbers import square_root  # noqa: F401
from .program_polynomials import Formula, Polynomial
from .program_steps import Steps, written_fraction
from .program_syntax import (
    COMPARISONS,
    NAMES,
    Binary,
    Call,
    Converted,
    Measured,
    Name,
    Neg,
    Node,
    Num,
    Ref,
    Text,
    Time,
    children,
)
from .program_tables import cell  # noqa: F401
from .surds import PI
from .tables import Table
from .values import Entry, Measure, Scalar, Value

_OF_AMOUNTS = ("sum", "mean", "median", "min", "max", "range", "least", "greatest")


def _without_captions(value: Value) -> Value:
    return tuple(entry for entry in value if not entry.is_caption) if isinstance(value, tuple) else value


def _settle(result: Any) -> Value:
    return result if isinstance(result, bool) or not isinstance(result, int | float | Fraction) else bounded(result)


def _unwrapped(value: Value) -> Value:
    """A list that has come down to one value no longer depends on its row."""
    return as_series(value) if isinstance(value, Cells) and len(value) == 1 else value


def _each(apply: Callable[..., Any], arguments: Sequence[Value]) -> Value:
    """Applies a function of single values along any lists among the arguments, keeping their labels."""
    cells, *others = arguments
    if isinstance(cells, Cells) and all(len(as_series(other)) == 1 for other in others):
        sized, rest = cells.measured(), list(map(as_scalar, others))
        return sized.mapped(lambda code: as_scalar(_settle(apply(sized.pool.quantities[code], *rest))), cells.name)
    arguments = [as_series(argument) if isinstance(argument, Cells) else argument for argument in arguments]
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


def _on_numbers(function: Function, first: Scalar, *others: Scalar) -> Any:
    if isinstance(first, Measure) and function.keeps_unit:
        rest = [convert(other, first.unit) if isinstance(other, Measure) else as_number(other) for other in others]
        return Measure(bounded(function.apply(first.amount, *rest)), first.unit)
    return function.apply(*map(as_number, (first, *others)))


def _negated(value: Scalar) -> Scalar:
    return Measure(-value.amount, value.unit) if isinstance(value, Measure) else -as_number(value)


@dataclass
class Evaluation:
    """What an expression can refer to, and the working so far. A step that is an equation has None for its result."""

    table: Table | None = None
    choices: Sequence[Scalar] = ()
    steps: Steps = field(default_factory=Steps)
    results: list[Value | None] = field(default_factory=list)
    names: dict[str, Value] = field(default_factory=dict)

    def quietly(self) -> "Evaluation":
        return replace(self, steps=Steps())

    def known(self, node: Node) -> Value | None:
        if isinstance(node, Ref):
            return self.results[node.step - 1]
        return (PI if node.name == "pi" else self.names.get(node.name)) if isinstance(node, Name) else None

    def unknowns(self, node: Node) -> list[str]:
        """The names without a value. A function that rewrites its argument needs none."""
        if isinstance(node, Name):
            return [] if node.name in self.names or node.name in NAMES else [node.name]
        if isinstance(node, Call) and node.name in FUNCTIONS and FUNCTIONS[node.name].takes == "formula":
            return []
        return list(dict.fromkeys(name for child in children(node) for name in self.unknowns(child)))

    def formula(self, node: Node) -> Formula:
        """An expression that may hold unknowns."""
        match node:
            case _ if not self.unknowns(node):
                return Formula(Polynomial.of(as_number(self.quietly().value(node))))
            case Name(name):
                return Formula(Polynomial.of(name))
            case Neg(operand):
                return Formula(Polynomial()).combined("-", self.formula(operand))
            case Binary("+" | "-" | "*" | "/" as symbol, left, right):
                return self.formula(left).combined(symbol, self.formula(right))
            case Binary("^", left, right) if not self.unknowns(right):
                return self.formula(left).raised(as_integer(self.quietly().value(right)))
        raise ProgramError("An unknown can be added, multiplied, divided or raised to a whole power, and no more.")

    def value(self, node: Node) -> Value:
        match node:
            case Num(text):
                return Fraction(text)
            case Time(clock):
                return clock
            case Text(text):
                return text
            case Name("none"):
                raise ProgramError("This is not a problem that a program can answer.")
            case Neg(operand):
                return _each(_negated, [self.value(operand)])
            case Measured(operand, unit):
                return _each(lambda amount: Measure(as_number(amount), unit), [self.value(operand)])
            case Converted(operand, unit):
                given = self.value(operand)
                number = _each(lambda value: convert(value, unit), [given])
                converted = _each(lambda amount: Measure(amount, unit), [number])
                if converted != given:
                    self.steps.note(f"{self.steps.show(given)} {self.steps.result(converted)}")
                return number
            case Binary() if self.steps.fractions and (parts := written_fraction(node)):
                if Fraction(*parts).denominator != parts[1]:
                    self.steps.note(f"{parts[0]}/{parts[1]} = {Fraction(*parts)}")
                return Fraction(*parts)
            case Binary(symbol, left, right):
                return self._infix(symbol, self.value(left), self.value(right))
            case Call(name, arguments):
                return self._call(name, arguments)
        found = self.known(node)
        if found is None:
            raise ProgramError(f"{f'`{node.name}`' if isinstance(node, Name) else 'An equation'} has no value.")
        return found

    def _infix(self, symbol: str, left: Value, right: Value) -> Value:
        lists = [side for side in (left, right) if isinstance(side, Cells)]
        is_filter = symbol in COMPARISONS and any(isinstance(side, str) for side in (left, right))
        if lists and (is_filter or any(len(cells) != 1 or not cells.where for cells in lists)):
            rows = along_rows(symbol, left, right)
            self.steps.listed(rows)
            return rows
        left, right = _unwrapped(left), _unwrapped(right)
        result = _each(partial(apply_infix, symbol), [left, right])
        self.steps.infix(symbol, left, right, result)
        return result

    def _apply(self, name: str, arguments: list[Value]) -> Value:
        function = FUNCTIONS[name]
        if name in AGGREGATES and len(arguments) == 1 and isinstance(arguments[0], Cells):
            return _settle(aggregate(name, arguments[0]))
        if function.takes == "numbers":
            return _each(partial(_on_numbers, function), arguments)
        if function.takes == "series":
            return _settle(function.apply(tuple(entry for value in arguments for entry in as_series(value))))
        if function.takes == "values":
            return _settle(function.apply(*arguments))
        if function.takes == "choices":
            return function.apply(tuple(map(Entry, self.choices)))
        if self.table is None:
            raise ProgramError("The program reads a table, but the problem has none.")
        return _settle(function.apply(self.table, *arguments))

    def _call(self, name: str, nodes: Sequence[Node]) -> Value:
        function = FUNCTIONS.get(name)
        if function is None:
            raise ProgramError(f"There is no function called `{name}`.")
        if not function.fewest <= len(nodes) <= function.most:
            limit = f"; the limit is {function.most}" * (len(nodes) > function.most)
            raise ProgramError(f"`{name}` cannot take {len(nodes)} arguments{limit}.")
        if function.takes == "formula":
            shown, result = (
                [self.steps.written(nodes[0], self.known)],
                function.apply(self.steps.show, self.formula(nodes[0])),
            )
        else:
            arguments = list(map(self.value, nodes))
            if name in _OF_AMOUNTS:
                arguments = list(map(_without_captions, arguments))
            shown = list(map(self.steps.show, arguments))
            try:
                result = self._apply(name, arguments)
            except ProgramError:
                raise
            except (ArithmeticError, ValueError, IndexError) as error:
                raise ProgramError(f"`{name}` is not defined for {'; '.join(shown)}.") from error
            if self.steps.on_rows(name, arguments, result):
                return result
        if function.wording:
            wording = function.wording.format(*shown, all=", ".join(shown))
            if wording.endswith("?") or function.takes in ("table", "choices", "formula"):
                self.steps.note(f"{wording}{'' if wording.endswith('?') else ':'} {self.steps.show(result)}")
            else:
                self.steps.note(f"{wording} {self.steps.result(result)}")
        return result
