"""`check` and `solve` on worksheets and class sheets. Written maths needs no trained model."""

import json

from openpyxl import load_workbook
from support.documents import printed

from unimath import Problem
from unimath.marking import verdict


def test_a_worksheet_is_marked_against_a_key(cli, trained, tmp_path):
    (sheet := tmp_path / "a.md").write_text("# Quiz\n1. 45 + 38 = ___\n\f2. 6 × 7 = ___\n3.\n", encoding="utf-8")
    (key := tmp_path / "key.txt").write_text("1. 83\n2. 48")
    done = cli("check", sheet, "--key", key, "--json", "--model", trained)
    records = [(r["given"], r["verdict"], r["page"], bool(r["error"])) for r in map(json.loads, done.out.splitlines())]
    assert records == [("83", "agrees", 1, False), ("48", "disagrees", 2, False), (None, None, 2, True)]
    assert "2. 6 × 7 = ___ (page 2)" in cli("solve", "--input", sheet, "--model", trained).out


def test_each_name_gets_a_score_and_the_workbook_is_ready_to_hand_on(cli, trained, tmp_path):
    rows = "Student,question,answer\nAda,2 + 3 × 4,14\nBo,2 + 3 × 4,20\nada ,9 - 2,7\nBo,9 - 2,\n"
    (sheet := tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    done = cli("check", sheet, "--output", tmp_path / "out.xlsx", "--model", trained)
    assert done.out.endswith("Ada: 2 of 2\nBo: 0 of 2, 1 unchecked\n")
    solutions, summary = load_workbook(tmp_path / "out.xlsx").worksheets
    columns = {column[0].value: column[1:] for column in solutions.columns}
    assert [cell.fill.fgColor.rgb[2:] for cell in columns["verdict"]] == ["C6EFCE", "FFC7CE", "C6EFCE", "000000"]
    steps = columns["steps"][0]
    assert (steps.value.splitlines(), steps.alignment.wrap_text) == (["3 × 4 = 12", "2 + 12 = 14"], True)
    assert solutions.column_dimensions[steps.column_letter].width >= len("2 + 12 = 14")
    assert [row[:3] for row in summary.values][1:] == [("Ada", 1, 2), ("Bo", 0, 2), ("All", 0.5, 4)]


def test_an_image_alone_gives_the_question(cli, trained, tmp_path):
    printed("What is 17 + 25?").save(tmp_path / "q.png")
    record = json.loads(cli("solve", "--image", tmp_path / "q.png", "--json", "--model", trained).out)
    assert (record["question"], record["answer"]) == ("What is 17 + 25?", "42")


def test_doubtful_print_makes_a_result_unsure(solver):
    problem = Problem("2 + 3", answer="6", reading_doubt="The print is unclear.")
    (solution,) = solver.solve_all([problem])
    assert (solution.answer, solution.unsure, solution.notes) == ("5", True, ["The print is unclear."])
    assert verdict(problem, solution) == "unsure"
