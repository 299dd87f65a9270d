import csv
import json
import subprocess
import sys

import pandas as pd
import pytest
from openpyxl import load_workbook
from support.data_sets import read_jsonl, write_jsonl
from support.tiny import LEARNED, TABLE

from unimath import Solver

SUMS = [{"id": f"q{n}", "question": row["question"]} for n, row in enumerate(LEARNED[:8])]


@pytest.fixture
def solve(cli, trained):
    return lambda *arguments: cli("solve", *arguments, "--model", trained, "--precision", "fp32")


def test_the_terminal_shows_answer_steps_and_confidence(solve):
    lines = solve(LEARNED[8]["question"], "--explain").out.splitlines()
    assert lines[:5] == [
        "Answer: 5",
        "Steps:",
        "  1. 9 - 4 = 5",
        "Program: 9 - 4",
        "Explanation: Take 4 from 9. So the answer is 5.",
    ]
    assert lines[5].startswith("Confidence: ")
    assert "unsure" not in lines[5]
    assert "unsure" in solve(LEARNED[8]["question"], "--threshold", 1).out


def test_tables_diagrams_headlines_and_choices(solve, trained, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE.replace(" | ", ","))
    cases = {
        "$3": ("What do 2 pens cost?", "--table", tmp_path / "t.csv"),
        "110": ("Find the angle next to 70°.", "--image", trained.parent / "diagram.png"),
        "12": ("Town Plants ___K Trees", "--context", "It planted 12,000 trees."),
        "53 cm": ("What is ２１ plus\u00a032?", "--choices", "11 cm", "53 cm"),
        "53°": ("Bo has 21 and wins 32? (A) 11° (B) 53°",),
    }
    assert [json.loads(solve(*arguments, "--json").out)["answer"] for arguments in cases.values()] == list(cases)


@pytest.mark.parametrize("question", ["Who won in 1966?", "Hello there.", "Integrate x^2."])
def test_text_that_is_no_problem_gets_no_number(solve, question):
    done = solve(question, "--json")
    assert (done.status, json.loads(done.out)["answer"], json.loads(done.out)["confidence"]) == (1, None, 0)


def test_a_file_keeps_order_and_ids_and_a_bad_row_sets_the_exit_status(solve, tmp_path):
    done = solve("--input", write_jsonl(tmp_path / "in.jsonl", [*SUMS[::-1], {"id": 7, "question": " "}]), "--json")
    records = list(map(json.loads, done.out.splitlines()))
    assert [(r["id"], r["answer"]) for r in records] == [
        *((f"q{n}", LEARNED[n]["answer"]) for n in reversed(range(8))),
        (7, None),
    ]
    assert (done.status, records[-1]["error"]) == (1, "The question is empty. Type the question.")


def test_a_killed_file_resumes_without_solving_anything_twice(solve, tmp_path, monkeypatch):
    monkeypatch.setattr("unimath.files.batch_runs.WINDOW", 3)
    arguments, attempts, solved = (
        ("--input", write_jsonl(tmp_path / "in.jsonl", SUMS), "--output", tmp_path / "out.jsonl"),
        Solver.attempts,
        [],
    )

    def interrupted_once(self, problems, *rest):
        if len(solved) == 3 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            raise KeyboardInterrupt
        solved.extend(problem.id for problem in problems)
        return attempts(self, problems, *rest)

    monkeypatch.setattr(Solver, "attempts", interrupted_once)
    assert solve(*arguments).status == 130
    with (tmp_path / "out.jsonl.partial").open("a") as journal:
        journal.write('{"id": "q3", "answ')
    assert "other input or settings" in solve(*arguments, "--beams", 1).err
    assert solve(*arguments).status == 0
    assert solved == [record["id"] for record in read_jsonl(tmp_path / "out.jsonl")] == [row["id"] for row in SUMS]
    assert "already exists" in solve(*arguments).err


def test_users_text_stays_text_in_every_output(solve, tmp_path):
    source = write_jsonl(tmp_path / "in.jsonl", [{"id": "=1+1", "question": "=SUM(1,2)\x1b[2J"}, SUMS[0]])
    for suffix in ("csv", "xlsx", "parquet", "json"):
        solve("--input", source, "--output", tmp_path / f"out.{suffix}")
    first, second = csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig"))
    assert (first["id"], first["question"][:5], second["answer"]) == ("'=1+1", "'=SUM", "53")
    cell = load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert (
        pd.read_parquet(tmp_path / "out.parquet").value[1]
        == json.loads((tmp_path / "out.json").read_text())[1]["value"]
        == 53
    )
    assert "\x1b" not in solve("--input", source).out


def test_check_marks_each_answer(cli, trained, tmp_path):
    half = {"question": "Bo cuts 1 pie for 2?"}
    rows = [
        *(half | {"answer": answer} for answer in ("1/2", 0.5, "$0.50", "2")),
        half | {"choices": ["2", "0.5"], "answer": "B"},
        half,
        {"question": "Who won in 1966?", "answer": "4"},
    ]
    arguments = ("check", write_jsonl(tmp_path / "in.jsonl", rows), "--model", trained)
    verdicts = [json.loads(line)["verdict"] for line in cli(*arguments, "--json").out.splitlines()]
    assert verdicts == ["agrees", "agrees", "agrees", "disagrees", "agrees", None, "unsure"]
    assert cli(*arguments).out.endswith("7 problems: 4 agree, 1 disagree, 1 unchecked, 1 unsure, 1 with an error.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", ""], "question is empty"),
        (["solve", "1 " * 5000], "limit is 8,000"),
        (["solve", "Add 2.", "--table", "gone.csv"], "No such file"),
        (["solve", "Add 2.", "--image", "gone.png"], "no image at"),
        (["solve", "--input", "gone.csv"], "no file at"),
        (["solve", "Add 2.", "--model", "./gone"], "no model at"),
        (["solve", "Add 2.", "--model", "."], "not a UniMath checkpoint"),
        (["solve", "Add 2.", "--output", "out.doc"], "must end in"),
        (["evaluate", "--task", "gone"], "no task or file"),
        (["evaluate", "--task", "svamp", "--data-dir", "gone"], "no data folder"),
        (["train", "gone"], "no recipe"),
        (["init", ".."], "already exists"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(cli, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = cli(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_init_makes_a_checkpoint_and_a_corrupt_one_gets_one_line(cli, backbone, tmp_path):
    assert cli("init", tmp_path, "--backbone", backbone).status == 0
    (tmp_path / "model.safetensors").write_bytes(b"broken")
    done = cli("solve", "Add 2.", "--model", tmp_path)
    assert (done.status, done.err.count("\n")) == (2, 1)


def test_help_does_not_import_torch():
    program = "import sys, unimath_cli.main as m; m.build_parser().format_help(); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
