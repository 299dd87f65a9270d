import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference

from unimath import InputError
from unimath.files.problem_files import BadRow, read_problems
from unimath.files.table_files import read_table
from unimath.processing.table_text import UnclosedRow, split_rows

SHEET = "xl/worksheets/sheet1.xml"


def workbook(path, rows, change=lambda parts: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(parts)
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def adding(rows):
    return lambda parts: parts.update({SHEET: parts[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


def test_a_workbook_that_opens_on_a_chart_is_read_from_its_cells(tmp_path):
    book, chart = Workbook(), BarChart()
    book.active.append(["Item", "Price"])
    book.active.append(["pen", 2])
    chart.add_data(Reference(book.active, 2, 1, 2, 2))
    book.create_chartsheet().add_chart(chart)
    book.active = 1
    book.save(tmp_path / "a.xlsx")
    assert read_table(tmp_path / "a.xlsx").rows == (("Item", "Price"), ("pen", "2"))


@pytest.mark.parametrize(
    "row", [b"<row><c", b'<row><c s="9"><v>1</v></c></row>', b'<row><c t="s"><v>9</v></c></row>', b'<row r="x"><c><v/>']
)
def test_a_damaged_workbook_is_refused(tmp_path, row):
    with pytest.raises(InputError, match="not a readable XLSX"):
        read_table(workbook(tmp_path / "a.xlsx", [["a"]], adding(row)))


def test_excels_escapes_are_read_as_their_characters(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["question"], ["Add 2._x000D_\nThen 3."]])
    assert next(read_problems(path)).question == "Add 2.\nThen 3."


def test_formatted_empty_cells_move_nothing(tmp_path):
    empty = b'<row ht="9"/><row><c s="0"/><c></c><c t="str"><f>""</f><v/></c></row>' * 40_000
    rows = empty + b'<row><c s="0"/><c><v>7</v></c>' + b"<c/>" * 2000 + b"</row>"
    path = workbook(tmp_path / "a.xlsx", [["a", "b"], ["c", 1]], adding(rows))
    assert read_table(path).rows == (("a", "b"), ("c", "1"), ("", "7"))


@pytest.mark.parametrize(
    ("rows", "times", "cause"),
    [
        (b" " * 1000, 51_000, "the limit is 50,000,000"),
        (b"<row><c><v>1</v></c></row>", 200_000, "far more than a real workbook"),
        (b'<row r="3"><c r="XFD3"><v>1</v></c></row>', 1, "16,384 columns"),
    ],
    ids=["large", "repetitive", "wide"],
)
def test_a_workbook_past_a_limit_is_refused(tmp_path, rows, times, cause):
    with pytest.raises(InputError, match=cause):
        list(read_problems(workbook(tmp_path / "a.xlsx", [["question"]], adding(rows * times))))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n" + "1," * 5000, "Line 2 of t.csv has 5,001 columns"),
        ("a" * 2_000_000, "1,000,000 characters"),
        ("a," * 900 + "\n1" * 900, "spans 811,801 cells"),
        (("1," * 999 + "1\n") * 6001, "limit is 6,000,000"),
        ('a,b\n"c,1\nd,2', "quote on line 2"),
    ],
    ids=["wide", "long", "ragged", "large", "unclosed"],
)
def test_a_table_past_a_limit_or_with_an_open_quote_is_refused(tmp_path, text, cause):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "t.csv")


def test_empty_rows_and_columns_count_for_nothing(tmp_path):
    (tmp_path / "a.csv").write_text(",,\n" * 100 + "question,answer" + "," * 5000 + '\n"",""\nAdd 2.,2' + "," * 5000)
    assert [(problem.id, problem.answer) for problem in read_problems(tmp_path / "a.csv")] == [(1, "2")]


@pytest.mark.parametrize("later", [[], ["B,2", "C,3"], ["B,2", '"C",3'], ['B,"2"', "C,3"]])
def test_an_unclosed_quote_spoils_only_its_own_row(tmp_path, later):
    (tmp_path / "a.csv").write_text("\n".join(["question,answer", '"A,1', *later]))
    bad, *rest = read_problems(tmp_path / "a.csv")
    assert "quote on line 2" in bad.error
    assert [(problem.question, problem.answer) for problem in rest] == [("B", "2"), ("C", "3")][: len(later)]


@given(st.lists(st.lists(st.text('a,"\n ', max_size=6), min_size=1, max_size=3), max_size=4))
def test_well_quoted_rows_are_split_as_they_were_written(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([f"x{cell}x" for cell in row] for row in rows)
    found = list(split_rows(text.getvalue().splitlines(keepends=True), ",", "text"))
    assert found == [[f"x{cell}x" for cell in row] for row in rows]
    assert not any(isinstance(row, UnclosedRow) for row in found)


@given(st.text('ab,"\n', max_size=30))
def test_no_text_is_lost_however_quotes_fall(text):
    rows = split_rows(text.splitlines(keepends=True), ",", "text")
    assert [c for row in rows for cell in row for c in cell if c.isalpha()] == list(filter(str.isalpha, text))


@pytest.mark.parametrize(
    "fields",
    [
        {"choices": [["1", "2"], "3"]},
        {"choices": "[" * 100_000},
        {"choices": '[{"a": 1}]'},
        {"table": "a\0.csv"},
        {"table": "\ud800.csv"},
    ],
    ids=["nested", "deep", "objects", "nul", "surrogate"],
)
def test_a_malformed_field_spoils_only_its_own_row(tmp_path, fields):
    (tmp_path / "a.json").write_text(json.dumps([{"question": "Add 1."} | fields, {"question": "Add 2."}]))
    bad, good = read_problems(tmp_path / "a.json")
    assert (type(bad), good.question) == (BadRow, "Add 2.")


def test_json_nested_too_deep_is_refused(tmp_path):
    (tmp_path / "a.json").write_text("[" * 100_000)
    with pytest.raises(InputError, match="nested too deep"):
        list(read_problems(tmp_path / "a.json"))


def test_gaps_that_pandas_writes_are_gaps(tmp_path):
    frame = pd.DataFrame(
        {"id": [7, None], "question": ["A?", "B?"], "answer": [None, 0.5], "image": [float("nan")] * 2}
    )
    frame.to_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.json").write_text(json.dumps(frame.to_dict("records")))
    for name in ("a.parquet", "a.json"):
        problems = read_problems(tmp_path / name, trusted=False)
        assert [(str(p.id), p.answer, p.image) for p in problems] == [("7", None, None), ("2", "0.5", None)]
