import csv
import os
import stat

import pandas as pd
import pytest
from openpyxl import load_workbook

from unimath import InputError
from unimath.files.columns import kept_columns
from unimath.files.problem_files import read_problems, read_rows
from unimath.files.result_files import write_results
from unimath.places import exclusive, refuse_to_replace_inputs, write_json


def test_a_replaced_file_keeps_its_link_and_its_mode(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.write_text("1")
    real.chmod(0o640)
    link.symlink_to(real)
    write_json(link, 2)
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "2\n", 0o640)


def test_an_output_is_no_input_under_any_name(tmp_path):
    source, soft, hard, other = (tmp_path / name for name in ("source", "soft", "hard", "other"))
    source.touch()
    other.touch()
    soft.symlink_to(source)
    os.link(source, hard)
    refuse_to_replace_inputs(other, [source, tmp_path / "absent"])
    for output in (source, soft, hard, tmp_path):
        with pytest.raises(InputError, match="would replace the input"):
            refuse_to_replace_inputs(output, [source])


def test_a_lock_keeps_others_out_and_leaves_nothing(tmp_path):
    with exclusive(tmp_path / "out"):
        for _ in range(2):
            with pytest.raises(InputError, match="Another run"), exclusive(tmp_path / "out"):
                pass
    assert not list(tmp_path.iterdir())


def test_a_negative_amount_is_no_formula(tmp_path):
    amounts, formulas = ["-$4.50", "-3/4", "-1,200.5", "-5%", "-5 °C"], ["-2+A1", "-$A$1", "-3 + 5", "=1", "@a"]
    write_results(tmp_path / "out.csv", [{"answer": text, "=heading": 1} for text in amounts + formulas])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert header == ["answer", "'=heading"]
    assert [row[0] for row in rows] == amounts + [f"'{text}" for text in formulas]


def test_any_text_leaves_a_workbook_readable(tmp_path):
    write_results(tmp_path / "out.xlsx", [{"question": "a\ufffe\uffff\ud800\x00b _x000D_", "serial": 10**20 + 1}])
    assert next(read_problems(tmp_path / "out.xlsx")).question == "a    b _x000D_"
    assert load_workbook(tmp_path / "out.xlsx").active["B2"].value == str(10**20 + 1)


def test_parquet_keeps_the_type_of_a_users_column(tmp_path):
    write_results(tmp_path / "out.parquet", [{"n": 1, "x": 1, "mixed": 1}, {"n": 2, "x": 0.5, "mixed": ["a"]}])
    assert pd.read_parquet(tmp_path / "out.parquet").to_dict("list") == {
        "n": [1, 2],
        "x": [1, 0.5],
        "mixed": ["1", '["a"]'],
    }


def test_no_column_hides_another(tmp_path):
    cells = {"Problem": "A?", "Answer": 1, "given": 2, "Notes": 3, "given_Notes": 4, "score": float("nan")}
    assert kept_columns(cells) == {
        "question": "A?",
        "given": 1,
        "given_given": 2,
        "given_given_Notes": 3,
        "given_Notes": 4,
        "score": None,
    }
    (tmp_path / "a.csv").write_text("question,Mark,Mark,,Late\nA?,1,2,3\nB?,1,2,,,4")
    assert [row.columns for row in read_rows(tmp_path / "a.csv")] == [
        {"question": "A?", "Mark": "1", "Mark_3": "2", "column_4": "3", "Late": ""},
        {"question": "B?", "Mark": "1", "Mark_3": "2", "Late": "", "column_6": "4"},
    ]
