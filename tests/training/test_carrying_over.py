import json

import pytest
from support.data_sets import NAMES, write_jsonl
from support.tiny import as_flags

from unimath import Problem, Solution
from unimath.checkpoints.storage import load, save
from unimath.evaluation.calibration import fit_calibration
from unimath.evaluation.report import Scored
from unimath.processing.processing_unimath import processor_settings
from unimath.processing.solving_confidence import gather_evidence
from unimath.processing.solving_vote import Candidate
from unimath.training.recipe import load_recipe
from unimath.training.starting_point import starting_point

CALIBRATION = {"bias": -1.0, "probability": 0.7, "geometry": -1.1}


@pytest.fixture
def start(checkpoint, tmp_path):
    processor = checkpoint[1]
    processor.target, processor.explanations, processor.max_context_tokens = "answer", "joint", 77
    processor.decoding |= {"beams": 2, "max_tokens": 20, "unsure_below": 0.8}
    processor.calibration = CALIBRATION
    save(checkpoint, tmp_path / "start")
    return tmp_path / "start"


def test_start_from_keeps_the_settings_that_the_recipe_does_not_name(start):
    def settings(**changes):
        return processor_settings(starting_point(load_recipe("svamp", {"start_from": str(start)} | changes)).processor)

    earlier = processor_settings(load(start)[1])
    assert settings() == earlier
    changed = {"target": "program", "max_context_tokens": 512}
    assert settings(**changed, decoding={"beams": 3}) == earlier | changed | {
        "explanations": "none",
        "decoding": earlier["decoding"] | {"beams": 3},
    }


def test_finetune_on_few_rows_keeps_the_calibration_and_the_settings(cli, start, tmp_path):
    rows = write_jsonl(
        tmp_path / "own.jsonl", [{"question": f"{name} adds 7 and 9?", "answer": 16} for name in NAMES[:12]]
    )
    flags = as_flags({"training.max_steps": 1, "validation_rows": 4})
    done = cli("finetune", rows, "--model", start, "--output-dir", tmp_path / "run", "--json", *flags)
    assert json.loads(done.out)["calibration"] == "inherited"
    assert processor_settings(load(tmp_path / "run")[1]) == processor_settings(load(start)[1])


def test_recalibrating_on_one_kind_keeps_the_weights_of_the_others():
    evidence = gather_evidence(Problem("?"), Candidate("1", 0.6), 0.6, 0.6)
    rows = [Scored(Problem("?"), Solution(), [], {"accuracy": True}, evidence)] * 30
    fitted = fit_calibration(rows, CALIBRATION)
    assert fitted["geometry"] == CALIBRATION["geometry"]
    assert fitted["bias"] > CALIBRATION["bias"]
