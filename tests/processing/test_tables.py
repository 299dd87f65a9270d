import csv
import datetime
import pickle
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import InputError, Problem
from unimath.processing import tables
from unimath.processing.table_options import FileOptions
from unimath.processing.table_reading import duration_text
from unimath.processing.tables import as_table, flatten
from unimath.processing.values import Clock, Duration
from unimath.tokenization.text_cleaning import clean_text


@pytest.mark.parametrize(
    "table",
    [
        "Item | Price\r\npen | 1.5\r\n\r\ncap | 2",
        "| Item | Price |\n|---|--:|\n| pen | 1.5 |\n| cap | 2 |",
        "Item\tPrice\npen\t1.5\ncap\t2",
        "Item,Price\npen,1.5\nItem,Price\ncap,2",
        "Item;Price\npen;1,5\ncap;2\n;\nConfidential;",
        "Item   Price\npen    1.5\ncap    2\nSource: the shop",
        [["Item", "Price"], ["pen", "1,5"], ["cap", "2"], ["Prices as of March", None]],
        pd.DataFrame({"Item": ["pen", "cap"], "Price": [1.5, 2]}).astype({"Price": "float32"}),
        pd.DataFrame({"Item": ["pen", "cap"], "Price": [1.5, 2]}).set_index("Item")["Price"],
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
        ("Ada,2000\nBo,1500", False),
        ("Ada,$20\nBo,15", False),
        ("Ada,1.2M\nBo,900", False),
        ("2025-01-05,North\n2025-01-06,South", False),
        ("Ada,yes\nBo,no\nCy,yes", False),
        ("Week,1,2,3\nAnn,10,25,31", True),
        ("Item,,Price\npen,2,3\ncap,4,5", True),
        ("Land,1996,2006\nPeru,900,2100", True),
    ],
)
def test_a_header_is_told_from_data(text, has_header):
    assert as_table(text).has_header == has_header


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([[""]], "empty"),
        (" \n", "empty"),
        ([[1] * 1000] * 6001, "limit is 6,000,000"),
        ([{n: 1} for n in range(900)], "spans 810,000 cells"),
        (5, "must be text"),
        ("prices.xlsx", "cannot be a file's name"),
        ("Item,Cups\nflour,4-Mar\nsugar,2", "4-Mar is a date among the numbers of Cups"),
        ("Item,Cups\nflour,Mar 4\nsugar,2 cups", "Mar 4 is a date among the numbers of Cups"),
        ("Item,Cost\na,1.250\nb,750", "1.250 may be a decimal or a thousand"),
        ("Item\tCost\na\t1.250\nb\t2.500", "1.250 may be a decimal or a thousand. Pass --decimal"),
        ("Day,Sold\n03/04/2025,1\n05/04/2025,2", "03/04/2025 may be 2025-04-03 or 2025-03-04. Pass --dates"),
        ("Day,Sold\n13/04/2025,1\n04/14/2025,2", "both 13/04/2025 and 04/14/2025"),
    ],
)
def test_unusable_tables_are_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        as_table(table)


@given(
    st.lists(st.lists(st.from_regex(r"\A[a-z0-9$][a-z0-9|,.]{0,5}\Z"), min_size=3, max_size=3), min_size=1, max_size=5)
)
def test_flattened_text_reads_back(rows):
    assert as_table(flatten(as_table(rows))) == as_table(rows)


@given(st.lists(st.from_regex(r"\A[a-z][a-z,;|. ]{0,5}[a-z]\Z"), min_size=1, max_size=4))
def test_one_column_reads_back(cells):
    table = as_table([[cell] for cell in cells])
    assert as_table(flatten(table)).rows == table.rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Price\n1,200\n3,400", [["Price"], ["1,200"], ["3,400"]]),
        ("Item,Tags\npen,a|b\ncap,c|d", [["Item", "Tags"], ["pen", "a|b"], ["cap", "c|d"]]),
        ("Sales, 2020\npen | 1,200\ncap | 2,300", [["pen", "1,200"], ["cap", "2,300"]]),
        ("Date:,March,\n\nItem,Qty,Price\npen,2,3", [["Item", "Qty", "Price"], ["pen", "2", "3"]]),
        ("Item,Qty\npen,2\ncap,3\n\nName,Age\nAnn,30", [["Item", "Qty"], ["pen", "2"], ["cap", "3"]]),
        ("Item,Qty\npen,2\nTotal,2\nExported,2025-03-04", [["Item", "Qty"], ["pen", "2"], ["Total", "2"]]),
        (",Item,Qty\n0,pen,2\n1,cap,3", [["Item", "Qty"], ["pen", "2"], ["cap", "3"]]),
        ("Mass,Unit\n2,kg\n500,g", [["Mass", "Unit"], ["2 kg", "kg"], ["500 g", "g"]]),
        ("Item,Qty\npen,2\ncap,3\n,\n\n", [["Item", "Qty"], ["pen", "2"], ["cap", "3"]]),
        ("Qty,Item\n,pen\n4,glue", [["Qty", "Item"], ["", "pen"], ["4", "glue"]]),
        ("Item,Qty\npen,2\nglue stick,", [["Item", "Qty"], ["pen", "2"], ["glue stick", ""]]),
    ],
)
def test_the_table_is_found_in_its_text(text, rows):
    assert list(map(list, as_table(text).rows)) == rows


@pytest.mark.parametrize(
    ("name", "cells", "kind", "values", "measure"),
    [
        ("Profit", [" $10.00 ", " $(4.00)", "($2)", " $ -   "], "number", [10, -4, -2, 0], "$"),
        ("Sales", ["$1.2M", "$850K", "$40", "n/a"], "number", [1_200_000, 850_000, 40, None], "$"),
        ("Sales ($M)", ["40", "1.2B"], "number", [40, 1200], ""),
        ("Price", ["4,50 €", "1.200,00 €"], "number", [4.5, 1200], "€"),
        ("Price", ["$2 per pound", "?", "sold out", "50¢"], "number", [2, None, "sold out", 0.5], "$"),
        ("Mass", ["2 kg", "500 g", "1kg"], "number", [2, 0.5, 1], "kg"),
        ("Mass (g)", ["2 kg", "500"], "number", [2000, 500], "g"),
        ("Sales", ["1.2m", "800k"], "number", [1_200_000, 800_000], ""),
        ("Size", ["2 GB", "500 MB", "1 GB"], "number", [2, 0.5, 1], ""),
        ("Fee", ["CHF 5", '="7"', "\u200e2", "1e3"], "number", [5, 7, 2, 1000], ""),
        ("Height", ["5' 6\"", "6'0"], "number", [5.5, 6], "ft"),
        ("Wait", ["1 days 06:00:00"], "duration", [Duration(1800)], ""),
        ("Height", ["5 ft 6 in", "6 ft"], "number", [5.5, 6], "ft"),
        ("Share", ["35%", "(2.5%)"], "percentage", [35, -2.5], ""),
        ("Day", ["13/04/2025", "03/04/25"], "date", [datetime.date(2025, 4, 13), datetime.date(2025, 4, 3)], ""),
        ("Day", ["March 4, 2025", "5-Mar-25"], "date", [datetime.date(2025, 3, 4), datetime.date(2025, 3, 5)], ""),
        ("Order date", ["45306"], "date", [datetime.date(2024, 1, 15)], ""),
        ("Year to date", ["45306", "１２．５"], "number", [45306, 12.5], ""),
        ("Start", ["1:35:00", "2:05 pm"], "time", [Clock(95, meridiem=False), Clock(845)], ""),
        ("Time", ["1:35:00", "0:50:30"], "duration", [Duration(95), Duration(50.5)], ""),
        ("Worked", ["38:30", "1h 15m", "45 min"], "duration", [Duration(2310), Duration(75), Duration(45)], ""),
        ("Lap", ["1:45", "1:30"], "duration", [Duration(1.75), Duration(1.5)], ""),
        ("Paid", ["Yes", "FALSE"], "yes/no", [True, False], ""),
        ("Firm", ["3M", "No", "Acme"], "text", ["3M", "No", "Acme"], ""),
    ],
)
def test_a_column_has_one_kind_and_one_unit(name, cells, kind, values, measure):
    column = as_table({"Item": list("abcd")[: len(cells)], name: cells}).column(1)
    assert (column.kind, list(column.values), str(column.unit or column.currency)) == (kind, values, measure)


@pytest.mark.parametrize(
    "cells", [["$2", "€3"], ["2 kg", "3 m"], ["50%", "0.25", "10%"], ["#REF!", "5", "7"], ["5", "inf", "7"]]
)
def test_numbers_that_do_not_add_up_are_in_doubt(cells):
    table = as_table({"Item": list("abc")[: len(cells)], "Value": cells})
    assert table.notes == (table.column(1).doubt,)
    assert ("#REF!" if "#REF!" in cells else cells[1]) in table.notes[0]


def test_a_subtotal_may_have_only_its_groups_name():
    table = as_table("Region,Item,Cost\nNorth,a,2\nNorth,b,3\nNorth,,5\nSouth,c,4\nSouth,d,6\nSouth,,10\n,,15")
    assert table.data_rows == (0, 1, 3, 4)


@given(st.integers(-(10**9), 10**9))
def test_a_duration_reads_back_exactly(milliseconds):
    text = duration_text(datetime.timedelta(milliseconds=milliseconds))
    assert as_table({"Start": [text]}).column(0).values == (Duration(Fraction(milliseconds, 60_000)),)


def test_an_option_settles_dates():
    rows = [["Day", "Gain"], ["03/04/2025", "$ (1,250)"], ["Restated in the next report", ""]]
    assert as_table(rows, options=FileOptions(dates="month-first")).body == (("2025-03-04", "-$1,250"),)


@pytest.mark.parametrize(
    ("rows", "summaries"),
    [
        ("a,2 b,3 c,10 Total,15 Average,5 Max,10", [3, 4, 5]),
        ("a,2 b,3 c,10 ,15", [3]),
        ("a,2 b,3 c,10 Gesamt,15", [3]),
        ("a,2 b,3 Total,?", [2]),
        ("Total,15 a,2 b,3 c,10", [0]),
        ("a,2 b,3 North-total,5 c,4 South-total,4 All,9", [2, 4, 5]),
        ("a,1240 b,985 c,1511 Company,3736", [3]),
        ("Jan,12 Feb,25 Mar,31 Q1,68 Apr,14 May,27 Jun,33 Q2,74 Year,142", [3, 7, 8]),
        ("North,357 a,120 b,237 South,721 c,402 d,319", [0, 3]),
        ("a,33.3 b,33.3 c,33.3 Sum-of-shares,100.0", [3]),
        ("a,2 b,3 c,10 Shop,15", [3]),
        ("a,$2 b,$3 c,$10 ,$15", [3]),
        ("a,$1.2M b,$800K c,$0.5M Group,$2.5M", [3]),
        ("2020,2 2021,3 2022,10 2020-2022,15", [3]),
        ("a,70 b,81 c,78 Class,76.33", [3]),
        ("a,70 b,81 c,77 ,76", [3]),
        ("a,2 b,3 c,10 Median,3 Highest,10 StDev,4.36", [3, 4, 5]),
        ("a,2 b,3 c,10 Total,15 Budget,20 Left,5", [3, 4, 5]),
        ("a,2 b,3 North,5 c,4 d,7 South,11 Total,16", [2, 5, 6]),
        ("Q1,12 Q2,25 Q3,31 Q4,68", []),
        ("January,12 February,25 March,31 April,68", []),
        ("a,1 b,2 c,3", []),
        ("a,10 b,20 c,30 d,60", []),
        ("a,6765 b,10946 c,17711", []),
        ("a,1 b,1 c,2 d,3 e,5 f,8 g,13 h,21", []),
        ("a,101 b,101 c,202 d,404 e,808 f,1616 g,3232", []),
        ("Shell,30 Total,20 BP,25", []),
        ("Great,10 Good,20 Average,15 Poor,5", []),
        ("Ann,4 Bo,7 Max,7", []),
        ("a,2 b,3 ,5 c,9 ,4 d,1 ,8", []),
    ],
)
def test_summaries_are_told_by_label_and_arithmetic(rows, summaries):
    table = as_table("Name,Value\n" + rows.replace(" ", "\n"))
    assert [place for place in range(len(table.body)) if place not in table.data_rows] == summaries
    assert any("not counted as data" in note for note in table.notes) == bool(summaries)


@given(st.lists(st.lists(st.integers(1, 9999), min_size=1, max_size=6), min_size=1, max_size=5))
def test_labelled_subtotals_leave_the_sum_as_it_was(groups):
    rows = [row for n, group in enumerate(groups) for row in (*(["x", v] for v in group), [f"{n} total", sum(group)])]
    table = as_table([["Name", "Value"], *rows, ["Total", sum(map(sum, groups))]])
    assert [table.body[place][0] for place in table.data_rows] == ["x"] * sum(map(len, groups))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Name,Age,May,June,Total,Mean\na,30,1,3,4,2\nb,41,2,7,9,4.5", [0, 1, 2, 3]),
        ("Name,A,B,C,Year\na,124,98,151,373\nb,77,203,41,321", [0, 1, 2, 3]),
        ("Item,Qty,Price,Total\na,2,2,4\nb,3,5,15", [0, 1, 2, 3]),
        ("Month,Costs,Profit,Revenue\na,1240,985,2225\nb,771,203,974", [0, 1, 2, 3]),
    ],
)
def test_a_column_of_totals_is_no_data(text, columns):
    assert list(as_table(text).data_columns) == columns


@pytest.mark.parametrize("odd", ["x,1", '"x, y",1', '"x\ny",1', " x , 1 ", "", ",", "x", "Name,Value"])
def test_a_long_text_is_read_as_its_rows_are(odd):
    lines = ["Name,Value", *(f"n{n},{n % 97}.5" for n in range(5000)), "Total,1", "Source: the shop"]
    lines.insert(2500, odd)
    table, expected = as_table("\n".join(lines)), as_table(list(csv.reader(lines)))
    assert (table, table.notes) == (expected, expected.notes)
    assert table.column(1).values[:5000] == tuple(Fraction(cell) if cell else None for _, cell in table.body[:5000])


@pytest.mark.parametrize("gap", ["", " "])
def test_a_long_text_of_differing_widths_numbers_its_cells_in_order(gap):
    lines = ["Name,Value,Remark"]
    for width in (3, 2, 3):
        lines += [f",{gap}".join([f"n{n % 1100}", str(n % 7 or "n/a"), "late" * (n % 2)][:width]) for n in range(2500)]
    table, expected = as_table("\n".join(lines)), as_table(list(csv.reader(lines)))
    assert table == expected
    for texts in map(table.texts, range(3)):
        assert texts.distinct == [text for text in dict.fromkeys(texts) if text not in ("", "n/a")]
        assert [texts.distinct[code] for code in texts.codes if code >= 0] == [t for t in texts if t not in ("", "n/a")]
    with pytest.raises(InputError, match="`x,1,y,z` has more cells"):
        as_table("\n".join([*lines, *["x,1,y,z"] * 2500]))


def test_only_stems_and_leaves_are_a_plot():
    plot, leave = as_table("Stem;Leaf\n1;2,5\n2;\nKey: 1|2 = 12;"), as_table("Id;Leave\n1;1,5\n2;2,5")
    assert (plot.is_plot, plot.body) == (True, (("1", "2,5"), ("2", "")))
    assert (leave.is_plot, leave.column(1).values) == (False, (1.5, 2.5))


def test_cleaning_is_done_once_and_is_left_out_of_a_pickle():
    plain, table = as_table("Item,Price\npen,$2"), as_table("Item,Size\n$x$,2½\n\nSee the note below,")
    assert plain.map_text(clean_text) is plain
    assert table.map_text(clean_text) is table.map_text(clean_text)
    assert table.map_text(clean_text).body == (("x", "2 1/2"),)
    assert pickle.loads(pickle.dumps(table)).notes == table.map_text(lambda text: text).notes != ()


def test_a_checkpoints_code_says_that_it_opens_no_file(monkeypatch):
    monkeypatch.setattr(tables, "FILE_READERS", [])
    with pytest.raises(InputError, match=r"cannot open prices\.xlsx"):
        Problem.from_record({"question": "Sum?", "table": "prices.xlsx"})
