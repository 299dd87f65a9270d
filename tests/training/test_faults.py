import signal
import subprocess
import sys

import pytest
import torch
from support.tiny import as_flags, tiny_settings
from torch.nn.utils import parameters_to_vector

from unimath import InputError
from unimath.checkpoints.adapters import add_lora
from unimath.checkpoints.storage import load, save
from unimath.engines.hardware import fuse_activations
from unimath.training.fast_lora import use_fast_lora
from unimath.training.recipe import load_recipe
from unimath.training.run import train
from unimath.training.run_identity import as_started, identity
from unimath.training.trainer import NonFiniteLoss

# Dies without warning on the third call of the named function, which is in step 3 or in the third save.
KILLED = """
import os, signal, sys
from unimath.training import trainer
from unimath_cli.main import main

moments = {"step": (trainer.UniMathTrainer, "compute_loss"), "save": (trainer.AtomicCheckpoints, "on_save")}
owner, name = moments[sys.argv[1]]
original, calls = getattr(owner, name), []

def dying(*arguments, **keywords):
    calls.append(1)
    if len(calls) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments, **keywords)

setattr(owner, name, dying)
main(sys.argv[2:])
"""


def settings_for(backbone, **changes):
    return tiny_settings(
        backbone, validation_rows=0, training__max_steps=7, training__save_steps=2, training__dropout=0.1, **changes
    )


def assert_same_weights(a, b):
    torch.testing.assert_close(load(a)[0].state_dict(), load(b)[0].state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize(("moment", "lora", "resumed"), [("step", None, "step-2"), ("save", {"rank": 2}, "step-4")])
def test_a_killed_run_resumes_to_the_weights_of_an_unbroken_one(
    cli, moment, lora, resumed, backbone, data_dir, tmp_path, monkeypatch
):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    command = ["train", "paper", "--data-dir", data_dir, *as_flags(settings_for(backbone, lora=lora)), "--output-dir"]
    cli(*command, tmp_path / "unbroken")
    assert (
        subprocess.run([sys.executable, "-c", KILLED, moment, *command, tmp_path / "killed"]).returncode
        == -signal.SIGKILL
    )
    assert f"Resuming from {tmp_path / 'killed' / 'checkpoints' / resumed}" in cli(*command, tmp_path / "killed").err
    assert_same_weights(tmp_path / "killed", tmp_path / "unbroken")


def test_a_time_budget_stops_saves_and_can_be_trained_on(backbone, data_dir, tmp_path):
    whole, brief = (load_recipe("svamp", settings_for(backbone, training__minutes=minutes)) for minutes in (None, 1e-6))
    assert train(brief, tmp_path / "run", data_dir)["steps"] == 1
    paused = parameters_to_vector(load(tmp_path / "run")[0].parameters())
    with pytest.raises(InputError, match="another recipe"):
        train(load_recipe("tabmwp", settings_for(backbone)), tmp_path / "run", data_dir)
    assert (
        train(whole, tmp_path / "run", data_dir)["steps"] == train(whole, tmp_path / "unbroken", data_dir)["steps"] == 7
    )
    assert_same_weights(tmp_path / "run", tmp_path / "unbroken")
    assert not paused.equal(parameters_to_vector(load(tmp_path / "run")[0].parameters()))
    with pytest.raises(InputError, match="already exists"):
        train(whole, tmp_path / "run", data_dir)


def test_a_non_finite_loss_stops_with_its_cause(checkpoint, backbone, data_dir, tmp_path):
    checkpoint[0].lm_head.weight.data[5] = torch.nan
    save(checkpoint, tmp_path / "broken")
    with pytest.raises(NonFiniteLoss, match=r"step 1.*lm_head\.weight"):
        train(
            load_recipe("svamp", settings_for(backbone, start_from=str(tmp_path / "broken"))),
            tmp_path / "run",
            data_dir,
        )
    assert not (tmp_path / "run" / "model.safetensors").exists()


def loss_and_gradients(checkpoint, fast):
    model, processor = load(checkpoint)
    torch.manual_seed(0)
    wrapped = add_lora(model, 2, 4)
    for name, parameter in wrapped.named_parameters():
        if "lora_B" in name:
            parameter.data.normal_(std=0.05)
    if fast:
        fuse_activations(wrapped)
        use_fast_lora(wrapped)
    batch = processor(["Is 2 < 3?", "Add 41 and 5."], text_target=["2 < 3", "41 + 5 + 0"])
    loss = wrapped(**batch, loss_only=fast).loss
    loss.backward()
    return loss, {name: p.grad for name, p in wrapped.named_parameters() if p.grad is not None}


def test_the_fast_paths_leave_loss_and_gradients_as_they_were(untrained):
    results = (loss_and_gradients(untrained, fast) for fast in (False, True))
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(
    "changes",
    [
        {"training.precision": "bf16"},
        {"training.gradient_checkpointing": True},
        {"training.gradient_accumulation": 2},
    ],
)
def test_training_options_lower_the_loss(changes, backbone, data_dir, tmp_path):
    train(load_recipe("svamp", settings_for(backbone, training__learning_rate=1e-2) | changes), tmp_path, data_dir)
    header, *rows = (line.split(",") for line in (tmp_path / "logs" / "curves.csv").read_text().splitlines())
    losses = [float(row[header.index("loss")]) for row in rows]
    assert losses[-1] < losses[0] - 0.2
    assert "step" in header
    assert "epoch" not in header


def test_a_run_begun_with_the_earlier_default_batches_resumes_with_them():
    begun = identity(load_recipe("generated", {"training.batch_size": 32, "training.batch_tokens": 1536}))
    resumed = as_started(load_recipe("generated"), begun)
    assert (resumed.training.batch_size, resumed.training.batch_tokens) == (32, 1536)
    assert as_started(load_recipe("generated", {"training.batch_size": 16}), begun) is None
