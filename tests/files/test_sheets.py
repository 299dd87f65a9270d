import datetime

import pandas as pd
import pytest
from openpyxl import Workbook

from unimath import InputError, Problem
from unimath.files.problem_files import read_problems, read_row
from unimath.files.table_files import read_table
from unimath.processing.table_options import FileOptions
from unimath.processing.tables import flatten


def saved(path, rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(path)
    return path


def merging(*ranges):
    return lambda sheet: list(map(sheet.merge_cells, ranges))


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (15, '0"%"', "15%"),
        (15, r"0\%", "15%"),
        (0.15, "0%", "15%"),
        (-4, '_("$"* #,##0.00_);_("$"* (#,##0.00)', "-$4"),
        (4.5, "#,##0.00 [$€-407]", "€4.50"),
        (4, "[$-409]0", "4"),
        (2.5, '0.0" kg"', "2.5 kg"),
        (1.2, '$0.0"M"', "$1.2M"),
        (1_200_000, '0.0,,"M"', "1200000"),
        (datetime.time(0, 1, 45), "m:ss", "1 min 45 s"),
        (datetime.timedelta(hours=38.5), "[h]:mm", "38 h 30 min"),
        (datetime.time(14, 5, 9), "h:mm:ss", "14:05:09"),
        (datetime.date(2025, 3, 4), "dd/mm/yyyy", "2025-03-04"),
    ],
)
def test_a_number_format_counts(tmp_path, value, style, shown):
    path = saved(tmp_path / "t.xlsx", [["a", "b"], ["c", value]], lambda s: setattr(s["B2"], "number_format", style))
    assert read_table(path).body == (("c", shown),)


def test_merged_cells_fill_their_range_but_for_a_title(tmp_path):
    rows = [["Sales"], ["Shop", "Sold"], [None, "May", "June"], ["North", 1, 2], [None, 3], ["South", 4, 5]]
    table = read_table(saved(tmp_path / "t.xlsx", rows, merging("A1:C1", "A2:A3", "B2:C2", "A4:A5", "C4:C5")))
    assert flatten(table) == "Sales\nShop | Sold May | Sold June\nNorth | 1 | 2\nNorth | 3 | 2\nSouth | 4 | 5"


def test_what_is_hidden_is_left_out_with_a_note(tmp_path):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    table = read_table(saved(tmp_path / "t.xlsx", [["Item", "Code", "Cost"], ["pen", 7, 2], ["cap", 8, 3]], hide))
    assert flatten(table) == "Item | Cost\npen | 2"
    assert [note.rpartition(": ")[2] for note in table.notes] == ["1.", "Code."]


@pytest.mark.parametrize("label", [None, "Total cost"])
def test_a_total_that_counts_filtered_rows_is_no_data(tmp_path, label):
    rows = [["Item", "Cost"], ["pen", 2], ["cap", 5], ["bag", 4], [label, 11]]
    table = read_table(saved(tmp_path / "t.xlsx", rows, lambda s: setattr(s.row_dimensions[3], "hidden", True)))
    assert [table.body[place][0] for place in table.data_rows] == ["pen", "bag"]


def test_a_sheet_is_picked_and_the_others_are_named(tmp_path):
    def add_sheets(sheet):
        sheet.parent.create_sheet("Costs").append(["cap", 3])
        sheet.parent.create_sheet("Empty")

    path = saved(tmp_path / "t.xlsx", [["pen", 2]], add_sheets)
    assert read_table(path).notes == ("Only the sheet Sheet of t.xlsx was read. --sheet picks another: Costs.",)
    for sheet in ("costs", 2):
        assert Problem.from_record({"table": path}, sheet=sheet).table.rows == (("cap", "3"),)
    with pytest.raises(InputError, match="one of: Sheet, Costs, Empty"):
        read_table(path, FileOptions(sheet="Sales"))


def test_a_cover_sheet_is_passed_over(tmp_path):
    path = saved(tmp_path / "t.xlsx", [["Read me"]], lambda s: s.parent.create_sheet("Costs").append(["cap", 3]))
    assert read_table(path).rows == (("cap", "3"),)


def test_parquet_keeps_its_labels_and_drops_float32s_noise(tmp_path):
    frame = pd.DataFrame({"Item": ["pen", "cap"], "Price": [0.1, 2.7]}).astype({"Price": "float32"})
    frame.set_index("Item").to_parquet(tmp_path / "a.parquet")
    frame.set_axis([7, 3]).iloc[[0, 1, 0]].to_parquet(tmp_path / "b.parquet")
    assert flatten(read_table(tmp_path / "a.parquet")) == "Item | Price\npen | 0.1\ncap | 2.7"
    assert read_table(tmp_path / "b.parquet").header == ("Item", "Price")


def test_every_way_in_reads_a_file_once_until_it_changes(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Item,Price\npen,2")
    (tmp_path / "q.csv").write_text("question,table\nA?,t.csv\nB?,t.csv")
    problems = [*read_problems(tmp_path / "q.csv"), *(Problem.from_record({"table": t}) for t in (path, str(path)))]
    assert all(problem.table is read_table(path) for problem in problems)
    path.write_text("Item,Price\npen,25")
    assert read_table(path).body == (("pen", "25"),)


def test_a_strangers_record_opens_no_file(tmp_path):
    (tmp_path / "t.csv").write_text("Item,Price\npen,2")
    row = read_row(1, {"question": "Sum?", "table": str(tmp_path / "t.csv")}, None, FileOptions(), for_labels=False)
    assert "cannot be a file's name" in row.error


@pytest.mark.parametrize("names", [["A", "B", "C"], ["Option 1", "Option 2", "Option 3"]])
def test_problems_take_choices_from_columns_and_context_from_a_merged_cell(tmp_path, names):
    rows = [["context", "question", *names], ["Ann has 5.", "A?", 10, 20, 30], [None, "B?", "x", "y"]]
    problems = read_problems(saved(tmp_path / "q.xlsx", rows, merging("A2:A3")))
    assert [(p.context, p.choices) for p in problems] == [
        ("Ann has 5.", ("10", "20", "30")),
        ("Ann has 5.", ("x", "y")),
    ]


def test_tab_delimited_text_is_a_table_of_problems(tmp_path):
    (tmp_path / "q.txt").write_text("id\tquestion\tanswer\n7\tAdd 2, then 3.\t5")
    assert [(p.id, p.question, p.answer) for p in read_problems(tmp_path / "q.txt")] == [("7", "Add 2, then 3.", "5")]


def test_a_json_list_may_be_named_as_json_lines(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('[\n  {\n    "question": "What is 2 + 3?"\n  }\n]\n')
    assert [problem.question for problem in read_problems(path)] == ["What is 2 + 3?"]
