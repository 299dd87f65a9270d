import shutil

import pytest
from support.data_sets import NAMES, write_jsonl
from support.tiny import tiny_settings

from unimath.evaluation.report import format_summary
from unimath.evaluation.scoring import load_split, score_predictions
from unimath.evaluation.trained_rows import with_trained_rows_apart
from unimath.evaluation.voting import vote_reports
from unimath.tasks.own_data import OwnData
from unimath.training.recipe import load_recipe
from unimath.training.run import train

ROWS = [{"question": f"{name} adds 7 and 9?", "program": "7 + 9", "answer": 16} for name in NAMES]
NEW = [{"question": f"{name} adds 8 and 9?", "answer": 17} for name in NAMES[:5]]


@pytest.fixture(scope="module")
def folder(backbone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    settings = tiny_settings(backbone, validation_rows=0, training__max_steps=1, decoding__max_tokens=12)
    tasks = {str(write_jsonl(folder / "mine.jsonl", ROWS)): {}}
    train(load_recipe("svamp", settings | {"tasks": tasks}), folder / "run")
    later = {"tasks": {"generated": {"rows": 4}}, "start_from": str(folder / "run"), "decoding.max_tokens": 96}
    train(load_recipe("svamp", settings | later), folder / "later")
    shutil.copytree(folder / "run", folder / "without_logs", ignore=shutil.ignore_patterns("logs"))
    return folder


def report_on(file, model):
    task = OwnData(str(file))
    split = load_split(task, "test", None)
    predictions = {str(problem.id): {"output": "16"} for problem in split.problems}
    return with_trained_rows_apart(score_predictions(predictions, task, "test", split), model)


def sizes(folder):
    return [len(OwnData(str(folder / "mine.jsonl")).load(split).problems) for split in ("train", "validation")]


@pytest.mark.parametrize("model", ["run", "run/adapter", "later"])
def test_trained_rows_are_scored_apart_in_a_renamed_and_extended_file(model, folder, tmp_path):
    trained, held_out = sizes(folder)
    report = report_on(write_jsonl(tmp_path / "renamed.jsonl", NEW + ROWS[::-1]), folder / model)
    summary = report.summary()
    assert (summary["trained_on"]["count"], summary["count"], summary["correct"]) == (trained, held_out + 5, held_out)
    assert f"trained on {trained} rows, scored apart" in format_summary(summary)
    assert sum("trained_on" in row.to_record() for row in report.rows) == trained


def test_a_model_without_its_logs_knows_the_file_by_name(folder, tmp_path, caplog):
    assert report_on(folder / "mine.jsonl", folder / "without_logs").summary()["count"] == sizes(folder)[1]
    other = report_on(write_jsonl(tmp_path / "other.jsonl", NEW), folder / "without_logs").summary()
    assert (other["count"], "trained_on" in other) == (len(NEW), False)
    assert caplog.text.count("They may be among these") == 1


def test_evaluate_says_which_rows_it_scored_apart(cli, folder):
    done = cli("evaluate", "--task", folder / "mine.jsonl", "--model", folder / "run", "--beams", 1)
    assert f"trained on {sizes(folder)[0]} rows, scored apart" in done.out


def test_a_vote_sets_apart_what_any_member_was_trained_on(folder, untrained):
    members = [report_on(folder / "mine.jsonl", model) for model in (untrained, folder / "run")]
    assert members[0].summary()["count"] == len(ROWS)
    assert vote_reports(members).summary()["count"] == sizes(folder)[1]
