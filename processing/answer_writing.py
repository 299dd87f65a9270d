"""Writes a program's result as the question wants it: in its unit, rounded, or as money or a fraction."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from .answer_forms import Form, asked_form
from .errors import ProgramError
from .program_arithmetic import convert
from .program_cells import Cells
from .program_evaluation import Evaluation
from .program_functions import FUNCTIONS, as_series
from .program_labels import place_of
from .program_syntax import Binary, Call, Converted, Name, Neg, Node, Num, Program, Ref, Text, walk
from .program_view import table_view
from .quantities import Quantity, find_quantities
from .records import BLANK, Problem
from .surds import Surd
from .tables import Table
from .units import CURRENCY_SIGNS, Unit
from .values import (
    Duration,
    Measure,
    Number,
    Scalar,
    Several,
    decimal_places,
    format_decimal,
    format_money,
    format_number,
    format_value,
)

_WANTS_FRACTION = re.compile(r"\b(fraction|probability|ratio)\b", re.IGNORECASE)
_FRACTION_CELL = re.compile(r"(?:\d+ )?\d{1,2}/\d{1,2}(?: \D+)?")
_WANTS_APPROXIMATION = re.compile(r"(?:π|\bpi) ?(?:=|≈|as|is|to be)|3\.14|22/7|≈|\bapproximat|\babout\b", re.IGNORECASE)
_WANTS_COUNT = re.compile(r"\bhow many\b(?! (?:more )?(?:dollars|euros))|\bpercent|%", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    """`value` is in the `unit`, and rounded if that was asked. `steps` say what was done to the program's result."""

    text: str
    value: Scalar
    unit: Unit | None = None
    steps: tuple[str, ...] = ()


class _MoneyTracer:
    """Finds the power of currency in a result: 1 for a price, 0 for a price over a price, None if unclear."""

    def __init__(self, problem: Problem, quantities: list[Quantity]) -> None:
        self.problem, self.quantities = problem, quantities
        self.steps: list[int | None] = []
        self.named: dict[str, int | None] = {}
        self.currencies: set[str] = set()
        self.unmarked: set[Node] = set()  # What is added to money is money, with or without its sign.

    def _degree_of(self, currencies: set[str]) -> int | None:
        self.currencies |= currencies - {""}
        return None if len(currencies) > 1 else int(any(currencies))

    def degree(self, node: Node) -> int | None:
        match node:
            case Num(text):
                return self._degree_of({q.currency for q in self.quantities if text in q.literals})
            case Ref(step):
                return self.steps[step - 1]
            case Name(name) if name != "pi":
                return self.named.get(name)
            case Binary("=", Name(name), right) if name not in self.named:
                self.named[name] = self.degree(right)
                return self.named[name]
            case Converted(_, unit):
                return self._degree_of({CURRENCY_SIGNS.get(str(unit), "")})
            case Neg(operand):
                return self.degree(operand)
            case Call(name, arguments) if FUNCTIONS[name].takes == "table":
                if any(not isinstance(argument, Num | Text) for argument in arguments):
                    return None
                if node in self.unmarked:
                    return 1
                found = Evaluation(self.problem.table).value(node)
                return self._degree_of(
                    {e.currency for e in ([found] if isinstance(found, Cells) else as_series(found))}
                )
            case Call("group", (_, values)):
                return self.degree(values)
            case Call(name, arguments):
                return self.degree(arguments[0]) if FUNCTIONS[name].keeps_unit and arguments else 0
            case Binary(symbol, left, right):
                a, b = self.degree(left), self.degree(right)
                if a is None or b is None:
                    return None
                if symbol in "+-" and {a, b} == {0, 1}:
                    bare = set(walk(right if a else left))
                    self.unmarked |= set() if any(isinstance(n, Binary) and n.operator in "*/" for n in bare) else bare
                return a + b if symbol == "*" else a - b if symbol == "/" else max(a, b) if symbol in "+-" else 0
        return 0


def _currency(program: Program, problem: Problem, quantities: list[Quantity]) -> str:
    tracer = _MoneyTracer(problem, quantities)
    for step in program:
        tracer.steps.append(tracer.degree(step))
    return tracer.currencies.pop() if tracer.steps[-1:] == [1] and len(tracer.currencies) == 1 else ""


def _column_unit(node: Node, program: Program, table: Table) -> Unit | None:
    """The unit of the column that a result is taken from, added up from or a difference within."""
    match node:
        case Ref(step):
            return _column_unit(program[step - 1], program, table)
        case Call("column", (Text() | Num() as name,)) | Call("cell", (_, Text() | Num() as name)):
            return table.column(place_of(table, "column", Evaluation().value(name))).unit
        case Call("group", (_, inner)):
            return _column_unit(inner, program, table)
        case Call(name, (inner, *_)) if FUNCTIONS[name].keeps_unit:
            return _column_unit(inner, program, table)
        case Binary("+" | "-", left, right):
            unit = _column_unit(left, program, table)
            return unit if unit and unit == _column_unit(right, program, table) else None
    return None


def _converted_to(node: Node, program: Program) -> Unit | None:
    """The unit of a result that was converted last of all, but for rounding."""
    match node:
        case Converted(_, unit):
            return unit
        case Ref(step):
            return _converted_to(program[step - 1], program)
        case Binary("=", Name(), inner) | Call("round" | "floor" | "ceil" | "abs", (inner, *_)):
            return _converted_to(inner, program)
    return None


def is_in_fractions(problem: Problem) -> bool:
    """Whether the problem is written in fractions, as its working and its answer then are."""
    quantities = [*find_quantities(problem.question), *find_quantities(problem.context or "")]
    return any(q.kind == "fraction" and not q.in_words for q in quantities) and not any(
        "." in q.text for q in quantities
    )


def _mixed(value: Fraction) -> str:
    whole, rest = divmod(abs(value), 1)
    return "-" * (value < 0) + " ".join(str(part) for part in (whole, rest) if part) if value else "0"


def _as_decimal(value: Number) -> str:
    return format_number(value if isinstance(value, float) or decimal_places(value) is not None else float(value))


def _for_headline(value: Number, program: Program, headline: str, quantities: list[Quantity]) -> str:
    """A number copied from the article keeps its spelling there, and a year after an apostrophe has two digits."""
    if re.search(rf"\s'{BLANK}(?!\S*'|-)", headline) and value in range(10):
        return f"0{value}"
    if len(program) == 1 and isinstance(program[0], Num):
        text = program[0].text
        written = (q.text.lstrip("$€£-") for q in quantities if q.source.lstrip("-") == text and not q.in_words)
        return next(
            (match[0] for w in written if (match := re.match(r"[\d,.]*\d", w)) and match[0].replace(",", "") == text),
            text,
        )
    return _as_decimal(value)


def _number_text(value: Number, form: Form, problem: Problem) -> str:
    if step := form.step_for(value):
        return format_decimal(value, decimal_places(step) or 0)
    if isinstance(value, Surd):
        shows_exact = re.search("[√π]", problem.question) and not _WANTS_APPROXIMATION.search(problem.question)
        if form.notation == "exact" or ((shows_exact or form.simplest) and form.notation != "decimal"):
            return value.exact_form()
    if form.notation in ("decimal", "percent") or isinstance(value, float):
        return _as_decimal(value)
    if form.notation == "mixed":
        return _mixed(value)
    wants_fraction = form.notation == "fraction" or is_in_fractions(problem) or _WANTS_FRACTION.search(form.request)
    return str(value) if wants_fraction and value.denominator <= 10**6 else format_number(value)


def _in_asked_unit(value: Scalar, form: Form) -> Scalar:
    if isinstance(value, Measure | Duration) and form.unit is not None:
        with suppress(ProgramError):  # The unit that was named measures something else.
            return Measure(convert(value, form.unit), form.unit)
    return value


def present(result: Scalar, program: Program, problem: Problem) -> Answer:
    quantities = [*find_quantities(problem.question), *find_quantities(problem.context or "")]
    if problem.kind == "headline" and isinstance(result, Number):
        return Answer(_for_headline(result, program, problem.question, quantities), result)
    if isinstance(result, Several):
        texts = [present(value, program if problem.table else (), problem).text for value in result.values]
        return Answer((" or " if result.either else ", ").join(texts), result)
    form, unit = asked_form(problem.question), _converted_to(program[-1], program) if program else None
    result = Measure(result, unit) if unit and isinstance(result, Number) else result
    asked = _in_asked_unit(result, form)
    steps = [f"{result} = {asked}"] * (str(asked) != str(result))
    exact, unit = (asked.amount, asked.unit) if isinstance(asked, Measure) else (asked, None)
    if not isinstance(exact, Number):
        return Answer(format_value(exact), exact)

    value = form.rounded(exact)
    in_decimals = problem.table and not any(map(_FRACTION_CELL.fullmatch, table_view(problem).cells))
    if in_decimals and form.notation is None and not (is_in_fractions(problem) or _WANTS_FRACTION.search(form.request)):
        form = replace(form, notation="decimal")  # A mean of 45.41 is not wanted as 2543/56.
    text = _number_text(value, form, problem)
    steps += [f"{_as_decimal(exact)} rounds to {text}"] * (value != exact)
    steps += [f"{value} = {text}"] * (form.notation == "mixed" and " " in text)
    is_count = _WANTS_COUNT.search(re.sub(r"\d ?%", "", form.request.partition("?")[0]))
    currency = CURRENCY_SIGNS.get(str(unit)) if unit else not is_count and _currency(program, problem, quantities)
    if problem.table and program and not (unit or currency or is_count or form.unit):
        unit = _column_unit(program[-1], program, problem.table)
    if currency:
        text = format_money(value, currency)
    elif unit:
        text = f"{text} {unit.named(plural=value != 1)}"
    return Answer(text, value, unit, tuple(steps))
