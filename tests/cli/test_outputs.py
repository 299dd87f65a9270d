import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from safetensors.torch import load_file, save_file
from support.data_sets import read_jsonl, write_jsonl
from support.tiny import LEARNED, TABLE, diagram

from unimath import Solver
from unimath.files.journal import Journal

SUM = LEARNED[0]["question"]
READERS = {
    "jsonl": lambda path: pd.read_json(path, lines=True, dtype=False),
    "json": lambda path: pd.read_json(path, dtype=False),
    "csv": lambda path: pd.read_csv(path, dtype=str),
    "tsv": lambda path: pd.read_csv(path, sep="\t", dtype=str),
    "xlsx": lambda path: pd.read_excel(path, dtype=str),
    "parquet": pd.read_parquet,
}


@pytest.fixture
def solve(cli, trained, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(trained, "model")
    Path("t.csv").write_text(TABLE.replace(" | ", ","))
    Path("d.png").write_bytes(diagram())
    rows = [{"question": "What do 2 pens cost?", "table": "t.csv"}, {"question": "Find x in 70°.", "Image": "d.png"}]
    write_jsonl(tmp_path / "in.jsonl", rows)

    def run(*more, output="out.jsonl"):
        return cli("solve", "--input", "in.jsonl", "--output", output, "--model", "model", "--precision", "fp32", *more)

    return run


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.fixture
def journal(solve, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "finish", interrupt)
        assert solve().status == 130
    return Path("out.jsonl.partial")


def test_a_busy_output_is_refused_before_the_model_loads_and_a_kill_frees_it(solve):
    hold = "import filelock; lock = filelock.FileLock('.out.jsonl.lock'); lock.acquire(); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        done = solve("--model", "./absent")
        other.kill()
    assert (done.status, "Another run is writing" in done.err) == (2, True)
    solve()
    assert len(read_jsonl(Path("out.jsonl"))) == 2
    assert sorted(os.listdir()) == ["d.png", "in.jsonl", "model", "out.jsonl", "t.csv"]


def change_a_weight():
    weights = load_file("model/model.safetensors")
    save_file(weights | {"lm_head.weight": weights["lm_head.weight"] + 0.01}, "changed", {"format": "pt"})
    os.replace("changed", "model/model.safetensors")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda: Path("t.csv").write_text("Item,Price\npen,9"), "tables or images"),
        (lambda: Path("d.png").write_bytes(diagram(0.9)), "tables or images"),
        (lambda: Path("d.png").unlink(), "tables or images"),
        (change_a_weight, "model"),
    ],
)
def test_a_run_does_not_resume_after_a_change(solve, journal, change, named):
    before = journal.read_bytes()
    change()
    done = solve()
    assert (done.status, f"(changed: {named})" in done.err, journal.read_bytes()) == (2, True, before)
    assert "Starting again" in solve("--overwrite").err
    assert len(read_jsonl(Path("out.jsonl"))) == 2


def test_a_run_resumes_with_the_same_model_from_another_place(solve, journal, trained, monkeypatch):
    monkeypatch.setattr(Solver, "attempts", interrupt)
    assert "Resuming after 2 rows" in solve("--model", trained, "--batch-size", 1).err
    assert read_jsonl(Path("out.jsonl"))[0]["answer"] == "$3"


def test_an_earlier_versions_journal_is_never_lost(solve, tmp_path):
    old = [{"input_sha256": "0", "model": None}, {"id": 1, "answer": "old"}]
    write_jsonl(tmp_path / "out.jsonl.partial", old)
    assert "another version" in solve().err
    assert "kept in out.jsonl.partial.1" in solve("--overwrite").err
    assert read_jsonl(Path("out.jsonl.partial.1")) == old


def test_an_output_never_replaces_an_input(solve, cli):
    os.link("t.csv", "hard.csv")
    os.symlink("d.png", "soft.csv")
    runs = [solve("--overwrite", output=name) for name in ("in.jsonl", "t.csv", "hard.csv", "soft.csv")]
    runs += [
        cli("solve", "Add 2.", option, name, "--output", output, "--overwrite")
        for option, name, output in (("--table", "t.csv", "t.csv"), ("--image", "d.png", "soft.csv"))
    ]
    assert [(done.status, "would replace the input" in done.err) for done in runs] == [(2, True)] * 6


@pytest.mark.parametrize("suffix", READERS)
def test_results_keep_the_users_columns(solve, tmp_path, suffix):
    rows = [
        {"Pupil": "Ann", "question": SUM, "answer": "54", "notes": "late"},
        {"Pupil": "Bo", "question": "Sum?", "answer": "7", "table": "gone.csv", "class": "5b"},
    ]
    write_jsonl(tmp_path / "in.jsonl", rows)
    solve(output=f"out.{suffix}")
    names = ["Pupil", "question", "given", "answer", "given_notes", "table", "class"]
    assert READERS[suffix](f"out.{suffix}")[names].fillna("").to_numpy().tolist() == [
        ["Ann", SUM, "54", "53", "late", "", ""],
        ["Bo", "Sum?", "7", "", "", "gone.csv", "5b"],
    ]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_full_disk_gets_one_line_and_loses_nothing(solve, suffix, monkeypatch):
    open_path = Path.open

    def full(path, *rest, **options):
        return open_path(
            Path("/dev/full") if path.suffix == f".{suffix}" and path.name[0] == "." else path, *rest, **options
        )

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        done = solve(output=f"out.{suffix}")
    assert (done.status, done.err) == (
        2,
        "unimath: The disk is full. Free some space, and run the same command again.\n",
    )
    assert "Resuming after 2 rows" in solve(output=f"out.{suffix}").err


def test_a_console_that_lacks_a_symbol_still_gets_the_answer(cli, trained, tmp_path, monkeypatch):
    source = write_jsonl(tmp_path / "in.jsonl", [{"id": "∠×", "question": SUM}])
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert cli("solve", "--input", source, "--model", trained).status == 0
    assert console.buffer.getvalue().decode("cp1252").startswith(f"\\u2220×. {SUM}\n   Answer: 53")
