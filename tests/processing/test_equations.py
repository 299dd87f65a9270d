import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from unimath import ProgramError, execute
from unimath.data.canonical_form import canonical
from unimath.processing.values import format_value

small = st.integers(-20, 20)


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("left = 348 - 129; left * 2", "438"),
        ("a = 4; b = -2; 2 * a + 3 * b", "2"),
        ("5 * x - 4 = 2 * (x + 7)", "6"),
        ("x + y = 40; x - y = 6; y", "17"),
        ("x + y = 40; x - y = 6; list(x, y)", "23, 17"),
        ("y = 4 * x; x + y = 35; gap = y - x", "21"),
        ("x + y + z = 6; x - y = -1; z = x + y; x * y * z", "6"),
        ("1 / 6 + 1 / x = 1 / 2; x", "3"),
        ("1 / x + 1 / (2 * x) + 1 / (3 * x) = 1 / 6; x", "11"),
        ("x ^ 2 - 5 * x + 6 = 0", "2 or 3"),
        ("x * (x + 3) = 40; x > 0; x + 3", "8"),
        ("x * y = 120; (x + 10) * (y - 1) = 120; x > 0; x", "30"),
        ("x ^ 3 = -27", "-3"),
        ("x + 4 = 9; x > 6", "no"),
        ("x + 1 = x", "no solution"),
        ("x ^ 2 + 1 = 0", "no solution"),
        ("x / (x - 2) = 2 / (x - 2)", "no solution"),
        ("x + y = 3; 2 * x + 2 * y = 7; x", "no solution"),
        ("x + y = 3; 2 * x + 2 * y = 6; x", "infinitely many solutions"),
        ("3 - 2 * x < 7", "x > -2"),
        ("1 < 2 * x + 1; 2 * x + 1 <= 7", "0 < x ≤ 3"),
        ("x > 3; x < 2", "no solution"),
        ("expand((x + 2) * (x - 3))", "x^2 - x - 6"),
        ("simplify((x ^ 2 - 1) / (x + 1))", "x - 1"),
        ("factorise(2 * x ^ 2 - 8)", "2(x - 2)(x + 2)"),
        ("factorise(6 * x ^ 2 * y + 9 * x * y)", "3xy(2x + 3)"),
    ],
)
def test_program_gives(program, expected):
    assert format_value(execute(program).value) == expected


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("cost + 1", "`cost` has no value"),
        ("a = 1; a = 2; a", "already has"),
        ("x ^ 3 + x = 2", "the limit is 2"),
        ("expand((x + 1) ^ 13)", "degree 12"),
        ("a + b + c + d + e + f + g = 1", "6 unknowns"),
        ("sin(x) = 1", "whole power"),
    ],
)
def test_a_program_past_the_limits_says_so(program, cause):
    with pytest.raises(ProgramError, match=cause):
        execute(program)


def test_a_system_is_solved_in_steps_that_a_pupil_can_follow():
    assert execute("x + y = 40; x - y = 6; x").steps == [
        "x + y = 40",
        "x - y = 6",
        "from x + y = 40: y = 40 - x",
        "put y = 40 - x into x - y = 6: 2x = 46",
        "divide both sides by 2: x = 23",
        "y = 40 - x = 17",
    ]


def test_irrational_roots_are_exact():
    assert [s["x"].exact_form() for s in execute("x ^ 2 - 2 * x - 1 = 0").solutions] == ["1 - √2", "1 + √2"]


def test_the_canonical_form_keeps_equations_whole_and_letters_their_unknowns():
    assert canonical("gap = 12; big - small = gap; (big + small) / 2 = 27; big") == "x - y = 12; (x + y) / 2 = 27; x"


@given(small, small, small, small, small, small)
def test_a_linear_system_gives_back_the_values_that_made_it(a, b, c, d, x, y):
    assume(a * d != b * c)
    result = execute(f"{a} * x + {b} * y = {a * x + b * y}; {c} * x + {d} * y = {c * x + d * y}; x - y")
    assert (result.value, result.solutions) == (x - y, [{"x": x, "y": y}])


@given(st.integers(1, 9), small, small)
def test_a_quadratic_has_the_roots_of_its_factors(a, p, q):
    roots = [solution["x"] for solution in execute(f"({a} * x - {p}) * (x - {q}) = 0").solutions]
    assert roots == sorted({Fraction(p, a), q})


@given(st.integers(1, 500), st.integers(1, 500), small)
def test_an_exact_form_has_the_value_of_its_float(a, b, c):
    value = execute(f"(sqrt({a}) + {c}) * pi / (sqrt({b}) + 1)").value
    terms = getattr(value, "terms", {(1, 0): value})
    exact = sum(count * math.sqrt(root) * math.pi**power for (root, power), count in terms.items())
    assert exact == pytest.approx((math.sqrt(a) + c) * math.pi / (math.sqrt(b) + 1), abs=1e-9)
