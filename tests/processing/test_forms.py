from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import Problem, ProgramError, execute
from unimath.processing.program_syntax import parse, unparse
from unimath.processing.solving_vote import read_output
from unimath.processing.units import SYMBOLS, read_unit


def solved(question, program, **fields):
    problem = Problem(question, **fields)
    return read_output(program, 1, "program", problem).as_solution(problem)


@pytest.mark.parametrize(
    ("question", "program", "answer", "value"),
    [
        ("How much is left?", "6 L - 2500 mL to L", "3.5 L", 3.5),
        ("How many millilitres are left?", "6 L - 2500 mL to L", "3500 mL", 3500),
        ("What is the height in inches?", "4 ft + 7 in", "55 in", 55),
        ("How many hours is that?", "minutes(30) * 28", "14 hours", 14),
        ("How far does it go?", "60 km/h * 45 min", "45 km", 45),
        ("Give the speed in metres per second.", "72 km/h", "20 m/s", 20),
        ("What is the area in square feet?", "2 yd * 18 in", "9 ft²", 9),
        ("How much does it hold, in litres?", "20 cm * 30 cm * 0.5 m", "30 L", 30),
        ("How much money is that?", "3 quarter + 4 dime to dollar", "$1.15", 1.15),
        ("How many glasses can be filled?", "floor(2 L / 300 mL)", "6", 6),
        ("When does it end?", "11:30 P.M. + 2 h + 20 s", "1:30:20 A.M.", None),
        ("When did it start?", "12:10 P.M. - minutes(25)", "11:45 A.M.", None),
        ("How long did it take?", "9:02:15 A.M. - 9:00:40 A.M.", "1 minute and 35 seconds", 95 / 60),
        ("Give the quotient and the remainder.", "divide(275, 8)", "34 R3", None),
        ("Write the ratio.", "ratio(50 cm, 2 m)", "1:4", None),
        ("How many cups? Answer as a mixed number.", "22 / 5", "4 2/5", 4.4),
        ("What part is red? Give it in lowest terms.", "6 / 24", "1/4", 0.25),
        ("Find the area. Round to the nearest tenth.", "pi * 5 ^ 2", "78.5", 78.5),
        ("Find the mean to 2 d.p.", "9 / 2", "4.50", 4.5),
        ("How many came, to the nearest hundred?", "1249 + 1", "1300", 1300),
        ("Find the mass to two significant figures.", "0.04567", "0.046", 0.046),
        ("Estimate it by rounding each number to the nearest hundred.", "600 / 200", "3", 3),
        ("Find the area in terms of π.", "pi * 6 ^ 2 / 3", "12π", pytest.approx(37.699, abs=1e-3)),
        ("Find the exact length of the diagonal.", "hypot(5, 5)", "5√2", pytest.approx(7.071, abs=1e-3)),
        ("Find the diagonal.", "hypot(5, 5)", "7.0711", pytest.approx(7.071, abs=1e-3)),
    ],
)
def test_the_answer_has_the_unit_and_the_form_asked(question, program, answer, value):
    solution = solved(question, program)
    assert (solution.answer, solution.value) == (answer, value)


def test_a_choice_is_picked_by_a_property():
    assert solved("Which is prime?", "select(choices(), prime(choices()))", choices=("21", "29", "33")).answer == "29"


def test_fractions_stay_fractions_in_the_steps():
    assert solved("Add 3/5 and 1/4 of a cake.", "3 / 5 + 1 / 4").steps == ["3/5 + 1/4 = 12/20 + 5/20 = 17/20"]
    assert solved("Share 3 cakes among 4.", "3 / 4").steps == ["3 ÷ 4 = 0.75"]


@pytest.mark.parametrize("program", ["3 kg + 2 m", "3 kg + 2", "2 month to day", "5 dollar + 5 euro", "3 to kg"])
def test_what_does_not_convert_is_an_error(program):
    with pytest.raises(ProgramError, match="cannot be converted"):
        execute(program)


@pytest.mark.parametrize(
    ("program", "value"),
    [("1 mi to m", "1609.344"), ("1 gal to L", "3.785411784"), ("1 acre to ft^2", 43560), ("1 lb to oz", 16)],
)
def test_conversions_are_exact(program, value):
    assert execute(program).value == Fraction(value)


@given(st.sampled_from(SYMBOLS), st.sampled_from(SYMBOLS), st.integers(1, 999))
def test_a_rate_is_written_as_it_is_read_and_cancels_its_unit(top, bottom, count):
    program = f"{count} {top}/{bottom} * 2 {bottom} to {top}"
    assert unparse(parse(program)) == program
    if read_unit(top).dimension != read_unit(bottom).dimension:
        assert execute(program).value == 2 * count
