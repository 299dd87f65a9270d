"""Lessons, and the adapter that is tuned on them."""

import shutil

import pytest
import torch
from support.data_sets import write_jsonl

from unimath import Problem
from unimath.checkpoints.packing import write_packed
from unimath.data.gsm8k_workings import lines_of_rationale
from unimath.processing.errors import InputError, ProgramError
from unimath.reasoner.identity import ReasonerName
from unimath.reasoner.loading import Unavailable, load_reasoner
from unimath.reasoner.prompts import Brief, problem_text
from unimath.reasoner.replay import Turn, replay
from unimath.reasoner.writer import Reasoner
from unimath.tasks import get_task
from unimath.training.reasoner_lessons import TASKS, Lesson, key_of, lessons_of, stored_workings
from unimath.training.reasoner_tuning import Tuning, tune
from unimath.training.recipe import load_recipe

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))]
FIGS = Problem("Ada has 30 figs and eats 12. How many are left?")


def test_a_result_is_the_executors_whatever_the_working_says():
    turns, program = replay(FIGS, ["Left: 30 - 12 = 99", "Answer: 18"])
    assert (turns, program) == ([Turn("Left: 30 - 12 =", " 18\n"), Turn("Answer: 18\n", "")], "left = 30 - 12")


@pytest.mark.parametrize("lines", [["Left: 30 - 17 = 13", "Answer: 13"], ["Answer: 18"], ["Left: 30 - 12 = 18"]])
def test_a_working_that_the_reasoner_could_not_write_is_refused(lines):
    with pytest.raises(ProgramError):
        replay(FIGS, lines)


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("So the bus takes 3 trips x 14 = <<3*14=42>>42 people.", "The bus takes: 3 * 14 ="),
        ("Jo saves $30 * .25 = $<<30*.25=7.50>>7.50 each week.", "Jo saves each week: 30 * 0.25 ="),
        ("He lost 10 pegs because 1/3*30=<<1/3*30=10>>10", "He lost pegs: 1/3 * 30 ="),
    ],
)
def test_a_rationale_becomes_lines_that_do_not_give_their_result_away(sentence, line):
    assert lines_of_rationale(f"Think first.\n{sentence}\n#### 1,042", "1/3 of 30") == [line, "Answer: 1042"]


def test_no_lesson_is_from_non_commercial_data_or_a_validation_problem():
    assert not any(get_task(name).non_commercial for name in TASKS)
    held_out, trained = ({*map(key_of, get_task("written").load(split).problems)} for split in ("validation", "train"))
    assert stored_workings("written").keys() <= trained - held_out


def test_a_rationale_with_a_step_done_in_the_head_is_no_lesson(checkpoint, tmp_path):
    rationales = {"Ada": "Left: <<30-12=18>>18\n#### 18", "Bo": "He eats 17.\nLeft: <<30-17=13>>13\n#### 13"}
    rows = [{"question": FIGS.question.replace("Ada", name), "answer": text} for name, text in rationales.items()]
    write_jsonl(tmp_path / "gsm8k" / "train.jsonl", rows)
    assert len(get_task("gsm8k").load("train", tmp_path).problems) == 2
    assert [lesson.text for lesson in lessons_of("gsm8k", checkpoint[1], tmp_path)] == [problem_text(FIGS)]


@pytest.fixture(scope="module")
def adapter(llama, tmp_path_factory):
    lesson = Lesson("figs", problem_text(FIGS), replay(FIGS, ["Left: 30 - 12 =", "Answer: 18"])[0])
    file = tmp_path_factory.mktemp("adapter") / "adapter.safetensors"
    write_packed(tune(llama, [lesson], Tuning(epochs=150, learning_rate=3e-3)), file)
    return file


@pytest.mark.parametrize("device", DEVICES)
def test_a_tuned_reasoner_writes_what_it_was_taught(llama, adapter, device):
    reasoner = Reasoner(ReasonerName(str(llama), adapter=str(adapter)), device)
    ((_, (sample,)),) = reasoner.write([Brief(FIGS, "word")], lambda *_: 0)
    assert sample.text == "Left: 30 - 12 = 18\nAnswer: 18\n"


def test_each_adapter_has_a_conversion_of_its_own_wherever_it_lies(llama, adapter, tmp_path):
    files = None, str(adapter), shutil.copy(adapter, tmp_path)
    plain, tuned, copied = (load_reasoner(ReasonerName(str(llama), adapter=file), "cpu").folder for file in files)
    assert plain != tuned == copied


@pytest.mark.parametrize("name", ["model.layers.0.mlp.up_proj", "model.layers.9.mlp.up_proj"])
def test_an_adapter_for_another_model_is_named_as_the_cause(llama, name, tmp_path):
    write_packed({f"{name}.lora_A": torch.ones(1, 7), f"{name}.lora_B": torch.ones(7, 1)}, tmp_path / "other")
    with pytest.raises(Unavailable, match="for another model"):
        load_reasoner(ReasonerName(str(llama), adapter=str(tmp_path / "other")), "cpu")


def test_a_recipe_refuses_a_misspelt_setting_of_the_reasoner():
    with pytest.raises(InputError, match="adaptor"):
        load_recipe("release", {"reasoner.adaptor": "mine.safetensors"})
