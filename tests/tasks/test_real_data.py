import hashlib
import json
import unicodedata

import pytest
from support.data_sets import read_jsonl

from unimath.checkpoints.building import build
from unimath.evaluation.scoring import score_predictions
from unimath.files.json_lines import read_predictions
from unimath.places import read_json
from unimath.tasks import get_task
from unimath.tasks.geoqa import WRITTEN_PROGRAMS
from unimath.tasks.numeval_explanations import explain

pytestmark = pytest.mark.real

# The official code guesses at random on these.
GUESSED = {"1529", "5182", "10146", "25695", "28300", "34630"}


def scored(name, predictions, real_data):
    task = get_task(name)
    return score_predictions(predictions, task, "test", task.load("test", real_data))


def test_every_geoqa_gold_program_gives_the_labelled_choice(real_data):
    gold = {str(row["id"]): {"output": row["manual_program"]} for row in read_jsonl(real_data / "geoqa" / "test.jsonl")}
    summary = scored("geoqa", gold, real_data).summary()
    assert summary["correct"] == summary["count"] == 754


def test_the_mathqa_subsets_gold_formulas_give_their_answers(real_data):
    rows = json.loads((real_data / "mathqa" / "mathqa_test_nodup_our_filtered.json").read_text())
    summary = scored("mathqa", {str(row["id"]): {"output": row["linear_formula"]} for row in rows}, real_data).summary()
    assert summary["count"] == 1605
    assert summary["accuracy"] >= 0.99
    assert summary["by_type"]["without a twin in train"]["count"] == 383


@pytest.mark.parametrize("system", ["gpt3_zero_shot", "gpt3_two_shot_cot", "unifiedqa_base"])
def test_tabmwp_verdicts_are_the_official_ones(real_data, system):
    published = read_predictions(real_data / "tabmwp" / "published_predictions" / f"{system}.jsonl")
    rows = scored("tabmwp", published, real_data).rows
    assert len(rows) == 1000
    assert {row.problem.id for row in rows if row.correct != published[row.problem.id]["correct"]} <= (
        GUESSED if system == "gpt3_two_shot_cot" else set()
    )


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("svamp", "SVAMP.json"),
        ("gsm8k", "train.jsonl"),
        ("gsm8k", "test.jsonl"),
        ("mathqa", "mathqa_test_nodup_our_filtered.json"),
    ],
)
def test_official_files_have_their_pinned_checksums(real_data, task, name):
    assert hashlib.sha256((real_data / task / name).read_bytes()).hexdigest() == get_task(task).downloads[name].sha256


def test_numhg_calculations_convert_and_the_recipes_explain_them(real_data):
    rows = [
        problem for split in ("train", "validation") for problem in get_task("numeval").load(split, real_data).problems
    ]
    assert sum(problem.program is not None for problem in rows) >= 0.95 * 11239
    assert sum(explain(problem, problem.calculation) is not None for problem in rows) >= 0.85 * 11239


@pytest.mark.parametrize("name", ["svamp", "tabmwp", "geoqa", "mathqa", "unigeo_proving", "gsm8k", "numeval", "drop"])
def test_no_character_of_a_task_that_is_not_a_letter_becomes_unknown(real_data, cached_model, name):
    tokenizer = build(cached_model("google/flan-t5-small"), symbol_names="none")[1].tokenizer
    problems = [row for split in ("train", "validation") for row in get_task(name).load(split, real_data).problems]
    characters = set().union(*(json.dumps(problem.to_record(), ensure_ascii=False) for problem in problems))
    lost = {c for c in characters if tokenizer.unk_token_id in tokenizer.encode_as_text(f"1{c}2")}
    assert {c for c in lost if c.isprintable() and not unicodedata.category(c).startswith(("L", "M"))} == set()


def test_every_written_geoqa_program_belongs_to_a_training_row(real_data):
    rows = get_task("geoqa").training_rows(real_data, None, 0).problems
    assert {str(row.id) for row in rows if row.program} == set(read_json(WRITTEN_PROGRAMS))
