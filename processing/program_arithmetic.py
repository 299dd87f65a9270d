"""The infix operators, on numbers, times and text."""

import math
from fractions import Fraction

from .errors import ProgramError
from .limits import MAX_DIGITS
from .program_functions import as_integer, as_number
from .values import MINUTES_PER_DAY, Clock, Duration, Number, Scalar, format_value, unsigned

_LARGEST = 10**MAX_DIGITS
_TOO_LARGE = f"A result has more than {MAX_DIGITS} digits."


def bounded(number: Number | int) -> Number:
    """Refuses a huge result, and makes exact a float that only rounding keeps from a simple fraction."""
    if not abs(number) < _LARGEST:
        raise ProgramError(_TOO_LARGE)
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
    if base != 0 and exponent * math.log10(unsigned(base)) > MAX_DIGITS:
        raise ProgramError(_TOO_LARGE)
    if base < 0:
        if not isinstance(exponent, Fraction) or exponent.denominator % 2 == 0:
            raise ProgramError("A negative number has no even root.")
        return power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator <= 64:
        top, bottom = (_exact_root(part, exponent.denominator) for part in base.as_integer_ratio())
        if top is not None and bottom and abs(exponent.numerator) * math.log10(max(top, bottom)) <= MAX_DIGITS:
            return Fraction(top, bottom) ** exponent.numerator
    return math.pow(base, exponent)


def magnitude(value: Scalar) -> Number:
    """The number that orders a value: a time or a duration counts in minutes."""
    return Fraction(value.minutes) if isinstance(value, Clock | Duration) else as_number(value)


def _compare(symbol: str, left: Scalar, right: Scalar) -> bool:
    if symbol in ("=", "!=") and (isinstance(left, str | bool) or isinstance(right, str | bool)):
        return (format_value(left).casefold() == format_value(right).casefold()) == (symbol == "=")
    if isinstance(left, Clock) != isinstance(right, Clock):
        raise ProgramError("A time of day can only be compared with another.")
    a, b = magnitude(left), magnitude(right)
    if a == b or (float in (type(a), type(b)) and math.isclose(a, b, rel_tol=1e-12)):
        return symbol in ("=", "<=", ">=")
    return symbol == "!=" or symbol[0] == ("<" if a < b else ">")


def _on_numbers(symbol: str, left: Number, right: Number) -> Number:
    if symbol == "/":
        if right == 0:
            raise ProgramError("Division by zero.")
        return bounded(left / right)
    if symbol == "^":
        return bounded(power(left, right))
    return bounded(left * right if symbol == "*" else left + right if symbol == "+" else left - right)


def _on_clock(symbol: str, left: Clock, right: Scalar) -> Clock | Duration:
    if symbol == "-" and isinstance(right, Clock):
        # Without A.M. or P.M., 1:15 - 11:45 is read on a twelve-hour dial.
        on_dial = not (left.meridiem or right.meridiem) and max(left.minutes, right.minutes) < 13 * 60
        return Duration(
            Fraction((left.minutes - right.minutes) % (MINUTES_PER_DAY // 2 if on_dial else MINUTES_PER_DAY))
        )
    if symbol not in "+-" or isinstance(right, Clock):
        raise ProgramError("Only minutes or a duration can be added to a time of day or taken from it.")
    moved = as_integer(_on_numbers(symbol, Fraction(left.minutes), magnitude(right)))
    return Clock(moved % MINUTES_PER_DAY, left.meridiem)


def apply_infix(symbol: str, left: Scalar, right: Scalar) -> Scalar:
    if symbol not in "+-*/^":
        return _compare(symbol, left, right)
    if isinstance(left, Clock):
        return _on_clock(symbol, left, right)
    if isinstance(right, Clock):
        if symbol != "+":
            raise ProgramError("A time of day can only be taken from another.")
        return _on_clock(symbol, right, left)
    result = _on_numbers(symbol, magnitude(left), magnitude(right))
    durations = isinstance(left, Duration), isinstance(right, Duration)
    if symbol == "/" and all(durations):
        return result
    return Duration(result) if any(durations) else result
