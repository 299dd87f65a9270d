import os
import subprocess
import sys

from huggingface_hub import ModelCard
from support.hub import Hub
from support.servers import serving
from support.tiny import tiny_settings

from unimath.training.recipe import load_recipe
from unimath.training.run import train

# The client reads its endpoint on import, so this runs in a process of its own.
ROUND_TRIP = """
import sys
from transformers import AutoModel, pipeline
import unimath
from unimath_cli.main import main

print(main(["push", "ada/first", "--model", sys.argv[1]]), main(["push", "ada/first", "--model", sys.argv[1]]))
AutoModel.from_pretrained(sys.argv[1]).push_to_hub("ada/second")
question = "What is 21 plus 32?"
print(unimath.solve(question, model="ada/first").answer)
print(pipeline("math-reasoning", model="ada/second", trust_remote_code=True)(question)["answer"])
"""


def test_what_is_pushed_can_be_loaded(trained, tmp_path):
    with serving(Hub) as address:
        environment = os.environ | {
            "HF_ENDPOINT": address,
            "HF_HOME": str(tmp_path),
            "HF_TOKEN": "hf_test",
            "HF_HUB_DISABLE_XET": "1",
        }
        done = subprocess.run(
            [sys.executable, "-c", ROUND_TRIP, trained], env=environment, capture_output=True, text=True
        )
    assert done.stdout.splitlines() == [f"{address}/ada/first", "0 2", "53", "53"], done.stderr
    assert "already holds a model" in done.stderr
    for files in (Hub.repositories["ada/first"], Hub.repositories["ada/second"]):
        assert {
            "model.safetensors",
            "modeling_unimath.py",
            "processor_config.json",
            "pipeline_unimath.py",
        } <= files.keys()
        assert "learned.jsonl" in files["README.md"].decode()


def test_the_model_card_comes_from_the_run(backbone, data_dir, tmp_path):
    run = train(load_recipe("tabmwp", tiny_settings(backbone)), tmp_path, data_dir)
    card = ModelCard.load(tmp_path / "README.md")
    assert card.data.license == "cc-by-nc-sa-4.0"
    assert [(r.dataset_name, r.dataset_split, r.metric_value) for r in card.data.eval_results] == [
        ("tabmwp", "validation", 100 * run["scores"][0]["accuracy"])
    ]
    assert all(text in card.text for text in ("problems_train.json", "partial copy", "model-labelled", "learning_rate"))
