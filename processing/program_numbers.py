"""Functions of numbers. Angles are in degrees."""

import math
from fractions import Fraction

from .errors import ProgramError
from .limits import MAX_DIGITS
from .program_arithmetic import power
from .program_functions import as_integer, function
from .values import Duration, Number, round_half_up, unsigned

_ZERO = Fraction(0)
_MAX_COUNT = 2_000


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
    return square_root(a * a + b * b)


@function("leg", "numbers", "other leg of a right triangle with the sides {0} and {1}")
def leg(a: Number, b: Number) -> Number:
    return square_root(unsigned(a * a - b * b))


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
    return _ZERO if angle % 180 == 0 else math.sin(math.radians(angle % 360))


@function("cos", "numbers", "cos {0}°")
def cosine(angle: Number) -> Number:
    return sine(90 - angle)


@function("tan", "numbers", "tan {0}°")
def tangent(angle: Number) -> Number:
    return sine(angle) / cosine(angle)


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
