import json
import random

import pytest
from support.data_sets import read_jsonl, write_jsonl

from unimath import Problem, Solution
from unimath.evaluation.calibration import fit_calibration
from unimath.evaluation.report import Scored, wilson_interval
from unimath.evaluation.scoring import shuffle_images
from unimath.processing.solving_confidence import confidence, gather_evidence
from unimath.processing.solving_vote import Candidate


@pytest.fixture
def evaluate(cli, data_dir, tmp_path):
    def run(task, outputs, *flags):
        predictions = write_jsonl(
            tmp_path / "predictions.jsonl", [{"id": name, "output": output} for name, output in outputs.items()]
        )
        return json.loads(
            cli("evaluate", "--task", task, "--data-dir", data_dir, "--predictions", predictions, "--json", *flags).out
        )

    return run


@pytest.mark.parametrize(
    ("task", "name", "output", "correct"),
    [
        *(
            ("svamp", "chal-1", output, 1)
            for output in ("5", "8 - 3", "( 8.0 - 3.0 )", "- number0 number1", "N_0 - N_1", "So the answer is 5.")
        ),
        *(("svamp", "chal-1", output, 0) for output in ("-5", "3 - 8", "8 -", None)),
        ("tabmwp", 100, 'cell("cap") + cell("mug")', 1),
        ("tabmwp", 100, "3 + 2 = 5. The answer is $5.00.", 1),
        ("tabmwp", 101, "(B)", 1),
        ("tabmwp", 101, "1:00 P.M.", 0),
        ("tabmwp", 102, "5", 0),
        ("tabmwp", 102, "−5", 1),
        ("geoqa", 0, ["g_minus", "C_3", "N_0"], 1),
        ("geoqa", 0, "180 - 41", 1),
        ("geoqa", 0, "g_equal N_0", 0),
        ("mathqa", 0, "multiply(n0,n1)|", 1),
        ("mathqa", 0, "add(n0,n1)", 0),
        ("mathqa_original", 0, "20 * 3 - 5", 1),
        ("unigeo_proving", 0, ["R_1", "E_0", "+", "E_1"], 1),
        ("unigeo_proving", 0, "R_1 E_1 + E_0", 0),
        ("gsm8k", 0, "It is <<6*7=42>>42.\n#### 48", 1),
        ("numeval", 0, "Round(Paraphrase(12,400,K),0)", 1),
        ("numeval", 2, 12, 1),
    ],
)
def test_predictions_are_scored_in_either_notation(evaluate, task, name, output, correct):
    assert evaluate(task, {name: output})["correct"] == correct


def test_top10_takes_the_first_beam_that_matches_any_choice(evaluate):
    report = evaluate("geoqa", {0: ["7", "180 - 41"], 1: ["42", "180 - 42"]})
    assert (report["correct"], report["measures"]["top10"]["correct"], report["count"]) == (0, 1, 3)
    assert report["settings"]["missing"] == 1


def test_error_analysis_tells_strict_from_tolerant(evaluate, tmp_path):
    report = evaluate("numeval", {0: "12", 1: "4.5", 2: "13"}, "--errors", tmp_path / "errors")
    assert (report["correct"], report["measures"]["tolerant"]["correct"]) == (1, 2)
    rates = {
        row["operation"]: (row["strict_error_rate"], row["tolerant_error_rate"])
        for row in json.loads((tmp_path / "errors" / "error_rates.json").read_text())
    }
    assert rates == {"Copy": (1, 0), "Round": (0.5, 0.5), "Paraphrase": (0.5, 0.5)}
    assert len(read_jsonl(tmp_path / "errors" / "worst_cases.jsonl")) == 2
    assert (tmp_path / "errors" / "error_rates.png").read_bytes().startswith(b"\x89PNG")


def test_three_prediction_files_vote_by_value_and_a_tie_goes_to_the_first(cli, data_dir, tmp_path):
    members = [("7", "1", None), ("10 / 2", "2", None), ("$5.00", "3", "5")]
    files = [
        write_jsonl(tmp_path / f"{n}.jsonl", [{"id": f"chal-{row}", "output": o} for row, o in enumerate(m, 1)])
        for n, m in enumerate(members)
    ]
    cli("vote", *files, "--task", "svamp", "--data-dir", data_dir, "--output", tmp_path / "vote.jsonl")
    assert [row["value"] for row in read_jsonl(tmp_path / "vote.jsonl")] == [5, 1, 5, None, None]


def test_a_models_predictions_score_the_same_when_read_back_or_voted_on(cli, trained, tmp_path):
    task = ("--task", trained.parent / "learned.jsonl", "--json")
    cli("export", model := tmp_path / "exported", "--model", trained)  # It does not know which rows it was trained on.
    first = json.loads(cli("evaluate", *task, "--model", model, "--output", tmp_path / "p.jsonl").out)
    again = json.loads(cli("evaluate", *task, "--predictions", tmp_path / "p.jsonl").out)
    voted = json.loads(cli("vote", model, tmp_path / "p.jsonl", *task).out)
    assert first["correct"] == again["correct"] == voted["correct"] == first["count"] == 13


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_shuffling_gives_every_diagram_to_another_problem():
    images = [
        problem.image for problem in shuffle_images([Problem("?", image=image) for image in ("a", None, "b", "c")])
    ]
    assert images in (["b", None, "c", "a"], ["c", None, "a", "b"])


def test_calibration_corrects_an_overconfident_model():
    rng, sure = random.Random(0), gather_evidence(Problem("?"), Candidate("1", 0.99), 0.99, 0.99)
    rows = [Scored(Problem("?"), Solution(), [], {"accuracy": rng.random() < 0.6}, sure) for _ in range(600)]
    assert confidence(sure, None) == pytest.approx(0.99)
    assert confidence(sure, fit_calibration(rows)) == pytest.approx(0.6, abs=0.04)
    assert fit_calibration(rows[:5]) is None
