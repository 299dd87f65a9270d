from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import ProgramError, execute
from unimath.data.canonical_form import canonical, to_steps
from unimath.processing.program_functions import FUNCTIONS
from unimath.processing.program_syntax import (
    PRECEDENCE,
    Binary,
    Call,
    Name,
    Neg,
    Num,
    Text,
    Time,
    lexemes,
    parse,
    unparse,
)
from unimath.processing.tables import as_table
from unimath.processing.values import Clock, format_value

SALES = as_table("Name | May | June\nAda | 3 | $1,200\nBo | 7 | $40\nCy | 3 | $5.50\nTotal | 13 | $1,245.50")
PLOT = as_table("Stem | Leaf\n1 | 2, 5\n2 |\n3 | 0, 0")
TRAINS = as_table("Hill | 9:00 A.M. | 11:30 P.M.\nLake | 9:45 A.M. | 12:10 A.M.")

numbers = st.from_regex(r"\A[0-9]{1,3}(\.[0-9]{1,2})?\Z").map(Num)
leaves = (
    numbers
    | st.just(Name("pi"))
    | st.sampled_from(["Ada", "a; b)"]).map(Text)
    | st.builds(Time, st.builds(Clock, st.integers(0, 1439), st.booleans()))
)
trees = st.recursive(
    leaves,
    lambda inner: (
        st.builds(Neg, inner)
        | st.builds(Binary, st.sampled_from(list(PRECEDENCE)), inner, inner)
        | st.builds(Call, st.sampled_from(list(FUNCTIONS)), st.lists(inner, max_size=3).map(tuple))
    ),
    max_leaves=8,
)


def outcome(program):
    try:
        return execute(program, SALES).value
    except ProgramError:
        return "fails"


@pytest.mark.parametrize(
    ("program", "table", "expected"),
    [
        ("0.1 + 0.2", None, "0.3"),
        ("48 / 2; 48 + #1", None, "72"),
        ("2 + 3 * 4 ^ 2", None, "50"),
        ("-2 ^ 2", None, "-4"),
        ("2 ^ 3 ^ 2", None, "512"),
        ("10 - 4 - 3", None, "3"),
        ("1 / 3 + 1 / 7", None, "10/21"),
        ("sqrt(2)", None, "1.4142"),
        ("root(-27, 3) + abs(-1)", None, "-2"),
        ("hypot(3, 4) + leg(5, 13)", None, "17"),
        ("round(2.5) + round(-2.5)", None, "0"),
        ("round(1.005, 2)", None, "1.01"),
        ("floor(1.29, 1) + ceil(0.01)", None, "2.2"),
        ("thousands(64728); round(#1)", None, "65"),
        ("millions(2500000) + billions(1000000000)", None, "3.5"),
        ("mod(17, 5) + gcd(12, 18) + lcm(4, 6)", None, "20"),
        ("factorial(4) + choose(5, 2) + arrange(5, 2)", None, "54"),
        ("log(8, 2)", None, "3"),
        ("asin(0.5) + acos(0.5) + atan(1)", None, "135"),
        ("2^ 3< 9", None, "yes"),
        ('if(3 >= 4, "a", "b")', None, "b"),
        ("11:50 A.M. + minutes(25)", None, "12:15 P.M."),
        ("7:25 pm - hours(1.5)", None, "5:55 P.M."),
        ("1:15 - 11:45", None, "1 hour and 30 minutes"),
        ("median(1, 9, 2, 4)", None, "3"),
        ('cell("ada", "June") + cell(2, 3)', SALES, "1240"),
        ("sum(column(2))", SALES, "13"),
        ('cell("Total")', SALES, "13"),
        ('mean(column("May"))', SALES, "13/3"),
        ("mode(column(2)) + range(column(2))", SALES, "7"),
        ("min(cells()) + max(row(2))", SALES, "43"),
        ("greatest(column(3))", SALES, "Ada"),
        ('least(row("Bo"))', SALES, "May"),
        ("count(column(2) = 3)", SALES, "2"),
        ("select(column(1), column(2) > 5)", SALES, "Bo"),
        ("distinct(column(2))", SALES, "no"),
        ("linear(column(2), column(3))", SALES, "no"),
        ("linear(column(1), column(2))", as_table("x | y\n1 | 3\n2 | 5\n4 | 9"), "yes"),
        ("count(leaves() >= 15, leaves() < 31)", PLOT, "3"),
        ('last(row("Lake")) - last(row("Hill"))', TRAINS, "40 minutes"),
        ('select(row("Lake"), row("Hill") >= 8:00 A.M.); first(#1)', TRAINS, "9:45 A.M."),
    ],
)
def test_program_gives(program, table, expected):
    assert format_value(execute(program, table).value) == expected


@pytest.mark.parametrize(
    ("program", "exact"),
    [("sin(30)", "1/2"), ("cos(90)", 0), ("sqrt(2) ^ 2", 2), ("sqrt(9 / 4)", "3/2"), ("10 ^ 30 + 1", 10**30 + 1)],
)
def test_results_are_exact_where_the_mathematics_is(program, exact):
    value = execute(program).value
    assert isinstance(value, Fraction)
    assert value == Fraction(exact)


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("9^9^9", "more than 300 digits"),
        ("factorial(100000)", "from 0 to 2,000"),
        ("round(1, 99999999)", "at most 300"),
        ("(" * 100 + "1" + ")" * 100, "limit is 32"),
        ("1+" * 500 + "1", "limit is 400"),
        ("1 / 0", "zero"),
        ("tan(90)", "not defined"),
        ("sqrt(-1)", "no even root"),
        ("#1", "earlier step"),
        ("__import__(1)", "no function"),
        ("sqrt(1, 2)", "cannot take 2"),
        ("column(2)", "has none"),
        ("25:00", "not a time"),
        ("none", "not a problem"),
        ("", "ends where"),
    ],
)
def test_a_program_without_a_result_says_why(program, cause):
    with pytest.raises(ProgramError, match=cause):
        execute(program)


def test_steps_show_each_calculation():
    assert execute("76 - 25; #1 * 2 / 3").steps == ["76 - 25 = 51", "51 × 2 = 102", "102 ÷ 3 = 34"]


def test_canonical_form_works_out_brackets_first_and_shares_repeats():
    assert canonical("(3+4)*(3+4)-sqrt(1+1)") == "3 + 4; 1 + 1; #1 * #1 - sqrt(#2)"


@given(trees)
def test_printing_and_parsing_are_inverse_whatever_the_spacing(tree):
    assert parse(unparse((tree,))) == parse("  ".join(lexemes((tree,)))) == parse("".join(lexemes((tree,)))) == (tree,)


@given(trees)
def test_canonical_steps_keep_the_value(tree):
    assert outcome(unparse(to_steps(tree))) == outcome((tree,))


@given(st.text(alphabet='0123456789+-*/^()#;,.:"<=> sqrtpim', max_size=25))
def test_any_text_is_refused_or_gives_what_its_usual_spelling_gives(source):
    try:
        respelled = unparse(parse(source))
    except ProgramError:
        assert outcome(source) == "fails"
    else:
        assert outcome(source) == outcome(respelled)


@given(st.integers(-999, 999), st.integers(1, 999), st.integers(-999, 999))
def test_arithmetic_agrees_with_fractions(a, b, c):
    assert execute(f"{a} / {b} - {c} * {a}").value == Fraction(a, b) - c * a
