import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import InputError
from unimath.processing.tables import as_table, flatten


@pytest.mark.parametrize(
    "table",
    [
        "Item | Price\r\npen | 1.5\r\n\r\ncap | 2",
        "| Item | Price |\n|---|--:|\n| pen | 1.5 |\n| cap | 2 |",
        "Item\tPrice\npen\t1.5\ncap\t2",
        [["Item", "Price"], ["pen", 1.5], ["cap", 2]],
        [{"Item": "pen", "Price": 1.5}, {"Item": "cap", "Price": 2}],
        {"Item": ["pen", "cap"], "Price": [1.5, 2.0]},
        pd.DataFrame({"Item": ["pen", "cap"], "Price": [1.5, 2]}),
        pd.DataFrame({"Item": ["pen", "cap"], "Price": [1.5, 2]}).set_index("Item"),
    ],
)
def test_every_form_gives_the_same_table(table):
    assert flatten(as_table(table)) == "Item | Price\npen | 1.5\ncap | 2"
    assert as_table(table).has_header


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("pen | $1\ncap | $2", False),
        ("Land | 1996 | 2006\nPeru | 9 | 10", True),
        ("Ada | 1996\nBo | 2006", False),
        ("Stem | Leaf\n1 | 2, 3", True),
    ],
)
def test_a_header_is_told_from_data(text, has_header):
    assert as_table(text).has_header == has_header


@pytest.mark.parametrize(
    ("table", "cause"), [([[""]], "empty"), ([[1] * 50] * 50, "limit is 2,000"), (5, "must be text")]
)
def test_unusable_tables_are_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        as_table(table)


@given(
    st.lists(st.lists(st.from_regex(r"\A[a-z0-9$][a-z0-9|,.]{0,5}\Z"), min_size=3, max_size=3), min_size=1, max_size=5)
)
def test_flattened_text_reads_back(rows):
    assert as_table(flatten(as_table(rows))) == as_table(rows)
