"""Writes a program's result as the question wants it: money, a fraction, a percentage or a plain number."""

import re
from fractions import Fraction

from .program_executor import Execution
from .program_functions import FUNCTIONS, as_series
from .program_syntax import Binary, Call, Neg, Node, Num, Program, Ref
from .quantities import Quantity, find_quantities
from .records import BLANK, Problem
from .values import Duration, Number, Scalar, decimal_places, format_decimal, format_number, format_value, unsigned

_WANTS_FRACTION = re.compile(r"\b(fraction|probability|ratio)\b", re.IGNORECASE)
_WANTS_DECIMAL = re.compile(r"\b(?:what|as an?|to an?|in) (?:percent(?:age)?|decimal)\b", re.IGNORECASE)
_WANTS_MINUTES = re.compile(r"\bhow many minutes\b", re.IGNORECASE)
_WANTS_COUNT = re.compile(r"\bhow many\b(?! (?:more )?(?:dollars|euros))|\bpercent|%", re.IGNORECASE)


class _MoneyTracer:
    """Finds the power of currency in a result: 1 for a price, 0 for a price over a price, None if unclear."""

    def __init__(self, problem: Problem, quantities: list[Quantity]) -> None:
        self.problem, self.quantities = problem, quantities
        self.steps: list[int | None] = []
        self.currencies: set[str] = set()

    def _degree_of(self, currencies: set[str]) -> int | None:
        self.currencies |= currencies - {""}
        return None if len(currencies) > 1 else int(any(currencies))

    def degree(self, node: Node) -> int | None:
        match node:
            case Num(text):
                return self._degree_of({q.currency for q in self.quantities if text in q.literals})
            case Ref(step):
                return self.steps[step - 1]
            case Neg(operand):
                return self.degree(operand)
            case Call(name, arguments) if FUNCTIONS[name].takes == "table":
                if any(isinstance(argument, Ref | Binary | Call | Neg) for argument in arguments):
                    return None
                entries = as_series(Execution(self.problem.table).evaluate(node))
                return self._degree_of({entry.currency for entry in entries})
            case Call(name, arguments):
                return self.degree(arguments[0]) if FUNCTIONS[name].keeps_unit else 0
            case Binary(symbol, left, right):
                a, b = self.degree(left), self.degree(right)
                if a is None or b is None:
                    return None
                return a + b if symbol == "*" else a - b if symbol == "/" else max(a, b) if symbol in "+-" else 0
        return 0


def _currency(program: Program, problem: Problem, quantities: list[Quantity]) -> str:
    tracer = _MoneyTracer(problem, quantities)
    for step in program:
        tracer.steps.append(tracer.degree(step))
    return tracer.currencies.pop() if tracer.steps[-1] == 1 and len(tracer.currencies) == 1 else ""


def _money(value: Number, currency: str) -> str:
    places = decimal_places(value) if isinstance(value, Fraction) else None
    digits = format_decimal(unsigned(value), 2 if places is None else places and max(places, 2))
    return f"{'-' if value < 0 else ''}{currency}{digits}"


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


def present(value: Scalar, program: Program, problem: Problem) -> str:
    asked = re.split(r"(?<=[.!]) (?=[A-Z])", problem.question.rpartition("?")[0] or problem.question)[-1]
    if isinstance(value, Duration) and value.minutes >= 60 and _WANTS_MINUTES.search(asked):
        return f"{format_number(value.minutes)} minutes"
    if not isinstance(value, Number):
        return format_value(value)
    quantities = [*find_quantities(problem.question), *find_quantities(problem.context or "")]
    if problem.kind == "headline":
        return _for_headline(value, program, problem.question, quantities)
    if not _WANTS_COUNT.search(re.sub(r"\d ?%", "", asked)) and (currency := _currency(program, problem, quantities)):
        return _money(value, currency)
    if _WANTS_DECIMAL.search(asked):
        return _as_decimal(value)
    in_fractions = any(q.kind == "fraction" and not q.in_words for q in quantities) and not any(
        "." in q.text for q in quantities
    )
    if isinstance(value, Fraction) and value.denominator <= 10_000 and (in_fractions or _WANTS_FRACTION.search(asked)):
        return str(value)
    return format_number(value)
