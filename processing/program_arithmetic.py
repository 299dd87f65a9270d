"""The infix operators, on numbers, measures, times and text."""

import math
import operator
from datetime import date
from fractions import Fraction
from functools import partial, reduce

from .errors import ProgramError
from .limits import MAX_DEGREE, MAX_DIGITS
from .program_functions import as_integer, as_number
from .surds import Surd, combined_terms, square_root_terms, with_terms
from .units import CURRENCY_SIGNS, MINUTE, Unit
from .values import MINUTES_PER_DAY, Clock, Duration, Measure, Moment, Number, Scalar, format_value, unsigned

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_LARGEST = 10**MAX_DIGITS
_TOO_LARGE = f"A result has more than {MAX_DIGITS} digits."


def bounded(number: Number | int) -> Number:
    """Refuses a huge result, and makes exact a float that only rounding keeps from a simple fraction."""
    if not abs(number) < _LARGEST:
        raise ProgramError(_TOO_LARGE)
    if isinstance(number, Surd):
        return number
    if isinstance(number, float):
        simple = Fraction(number).limit_denominator(1000)
        return simple if abs(number) < 1e6 and math.isclose(simple, number, rel_tol=1e-14) else number
    return Fraction(number) if number.denominator < _LARGEST else float(number)


def _exact_root(number: int, degree: int) -> int | None:
    root = math.isqrt(number) if degree == 2 else round(number ** (1 / degree))
    return root if root**degree == number else None


def power(base: Number, exponent: Number) -> Number:
    if base == 0 and exponent < 0:
        raise ProgramError("Division by zero.")
    if isinstance(base, Surd) and exponent in range(-MAX_DEGREE, MAX_DEGREE + 1):
        factors: list[Number] = [Fraction(1), *[base] * abs(int(exponent))]
        return reduce(partial(calculate, "*" if exponent > 0 else "/"), factors)
    if base != 0 and exponent * math.log10(unsigned(base)) > MAX_DIGITS:
        raise ProgramError(_TOO_LARGE)
    if base < 0:
        if not isinstance(exponent, Fraction) or exponent.denominator % 2 == 0:
            raise ProgramError("A negative number has no even root.")
        return -power(-base, exponent) if exponent.numerator % 2 else power(-base, exponent)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator <= 64:
        top, bottom = (_exact_root(part, exponent.denominator) for part in base.as_integer_ratio())
        if top is not None and bottom and abs(exponent.numerator) * math.log10(max(top, bottom)) <= MAX_DIGITS:
            return Fraction(top, bottom) ** exponent.numerator
    is_square_root = isinstance(base, Fraction) and exponent == Fraction(1, 2)
    return with_terms(math.pow(base, exponent), square_root_terms(Fraction(base)) if is_square_root else None)


def calculate(symbol: str, left: Number, right: Number) -> Number:
    if symbol == "^":
        return bounded(power(left, right))
    if symbol == "/" and right == 0:
        raise ProgramError("Division by zero.")
    result = _OPERATORS[symbol](left, right)
    if isinstance(left, Surd) or isinstance(right, Surd):
        result = with_terms(float(result), combined_terms(symbol, left, right))
    return bounded(result)


def nearly_equal(a: Number, b: Number) -> bool:
    """Equal, but for the rounding of floats."""
    return a == b or ((isinstance(a, float) or isinstance(b, float)) and math.isclose(a, b, rel_tol=1e-12))


def _as_measure(value: Scalar) -> Measure:
    if isinstance(value, Duration):
        return Measure(value.minutes, MINUTE)
    return value if isinstance(value, Measure) else Measure(as_number(value), Unit(()))


def convert(value: Scalar, unit: Unit) -> Number:
    """How many of the unit a measure or a duration is."""
    measure = _as_measure(value)
    currencies = {symbol for symbol, _ in (*measure.unit.factors, *unit.factors) if symbol in CURRENCY_SIGNS}
    if measure.unit.dimension != unit.dimension or len(currencies) > 1:
        shown = format_value(measure if measure.unit.factors else measure.amount)
        raise ProgramError(f"{shown} cannot be converted to {str(unit) or 'a bare number'}.")
    return calculate("*", measure.amount, measure.unit.size / unit.size)


def _on_measures(symbol: str, left: Measure, right: Measure) -> Scalar:
    if symbol in "+-":
        return Measure(calculate(symbol, left.amount, convert(right, left.unit)), left.unit)
    if symbol == "^":
        exponent = as_integer(convert(right, Unit(())))
        if abs(exponent) > 3:
            raise ProgramError("A measure can be squared or cubed, and no more.")
        unit = Unit(()).times(left.unit, exponent)
        return Measure(calculate("^", left.amount, right.amount), unit) if exponent else Fraction(1)
    unit = left.unit.times(right.unit, 1 if symbol == "*" else -1)
    if any(abs(power) > MAX_DEGREE for _, power in unit.factors):
        raise ProgramError(f"A unit may have a power of {MAX_DEGREE} at most.")
    size = Fraction(calculate(symbol, left.unit.size, right.unit.size)) / (unit.size if unit.dimension else 1)
    amount = calculate("*", calculate(symbol, left.amount, right.amount), size)
    return Measure(amount, unit) if unit.dimension else amount


def magnitude(value: Scalar) -> Number:
    """The number that orders a value: a time or a duration counts in minutes."""
    if isinstance(value, Measure):
        return calculate("*", value.amount, value.unit.size)
    if isinstance(value, Moment):
        return value.instant.toordinal() + value.share_of_day
    if isinstance(value, date):
        return Fraction(value.toordinal())
    return Fraction(value.minutes) if isinstance(value, Clock | Duration) else as_number(value)


def _compare(symbol: str, left: Scalar, right: Scalar) -> bool:
    if symbol in ("=", "!=") and (isinstance(left, str | bool) or isinstance(right, str | bool)):
        return (format_value(left).casefold() == format_value(right).casefold()) == (symbol == "=")
    if isinstance(left, Clock) != isinstance(right, Clock):
        raise ProgramError("A time of day can only be compared with another.")
    if isinstance(left, date) != isinstance(right, date):
        raise ProgramError("A date can only be compared with another.")
    by_time = isinstance(left, Moment) and isinstance(right, Moment) and symbol not in ("=", "!=")
    if isinstance(left, date) and isinstance(right, date) and not by_time:
        left, right = Fraction(left.toordinal()), Fraction(right.toordinal())
    if isinstance(left, Measure) or isinstance(right, Measure):
        left, right = _as_measure(left).amount, convert(right, _as_measure(left).unit)
    a, b = magnitude(left), magnitude(right)
    if nearly_equal(a, b):
        return symbol in ("=", "<=", ">=")
    return symbol == "!=" or symbol[0] == ("<" if a < b else ">")


def _on_clock(symbol: str, left: Clock, right: Scalar) -> Clock | Duration:
    if symbol == "-" and isinstance(right, Clock):
        # Without A.M. or P.M., 1:15 - 11:45 is read on a twelve-hour dial.
        on_dial = not (left.meridiem or right.meridiem) and max(left.minutes, right.minutes) < 13 * 60
        return Duration(
            Fraction((left.minutes - right.minutes) % (MINUTES_PER_DAY // 2 if on_dial else MINUTES_PER_DAY))
        )
    if symbol not in "+-" or isinstance(right, Clock):
        raise ProgramError("Only minutes or a duration can be added to a time of day or taken from it.")
    minutes = convert(right, MINUTE) if isinstance(right, Measure) else magnitude(right)
    moved = Fraction(as_integer(calculate(symbol, Fraction(left.minutes), minutes) * 60), 60)
    return Clock(moved % MINUTES_PER_DAY, left.meridiem)


def _on_date(symbol: str, left: Scalar, right: Scalar) -> Scalar:
    if isinstance(left, date) and symbol in "+-":
        if symbol == "-" and isinstance(right, date):
            return Fraction((left - right).days)
        day = left.toordinal() + as_integer(right) * (1 if symbol == "+" else -1)
        if 1 <= day <= date.max.toordinal():
            return date.fromordinal(day)
    raise ProgramError("A date can be taken from another or moved by some days, and no more.")


def apply_infix(symbol: str, left: Scalar, right: Scalar) -> Scalar:
    if symbol not in "+-*/^":
        return _compare(symbol, left, right)
    if isinstance(left, date) or isinstance(right, date):
        return _on_date(symbol, left, right)
    if isinstance(left, Clock):
        return _on_clock(symbol, left, right)
    if isinstance(right, Clock):
        if symbol != "+":
            raise ProgramError("A time of day can only be taken from another.")
        return _on_clock(symbol, right, left)
    if isinstance(left, Measure) or isinstance(right, Measure):
        return _on_measures(symbol, _as_measure(left), _as_measure(right))
    result = calculate(symbol, magnitude(left), magnitude(right))
    durations = isinstance(left, Duration), isinstance(right, Duration)
    if symbol == "/" and all(durations):
        return result
    return Duration(result) if any(durations) else result
