"""What earlier releases wrote still opens, and gives what it gave then."""

import json
from pathlib import Path

import pytest
import torch
from PIL import Image
from safetensors.torch import load_file

from unimath import Solver
from unimath.checkpoints.adapters import WEIGHTS_FILE, open_adapter, pack_adapter
from unimath.checkpoints.storage import load
from unimath.training.recipe import load_recipe

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=["ec74a07", "5a5e656"])
def release(request, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    return FIXTURES / request.param


def recorded(release, part):
    return json.loads((release / "recorded.json").read_bytes())[part]


def holds(now, then):
    """Settings may have been added since."""
    return all(holds(now[name], value) for name, value in then.items()) if isinstance(then, dict) else now == then


@pytest.mark.parametrize("kind", ["checkpoint", "adapter"])
def test_a_stored_model_computes_and_solves_as_it_did(release, kind):
    then, (model, processor) = recorded(release, kind), load(release / kind)
    assert holds(processor.to_dict(), then["settings"])
    inputs = processor(then["text"], Image.linear_gradient("L").convert("RGB"))
    assert inputs["input_ids"][0].tolist() == then["input_ids"]
    logits = model(**inputs, decoder_input_ids=torch.tensor([[0, 5]])).logits[0, -1, :8]
    assert logits.tolist() == pytest.approx(then["logits"], abs=1e-3)
    solver = Solver(release / kind, "fp32")
    for row in then["solutions"]:
        solution = solver.solve(row["question"])
        assert (solution.answer, solution.program) == (row["answer"], row["program"])


def test_a_stored_recipe_keeps_its_settings(release):
    assert holds(load_recipe(str(release / "recipe.yaml")).model_dump(mode="json"), recorded(release, "recipe"))


def test_an_adapter_that_is_packed_in_8_bits_gives_nearly_the_same_weights(release, tmp_path):
    pack_adapter(release / "adapter", tmp_path)
    (_, _, before), (_, _, after) = open_adapter(release / "adapter"), open_adapter(tmp_path)
    assert before.keys() == after.keys()
    for name, weight in before.items():
        assert (after[name] - weight).abs().max() <= (".lora_" in name) * weight.abs().max().float() / 250
    assert {
        tensor.dtype for name, tensor in load_file(tmp_path / WEIGHTS_FILE).items() if name.endswith("A.weight")
    } == {torch.int8}
