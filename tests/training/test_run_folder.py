import json
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
import torch
from support.data_sets import NAMES, write_jsonl
from support.tiny import as_flags, diagram, tiny_settings

from unimath.checkpoints.storage import load, read_run, save
from unimath.places import exclusive, fingerprint, read_json
from unimath.training import run, trainer

PAUSE = ("--minutes", 1e-6)


class Killed(BaseException):
    pass


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "diagram.png").write_bytes(diagram())
    (tmp_path / "table.csv").write_text("Item,Count\npens,7\ncups,9\n")
    shared = {"program": "7 + 9", "answer": 16, "image": "diagram.png", "table": "table.csv"}
    return write_jsonl(tmp_path / "own.jsonl", [{"question": f"{name} adds 7 and 9?"} | shared for name in NAMES[:10]])


@pytest.fixture
def train(cli, rows, backbone, tmp_path):
    shutil.copytree(backbone, tmp_path / "backbone")
    changes = {"tasks": {str(rows): {}}, "validation_rows": 0, "training.max_steps": 3, "training.save_steps": 1}
    flags = as_flags(tiny_settings(tmp_path / "backbone") | changes)
    return lambda *more: cli("train", "svamp", "--output-dir", tmp_path / "run", *flags, *more)


def contents(folder):
    return {file.relative_to(folder): fingerprint(file) for file in folder.rglob("*") if file.is_file()}


def killed(train, monkeypatch, owner, name, call, *flags):
    original, calls = getattr(owner, name), []

    def dying(*arguments, **keywords):
        calls.append(1)
        if len(calls) == call:
            raise Killed
        return original(*arguments, **keywords)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(owner, name, dying)
        train(*flags)


@pytest.mark.parametrize(
    ("command", "taken"),
    [(("train", "generated"), ""), (("finetune", "a.csv"), ""), (("reproduce", "svamp"), "svamp/seed-0")],
)
def test_a_second_run_in_a_folder_is_refused_and_writes_nothing(cli, command, taken, tmp_path):
    with exclusive(tmp_path / "run" / taken):
        done = cli(*command, "--output-dir", tmp_path / "run", "--overwrite")
    assert (done.status, "Another run is writing" in done.err) == (2, True)
    assert not (tmp_path / "run" / taken).exists()


def test_a_run_resumes_only_on_the_same_data_and_backbone(train, rows, tmp_path):
    train(*PAUSE)
    paused = contents(tmp_path / "run")
    weights = (tmp_path / "backbone" / "model.safetensors").read_bytes()
    for name, content, cause in [
        (rows.name, rows.read_bytes().replace(b"7 + 9", b"9 * 7"), "training data"),
        ("table.csv", b"Item,Count\npens,9\ncups,7\n", "training data"),
        ("diagram.png", diagram(0.2), "training data"),
        ("backbone/model.safetensors", weights[:-4] + bytes(4), "starting model"),
    ]:
        original = (tmp_path / name).read_bytes()
        (tmp_path / name).write_bytes(content)
        done = train()
        assert (done.status, f"the {cause} changed" in done.err) == (2, True), name
        (tmp_path / name).write_bytes(original)
    assert contents(tmp_path / "run") == paused
    assert "Resuming" in train().err


def test_another_model_at_the_same_path_is_not_resumed_but_can_replace_the_run(train, checkpoint, tmp_path):
    start = ("--start-from", tmp_path / "start")
    save(checkpoint, tmp_path / "start")
    train(*start, *PAUSE)
    checkpoint[0].lm_head.weight.data *= 2
    save(checkpoint, tmp_path / "start")
    assert "the starting model changed" in train(*start).err
    assert "Resuming" not in train(*start, "--overwrite", *PAUSE).err
    assert len(list((tmp_path / "run").rglob("step-*"))) == 1
    assert "Resuming" in train(*start).err
    assert torch.equal(load(tmp_path / "run")[0].lm_head.weight, checkpoint[0].lm_head.weight)


@pytest.mark.parametrize("old", [(), PAUSE], ids=["finished", "unfinished"])
def test_overwrite_keeps_the_old_run_until_the_new_is_whole_and_resumes(train, old, monkeypatch, tmp_path):
    train(*old)
    before = contents(tmp_path / "run")
    assert train("--overwrite", "--set", f"backbone={tmp_path / 'absent'}").status == 2
    assert contents(tmp_path / "run") == before
    new = ("--overwrite", "--seed", 1, "--set", "lora=null")
    killed(train, monkeypatch, trainer.UniMathTrainer, "compute_loss", 2, *new)
    assert train("--seed", 2).status == 2
    killed(train, monkeypatch, run, "save", 1, *new)
    assert contents(tmp_path / "run").items() >= before.items()
    assert "step-3" in train(*new).err
    assert (read_run(tmp_path / "run")["recipe"]["seed"], read_run(tmp_path / "run")["steps"]) == (1, 3)
    assert [place.name for place in (tmp_path / "run").iterdir() if place.is_dir()] == ["logs"]


def test_reproduce_does_not_report_a_run_of_other_data(cli, backbone, rows, tmp_path):
    flags = as_flags(tiny_settings(backbone, tasks={str(rows): {}}, validation_rows=0, decoding__max_tokens=12))
    command = ("reproduce", "svamp", "--limit", 1, "--output-dir", tmp_path / "runs", *flags)
    assert cli(*command).status == 0
    (tmp_path / "diagram.png").write_bytes(diagram(0.2))
    assert "The training data changed" in cli(*command).err


@pytest.mark.parametrize("prompt_version", [1, 2])
def test_an_unfinished_finetune_of_an_earlier_release_resumes(cli, prompt_version, checkpoint, rows, tmp_path):
    checkpoint[1].prompt_version, checkpoint[1].explanations = prompt_version, "separate"
    save(checkpoint, tmp_path / "start")
    flags = as_flags({"training.max_steps": 2, "validation_rows": 0, "tasks.generated.weight": 0})
    command = ("finetune", write_jsonl(rows, [{"question": "Add 7 and 9.", "program": "7 + 9"}] * 2), *flags)
    command += ("--model", tmp_path / "start", "--output-dir", tmp_path / "run")
    assert cli(*command, *PAUSE).status == 0
    states = tmp_path / "run" / "checkpoints"
    stored = read_json(states / "recipe.json") | {"explanations": "separate"}
    del stored["inherited"]
    if prompt_version == 1:
        del stored["prompt_version"]
        for mix in stored["tasks"].values():
            del mix["image_share"], mix["rows_per_wording"]
        # The released model has moved on to other prompts since.
        checkpoint[1].prompt_version = 2
        save(checkpoint, tmp_path / "start")
    (states / "recipe.json").write_text(json.dumps(stored))
    (states / "inputs.json").unlink()
    assert cli(*command, "--set", "seed=1").status == 2
    assert "Resuming" in cli(*command).err
    processor = load(tmp_path / "run")[1]
    assert (processor.prompt_version, processor.explanations) == (prompt_version, "separate")


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's list of mapped files")
def test_no_file_is_in_use_when_the_temporary_folder_is_removed(train, monkeypatch):
    cleanup, mapped = tempfile.TemporaryDirectory.cleanup, []

    def watched(self):
        if any(Path(self.name).rglob("*.arrow")):
            mapped.append(self.name in Path("/proc/self/maps").read_text())
        cleanup(self)

    monkeypatch.setattr(tempfile.TemporaryDirectory, "cleanup", watched)
    assert (train().status, mapped) == (0, [False])
