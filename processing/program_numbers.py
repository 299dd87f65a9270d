"""Functions of numbers. Angles are in degrees."""

import math
from fractions import Fraction
from functools import lru_cache

from .errors import ProgramError
from .limits import MAX_DIGITS
from .program_arithmetic import apply_infix, calculate, magnitude, power
from .program_functions import as_integer, as_number, as_scalar, function
from .surds import square_root_terms, with_terms
from .values import Duration, Entry, Number, Quotient, Ratio, Series, Value, round_half_up, unsigned

_ZERO = Fraction(0)
_MAX_COUNT, _MAX_FACTORED = 2_000, 10**10


def _count(number: Number) -> int:
    if not 0 <= number <= _MAX_COUNT:
        raise ProgramError(f"Counting functions take numbers from 0 to {_MAX_COUNT:,}.")
    return as_integer(number)


def _places(places: Number) -> int:
    if unsigned(places) > MAX_DIGITS:
        raise ProgramError(f"Rounding takes at most {MAX_DIGITS} places.")
    return as_integer(places)


@function("sqrt", "numbers", "square root of {0}")
def square_root(number: Number) -> Number:
    return power(number, Fraction(1, 2))


@function("root", "numbers", "root {1} of {0}")
def root(number: Number, degree: Number) -> Number:
    return power(number, 1 / degree)


@function("hypot", "numbers", "hypotenuse for the legs {0} and {1}")
def hypotenuse(a: Number, b: Number) -> Number:
    return square_root(calculate("+", calculate("*", a, a), calculate("*", b, b)))


@function("leg", "numbers", "other leg of a right triangle with the sides {0} and {1}")
def leg(a: Number, b: Number) -> Number:
    return square_root(unsigned(calculate("-", calculate("*", a, a), calculate("*", b, b))))


@function("abs", "numbers", "absolute value of {0}", keeps_unit=True)
def absolute(number: Number) -> Number:
    return unsigned(number)


@function("round", "numbers", "{0} rounded", keeps_unit=True)
def round_nearest(number: Number, places: Number = _ZERO) -> Number:
    return round_half_up(number, _places(places))


@function("floor", "numbers", "{0} rounded down", keeps_unit=True)
def round_down(number: Number, places: Number = _ZERO) -> Number:
    scale = Fraction(10) ** _places(places)
    return math.floor(Fraction(number) * scale) / scale


@function("ceil", "numbers", "{0} rounded up", keeps_unit=True)
def round_up(number: Number, places: Number = _ZERO) -> Number:
    return -round_down(-number, places)


@function("thousands", "numbers", "{0} in thousands")
def thousands(number: Number) -> Number:
    return number / 10**3


@function("millions", "numbers", "{0} in millions")
def millions(number: Number) -> Number:
    return number / 10**6


@function("billions", "numbers", "{0} in billions")
def billions(number: Number) -> Number:
    return number / 10**9


@function("mod", "numbers", "remainder of {0} ÷ {1}", keeps_unit=True)
def remainder(number: Number, divisor: Number) -> Number:
    return number % divisor


@function("gcd", "numbers", "greatest common divisor of {all}")
def greatest_common_divisor(first: Number, *others: Number) -> int:
    return math.gcd(*map(as_integer, (first, *others)))


@function("lcm", "numbers", "least common multiple of {all}")
def least_common_multiple(first: Number, *others: Number) -> int:
    return math.lcm(*map(as_integer, (first, *others)))


@lru_cache(maxsize=256)
def _prime_factors(rest: int) -> tuple[int, ...]:
    found, factor = [], 2
    if not 0 < rest <= _MAX_FACTORED:
        raise ProgramError(f"Factors are found for numbers from 1 to {_MAX_FACTORED:,}.")
    while factor * factor <= rest:
        if rest % factor:
            factor += 1 + factor % 2
        else:
            found.append(factor)
            rest //= factor
    return (*found, *[rest] * (rest > 1))


@function("prime", "numbers", "is {0} prime?", since=2)
def is_prime(number: Number) -> bool:
    return number > 1 and number % 1 == 0 and len(_prime_factors(as_integer(number))) == 1


@function("primes", "values", "prime factors of {0}", since=2)
def prime_factors(number: Value) -> Series:
    return tuple(Entry(Fraction(factor)) for factor in _prime_factors(as_integer(number)))


@function("factors", "values", "factors of {0}", since=2)
def factors(number: Value) -> Series:
    found = {1}
    for prime in _prime_factors(as_integer(number)):
        found |= {factor * prime for factor in found}
    return tuple(Entry(Fraction(factor)) for factor in sorted(found))


@function("divide", "numbers", "{0} ÷ {1}", since=2)
def divide_with_remainder(number: Number, divisor: Number) -> Quotient:
    return Quotient(Fraction(number // divisor), number % divisor)


@function("ratio", "values", "ratio of {all} in its simplest form", since=2)
def simplest_ratio(first: Value, second: Value, *others: Value) -> Ratio:
    terms = [as_scalar(term) for term in (first, second, *others)]
    unit = next((term for term in terms if magnitude(term)), first)
    shares = [as_number(apply_infix("/", term, as_scalar(unit))) for term in terms]
    if any(isinstance(share, float) for share in shares):
        return Ratio(tuple(shares))
    common = math.lcm(*(Fraction(share).denominator for share in shares))
    return Ratio(tuple(share * common for share in shares))


@function("factorial", "numbers", "{0} factorial")
def factorial(number: Number) -> int:
    return math.factorial(_count(number))


@function("choose", "numbers", "ways to choose {1} of {0}")
def combinations(total: Number, chosen: Number) -> int:
    return math.comb(_count(total), _count(chosen))


@function("arrange", "numbers", "ways to arrange {1} of {0}")
def permutations(total: Number, chosen: Number) -> int:
    return math.perm(_count(total), _count(chosen))


@function("log", "numbers", "logarithm of {all}")
def logarithm(number: Number, base: Number = math.e) -> Number:
    return math.log(number, base)


@function("sin", "numbers", "sin {0}°")
def sine(angle: Number) -> Number:
    value = math.sin(math.radians(angle % 360))
    if angle % 30 and angle % 45:
        return value
    # The square of such a sine is a whole number of quarters.
    size = with_terms(abs(value), square_root_terms(Fraction(round(4 * value * value), 4))) if angle % 180 else _ZERO
    return -size if value < 0 else size


@function("cos", "numbers", "cos {0}°")
def cosine(angle: Number) -> Number:
    return sine(90 - angle)


@function("tan", "numbers", "tan {0}°")
def tangent(angle: Number) -> Number:
    if not cosine(angle):
        raise ZeroDivisionError
    return calculate("/", sine(angle), cosine(angle))


@function("asin", "numbers", "angle whose sine is {0}")
def arcsine(ratio: Number) -> Number:
    return math.degrees(math.asin(ratio))


@function("acos", "numbers", "angle whose cosine is {0}")
def arccosine(ratio: Number) -> Number:
    return math.degrees(math.acos(ratio))


@function("atan", "numbers", "angle whose tangent is {0}")
def arctangent(ratio: Number) -> Number:
    return math.degrees(math.atan(ratio))


@function("hours", "numbers", "")
def hours(number: Number) -> Duration:
    return Duration(number * 60)


@function("minutes", "numbers", "")
def minutes(number: Number) -> Duration:
    return Duration(number)


@function("seconds", "numbers", "", since=2)
def seconds(number: Number) -> Duration:
    return Duration(number / 60)
