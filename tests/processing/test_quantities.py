from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import execute
from unimath.processing.number_words import CARDINALS
from unimath.processing.quantities import find_quantities
from unimath.processing.values import format_value


@pytest.mark.parametrize(
    ("text", "value", "kind"),
    [
        ("1,250", "1250", "number"),
        ("$4.50", "4.5", "money"),
        ("-$3", "-3", "money"),
        ("15%", "15", "percent"),
        ("3/4", "0.75", "fraction"),
        ("2 1/2", "2.5", "fraction"),
        ("−3", "-3", "number"),
        (".5", "0.5", "number"),
        ("twenty-one", "21", "number"),
        ("two hundred and five", "205", "number"),
        ("a dozen", "12", "number"),
        ("half", "0.5", "fraction"),
        ("two thirds", "2/3", "fraction"),
        ("2.5 million", "2500000", "number"),
        ("two million nine thousand", "2009000", "number"),
        ("a hundred and sixty", "160", "number"),
        ("thirty-one hundred and five", "3105", "number"),
        ("two hundred and three thousand, five hundred and six", "203506", "number"),
        ("nine point two five", "9.25", "number"),
        ("four and three quarters", "4.75", "fraction"),
        ("two and a half million", "2500000", "number"),
        ("a half million", "500000", "number"),
        ("a half-dozen", "6", "number"),
        ("a quarter million", "250000", "number"),
        ("three quarters of a million", "750000", "number"),
        ("7 hundred thousand", "700000", "number"),
        ("2 crore", "20000000", "number"),
        ("₹12,30,000", "1230000", "money"),
        ("1 250 000", "1250000", "number"),
        ("$40k", "40000", "money"),
        ("noon", "12:00 P.M.", "time"),
        ("8:20 in the evening", "8:20 P.M.", "time"),
        ("9:58:30 am", "9:58:30 A.M.", "time"),
        ("7:25 P.M.", "7:25 P.M.", "time"),
        ("12.05 am", "12:05 A.M.", "time"),
        ("40°", "40", "angle"),
    ],
)
def test_quantity_is_read_as_people_write_it(text, value, kind):
    (found,) = find_quantities(f"It was {text} then")
    assert (format_value(found.value), found.kind, found.text) == (value, kind, text)
    assert execute(found.source).value == found.value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5-3", [5, 3]),
        ("5 -3", [5, 3]),
        ("1, 250", [1, 250]),
        ("often someone", []),
        ("3 amber 4", [3, 4]),
        ("sixty and nine", [60, 9]),
        ("two hundred and three hundred", [200, 300]),
        ("3 250 ml cans", [3, 250]),
        ("120 135 150", [120, 135, 150]),
    ],
)
def test_neighbours_are_not_run_together(text, values):
    assert [found.value for found in find_quantities(text)] == values


def in_words(number, joint):
    names = {value: word for word, value in CARDINALS.items()}
    for scale, word in ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= scale:
            count, rest = divmod(number, scale)
            return f"{in_words(count, joint)} {word}" + (
                f"{joint if rest < 100 else ' '}{in_words(rest, joint)}" if rest else ""
            )
    return names.get(number) or f"{names[number - number % 10]}-{names[number % 10]}"


@given(st.integers(0, 10**12 - 1), st.sampled_from([" ", " and "]))
def test_any_number_in_words_reads_back(number, joint):
    assert [found.value for found in find_quantities(f"We sold {in_words(number, joint)} figs.")] == [number]


@given(st.integers(-(10**12), 10**12))
def test_any_amount_with_commas_and_cents_reads_back(cents):
    text = f"{'-' * (cents < 0)}${abs(cents) // 100:,}.{abs(cents) % 100:02d}"
    assert [found.value for found in find_quantities(f"Pay {text}.")] == [Fraction(cents, 100)]


@given(
    st.lists(
        st.sampled_from([*"0123456789,./:-+$% ", "a ", "half ", "twenty", "one ", "hundred ", "and ", "pm", "third"]),
        max_size=12,
    ).map("".join)
)
def test_every_quantity_found_is_a_span_whose_source_gives_its_value(text):
    for found in find_quantities(text):
        assert text[found.start : found.end] == found.text
        assert execute(found.source).value == found.value
