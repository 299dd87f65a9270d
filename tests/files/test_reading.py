import csv
import datetime
import io
import json
from decimal import Decimal

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from unimath import InputError, Problem
from unimath.files.problem_files import BadRow, read_problems
from unimath.files.table_files import read_table
from unimath.processing.table_numbers import without_exponent
from unimath.processing.table_options import FileOptions
from unimath.processing.tables import as_table, flatten

RECORDS = [
    {"id": "1", "question": "Halve 1, please?", "answer": "0.5"},
    {"id": "2", "question": "Is ½ “small”?", "answer": "yes"},
]


def written(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def workbook(path, rows, formats=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell, style in formats:
        book.active[cell].number_format = style
    book.save(path)
    return path


def summary(path, **options):
    return [
        {"id": str(p.id), "question": p.question, "answer": p.answer}
        for p in read_problems(path, FileOptions(**options), for_labels=True)
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'id,question,answer\n1,"Halve 1, please?",0.5\n2,Is ½ “small”?,yes\n'),
        (
            "a.CSV",
            "\ufeffWeek 3;;\r\n;;\r\n ID ;Question;ANSWER\r\n1;Halve 1, please?;0,5\r\n;;\r\n2;Is ½ “small”?;yes\r\n",
        ),
        ("a.csv", 'sep=,\r,Questions,Answers\r,"Halve 1, please?",0.5\r,Is ½ “small”?,yes'),
        ("a.tsv", "question\tanswer\nHalve 1, please?\t0.5\nIs ½ “small”?\tyes"),
        (
            "a.jsonl",
            "\ufeff"
            + "\r\n\r\n".join(json.dumps({key.title(): value for key, value in record.items()}) for record in RECORDS),
        ),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"title": "Week 3", "problems": RECORDS})),
        ("a.txt", "Week 3\r\n\r\n1. Halve 1,\r\nplease?\r\nAnswer: 0.5\r\n2) Is ½ “small”? Answer: yes\r\n"),
    ],
)
def test_text_files_as_people_save_them_read_as_clean_ones(tmp_path, name, text):
    assert summary(written(tmp_path / name, text)) == RECORDS


def test_workbooks_and_parquet_read_as_clean_files(tmp_path):
    rows = [
        ["Week 3"],
        [],
        [None, "Question", "Answer"],
        [None, "Halve 1, please?", 0.5],
        [],
        [None, "Is ½ “small”?", "yes"],
    ]
    pd.DataFrame(RECORDS).to_parquet(tmp_path / "a.parquet")
    assert summary(workbook(tmp_path / "a.xlsx", rows)) == summary(tmp_path / "a.parquet") == RECORDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_and_can_be_given(tmp_path, encoding):
    path = written(tmp_path / "a.csv", "question;answer\nHalve 1, please?;0,5\nIs ½ “small”?;yes", encoding)
    with pytest.raises(InputError, match="--encoding"):
        summary(path)
    assert summary(path, encoding=encoding) == RECORDS


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonl", '{"question": \n{"question": "Add 2."}', "Line 1"),
        ("a.jsonl", '{"question": ["a"]}\n{"question": "Add 2."}', "must be text"),
        ("a.csv", "question,answer\nAdd 1, 2 and 3,6\nAdd 2.,2", "more cells"),
        ("a.csv", "question;answer\nAdd 1;1,250\nAdd 2.;2", "--decimal"),
        ("a.csv", "question,answer\nTake 3 from 1,(2)\nAdd 2.,2", "write -2"),
        ("a.csv", "question,table\nSum?,gone.csv\nAdd 2.,", "No such file"),
    ],
)
def test_a_bad_row_says_why_and_the_rest_go_on(tmp_path, name, text, cause):
    bad, good = read_problems(written(tmp_path / name, text), for_labels=True)
    assert isinstance(bad, BadRow)
    assert cause in bad.error
    assert (good.id, good.question) == (2, "Add 2.")


def test_an_answer_that_excel_made_a_date_is_not_checked(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["question", "answer"], ["Halve 1.", datetime.datetime(2026, 1, 2)]])
    assert "as the date" in next(read_problems(path, for_labels=True)).error
    assert isinstance(next(read_problems(path)), Problem)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.pdf", "%PDF", "is damaged"),
        ("a.csv", "a,b\n1,2", "no column called"),
        ("a.xlsx", "x", "not a readable"),
        ("a.parquet", "x", "not a readable"),
        ("a.json", "[{", "not valid JSON"),
        ("a.txt", "Hi", "no numbered"),
    ],
)
def test_an_unusable_file_is_refused(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        list(read_problems(written(tmp_path / name, text)))


def test_choices_tables_and_images_come_from_cells(tmp_path):
    written(tmp_path / "t.csv", "Item,Price\npen,2")
    path = written(
        tmp_path / "a.csv", "question,choices,table,image\nA?,\"1,200 | 3\",t.csv,art\\b.png\nB?,\"['x', 'y z']\",,"
    )
    first, second = read_problems(path)
    assert (first.choices, flatten(first.table), first.image) == (
        ("1,200", "3"),
        "Item | Price\npen | 2",
        tmp_path / "art" / "b.png",
    )
    assert second.choices == ("x", "y z")
    written(path, "question,image\nA?,b.png")
    assert "cannot name an image" in next(read_problems(path, trusted=False)).error


CLEAN = "Item | Price\npen | 1.5\ncar | 1200.25"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "Item,Price\npen,1.5\ncar,1200.25"),
        ("t.csv", "\ufeffPrices;\r\n;\r\nItem;Price\r\npen;1,5\r\n;\r\ncar;1.200,25\r\n"),
        ("t.csv", 'Prices\n,Item,Price,\n,pen,"1,5",\n,car,"1 200,25",'),
        ("t.tsv", "Item\tPrice\npen\t1,5\ncar\t1200,25"),
        ("t.md", "# Prices\n\n| **Item** | Price |\n|:--|--:|\n| pen | 1.5 |\n| car | 1200.25 |\n\nFrom the shop."),
        ("t.csv", "Item,Price\npen,1.50E+00\ncar,1.20025E+03"),
        ("t.csv", "Item;Price\npen;1,50E+00\ncar;1,20025E+03"),
        ("t.txt", "```csv\nItem,Price\npen,1.5\ncar,1200.25\n```"),
        ("t.txt", "Item   Price\npen    1.5\ncar    1200.25"),
    ],
)
def test_tables_as_people_save_them_read_as_clean_ones(tmp_path, name, text):
    table = read_table(written(tmp_path / name, text))
    assert flatten(table).removeprefix("Prices\n") == CLEAN
    assert table.has_header


@pytest.mark.parametrize(
    ("text", "flat"),
    [
        ("No,Gain\n(1),12\n(2),($4.50)\n(3),4-", "No | Gain\n(1) | 12\n(2) | -$4.50\n(3) | -4"),
        ("Item,Mass,Sold\n,kg,-\npen,1,2", "Item | Mass kg | Sold\npen | 1 | 2"),
        (
            ",Boys,,Girls,\nDay,in,out,in,out\nMon,1,2,3,4",
            "Day | Boys in | Boys out | Girls in | Girls out\nMon | 1 | 2 | 3 | 4",
        ),
        ("Item,Sold\npen,none\ncar,2", "Item | Sold\npen | none\ncar | 2"),
    ],
)
def test_accountants_negatives_and_headers_of_two_rows(text, flat):
    assert flatten(as_table(text)) == flat


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_decimal_comma_applies_to_a_workbooks_text_cells_and_not_to_its_numbers(tmp_path, decimal):
    path = workbook(tmp_path / "t.xlsx", [["Item", "Price"], ["pen", "1,25"], ["car", "1.200"], ["ink", 1.234]])
    assert read_table(path, FileOptions(decimal=decimal)).body == (("pen", "1.25"), ("car", "1200"), ("ink", "1.234"))


@given(st.decimals(-(10**9), 10**9, places=4))
def test_a_number_keeps_its_value_through_scientific_notation(number):
    assert Decimal(without_exponent(f"{number:.14E}")) == number


def test_a_workbook_table_keeps_money_percentages_and_times(tmp_path):
    rows = [["Item", "Price", "Tax", "Time"], ["pen", 1.1 * 3, 0.07, datetime.time(14, 5)]]
    path = workbook(tmp_path / "t.xlsx", rows, [("B2", '"$"#,##0.00'), ("C2", "0%"), ("D2", "h:mm AM/PM")])
    assert read_table(path).body == (("pen", "$3.30", "7%", "2:05 P.M."),)
    with pytest.raises(InputError, match="formula in B2"):
        read_table(workbook(tmp_path / "f.xlsx", [["a", "b"], ["c", "=1+1"]]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a;b\nc;1,250", "--decimal"), ("a;b\nc;1,5\nd;2.5", "one decimal mark"), ("a,b\nc,1,5\nd,2", "more cells")],
)
def test_an_ambiguous_table_names_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(written(tmp_path / "t.csv", text))


def test_the_decimal_option_settles_the_doubt_and_leaves_are_no_decimals():
    assert as_table("a;b\nc;1,250", "", FileOptions(decimal=",")).body == (("c", "1.250"),)
    assert as_table("Stem | Leaf\n1 | 2,5").body == (("1", "2,5"),)


@given(st.lists(st.from_regex(r'\A[a-z][a-z ,;"\n]{0,12}[a-z]\Z'), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_questions_survive_any_delimiter(tmp_path_factory, questions, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [["question", "answer"], *([question, "1"] for question in questions)]
    )
    path = written(tmp_path_factory.getbasetemp() / "any.csv", text.getvalue())
    assert [problem.question for problem in read_problems(path)] == questions
