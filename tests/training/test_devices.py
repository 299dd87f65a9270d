import subprocess
import sys
from pathlib import Path

import pytest
import torch
from support.data_sets import NAMES, write_jsonl
from support.servers import free_port
from support.tiny import diagram, tiny_settings

from unimath import Solver
from unimath.checkpoints.storage import load, read_run
from unimath.engines.hardware import has_fast_bf16
from unimath.training import trainer
from unimath.training.recipe import load_recipe
from unimath.training.run import train
from unimath.training.starting_point import prepare_for_training, starting_point

SCRIPTS = Path(__file__).parents[2] / "scripts"

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


def attention_of(model):
    return {module.config._attn_implementation for module in model.modules() if type(module).__name__ == "T5Attention"}


@pytest.fixture
def recipe(untrained, backbone, tmp_path):
    (tmp_path / "diagram.png").write_bytes(diagram())
    extras = [{"image": "diagram.png"}, {"other_programs": ["9 * 7"]}, {}]
    shared = {"program": "7 + 9", "answer": 16}
    rows = [{"question": f"{name} adds 7 and 9?"} | shared | extras[n % 3] for n, name in enumerate(NAMES)]
    tasks = {str(write_jsonl(tmp_path / "rows.jsonl", rows)): {}}
    settings = tiny_settings(backbone, start_from=str(untrained), tasks=tasks, training__hard_em_after=0)
    return lambda **changes: load_recipe("svamp", settings | {k.replace("__", "."): v for k, v in changes.items()})


@pytest.fixture
def steps(monkeypatch):
    """How each training step ran."""
    seen, compute_loss = [], trainer.UniMathTrainer.compute_loss

    def watched(self, model, inputs, *arguments, **keywords):
        (attention,) = attention_of(model)
        parallel = isinstance(model, torch.nn.DataParallel)
        seen.append((inputs["input_ids"].device.type, self.accelerator.mixed_precision, attention, parallel))
        return compute_loss(self, model, inputs, *arguments, **keywords)

    monkeypatch.setattr(trainer.UniMathTrainer, "compute_loss", watched)
    return seen


@pytest.mark.parametrize(
    ("capability", "with_acl", "fast"),
    [("bf16", False, False), ("bf16", True, True), ("amx_bf16", False, True), ("avx2", False, False)],
)
def test_bf16_is_chosen_only_where_torch_has_kernels_for_it(capability, with_acl, fast, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {capability: True})
    monkeypatch.setattr(torch._C, "_has_mkldnn", True)
    monkeypatch.setattr(torch._C, "_has_mkldnn_acl", with_acl)
    assert has_fast_bf16(torch.device("cpu")) == fast


@pytest.mark.parametrize(("device", "attention"), [("cpu", "eager"), ("cuda", "sdpa")], ids=["cpu", "gpu"])
def test_attention_follows_the_device_that_will_train(device, attention, recipe, monkeypatch):
    monkeypatch.setattr("unimath.training.starting_point.best_device", lambda: torch.device(device))
    assert attention_of(prepare_for_training(starting_point(recipe()), recipe().training)) == {attention}


def test_two_visible_gpus_do_not_bring_data_parallel(recipe, steps, monkeypatch, tmp_path):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    train(recipe(validation_rows=0), tmp_path / "run")
    assert [parallel for *_, parallel in steps] == [False, False]


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_cuda)])
def test_hard_em_under_autocast_leaves_the_decoder_its_gradients(device, checkpoint):
    model, processor = checkpoint
    batch = processor(["Add 7 and 9."], text_target=["7 + 9"]).to(device)
    with torch.autocast(device, torch.bfloat16):
        loss = model.to(device).train()(**batch, rival_labels=batch["labels"][:, None], loss_only=True).loss
    loss.backward()
    assert all(p.grad is not None for p in (*model.backbone.decoder.parameters(), model.lm_head.weight))


@needs_cuda
@pytest.mark.parametrize("lora", [None, {"rank": 8}], ids=["whole", "lora"])
@pytest.mark.parametrize(("precision", "mixed"), [("fp32", "no"), ("bf16", "bf16")])
def test_cuda_learns_in_the_recipes_precision_with_fused_attention(
    lora, precision, mixed, recipe, steps, monkeypatch, tmp_path
):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "bf16")
    changes = {"training__precision": precision, "training__max_steps": 120, "training__learning_rate": 1e-2}
    train(recipe(lora=lora, **changes), tmp_path / "run")
    assert set(steps) == {("cuda", mixed, "sdpa", False)}
    assert Solver(tmp_path / "run", precision).solve("Bo adds 7 and 9?").answer == "16"


@needs_cuda
def test_cuda_resumes_to_the_weights_of_an_unbroken_run(recipe, tmp_path):
    train(recipe(training__max_steps=4, training__minutes=1e-6), tmp_path / "resumed")
    for name in ("resumed", "unbroken"):
        assert train(recipe(training__max_steps=4), tmp_path / name)["steps"] == 4
    resumed, unbroken = (load(tmp_path / name)[0].backbone.state_dict() for name in ("resumed", "unbroken"))
    torch.testing.assert_close(resumed, unbroken, atol=2e-4, rtol=0)


@needs_cuda
@pytest.mark.parametrize(("name", "lora"), [("ddp", {"rank": 8}), ("fsdp", None), ("fsdp", {"rank": 8})])
def test_cuda_learns_under_our_launch_configurations(name, lora, recipe, tmp_path):
    settings = recipe(lora=lora, training__precision="auto", training__max_steps=120, training__learning_rate=1e-2)
    (tmp_path / "recipe.yaml").write_text(settings.model_dump_json())
    processes = min(2, torch.cuda.device_count())
    launch = ["--config_file", SCRIPTS / "accelerate" / f"{name}.yaml", "--num_processes", processes]
    launch += ["--main_process_ip", "127.0.0.1", "--main_process_port", free_port()]
    script = [SCRIPTS / "train.py", tmp_path / "recipe.yaml", "--output-dir", tmp_path / "run"]
    command = [sys.executable, "-m", "accelerate.commands.launch", *launch, *script]
    subprocess.run(list(map(str, command)), check=True, timeout=300)
    assert read_run(tmp_path / "run")["processes"] == processes
    assert Solver(tmp_path / "run").solve("Bo adds 7 and 9?").answer == "16"


@needs_cuda
def test_cuda_trains_the_vqvae(backbone, data_dir, tmp_path):
    settings = tiny_settings(backbone, training__max_steps=30, images=str(data_dir / "geoqa" / "images"))
    run = train(load_recipe("vqvae", settings), tmp_path / "run")
    assert run["hardware"] == torch.cuda.get_device_name()
    assert run["reconstruction"]["codes_used"] > 1
