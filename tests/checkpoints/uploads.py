"""Run by a test, in a process of its own since the Hub's client reads its endpoint on import."""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import HfApi
from support.tiny import diagram, tiny_settings
from transformers import AutoModel, AutoProcessor, pipeline

import unimath
from unimath.checkpoints.storage import load, save
from unimath.training.recipe import load_recipe
from unimath.training.run import train
from unimath_cli.main import main

own, old, backbone, run = sys.argv[1:]
api, question, seen = HfApi(), "Bo has 21 and wins 32?", {}


def push(name, *flags, model=own):
    return main(["push", name, "--model", model, *flags])


def refusal(upload):
    try:
        upload()
    except ValueError as error:
        return str(error)


seen["twice"] = [push("ada/first"), push("ada/first")]
AutoModel.from_pretrained("ada/first").push_to_hub("ada/second")
seen["answers"] = [
    unimath.solve(question, model="ada/first").answer,
    pipeline("math-reasoning", model="ada/second", trust_remote_code=True)(question)["answer"],
]

api.create_repo("ada/open")
model, processor = load(own)
seen["statuses"] = [push("ada/open", "--private"), push("ada/open"), push("ada/chosen", "--public")]
seen["refusals"] = [
    refusal(lambda: unimath.push_to_hub("ada/open", own, private=True)),
    refusal(lambda: model.push_to_hub("ada/open", private=True)),
    refusal(lambda: model.push_to_hub("ada/open")),
    refusal(lambda: model.save_pretrained(Path(run, "saved"), push_to_hub=True, repo_id="ada/open")),
]
AutoModel.from_pretrained(old).push_to_hub("ada/old")

before = model.push_to_hub("ada/moved").oid
seen["codes"] = [processor.tokenize_image(diagram(), model).tolist()]
with torch.no_grad():
    for vectors in (model.vision.codebook.weight, model.vision.codebook.shift):
        vectors.copy_(vectors.roll(1, 0))
model.push_to_hub("ada/moved")
for revision in (before, "main"):
    seen["codes"] += [AutoProcessor.from_pretrained("ada/moved", revision=revision).tokenize_image(diagram()).tolist()]

processor.reasoner = {"model": "ada/llama", "revision": None}
model.push_to_hub("ada/hub-reasoner")
processor.reasoner["adapter"] = "/home/ada/pupils"
model.push_to_hub("ada/tuned-model")
processor.push_to_hub("ada/tuned-processor")
processor.save_pretrained(Path(run, "pushed"), push_to_hub=True, repo_id="ada/tuned-saved")
processor.reasoner = {"model": "/home/ada/pupils", "revision": None}
save((model, processor), Path(run, "local"))
push("ada/tuned-command", model=f"{run}/local")
seen["kept"] = AutoProcessor.from_pretrained(Path(run, "local")).reasoner

api.create_repo("ada/t5")
seen["backbone"] = api.upload_folder(repo_id="ada/t5", folder_path=backbone).oid
settings = tiny_settings("ada/t5", tasks={"generated": {"rows": 8}}, validation_rows=0)
train(load_recipe("generated", settings), Path(run, "run"))
push("ada/generated", model=f"{run}/run")
print(json.dumps(seen))
