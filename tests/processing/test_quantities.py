from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import execute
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
    [("5-3", [5, 3]), ("5 -3", [5, 3]), ("1, 250", [1, 250]), ("often someone", []), ("3 amber 4", [3, 4])],
)
def test_neighbours_are_not_run_together(text, values):
    assert [found.value for found in find_quantities(text)] == values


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
