import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from accelerate.commands.config.config_args import load_config_from_file
from support.data_sets import NAMES, read_jsonl, write_jsonl
from support.servers import free_port
from support.tiny import as_flags, diagram, tiny_settings

from unimath.checkpoints.storage import load, read_run
from unimath.training.recipe import load_recipe
from unimath.training.run import train

CONFIGURATIONS = Path(__file__).parents[2] / "scripts" / "accelerate"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")


def settings_for(backbone, folder, batch_size):
    tasks = {str(folder / "rows.jsonl"): {}}
    changes = {
        "tasks": tasks,
        "lora": None,
        "validation_rows": 3,
        "training.batch_tokens": None,
        "training.hard_em_after": 0,
        "decoding.max_tokens": 30,
    }
    return tiny_settings(backbone, training__max_steps=6, training__batch_size=batch_size) | changes


@pytest.fixture(scope="module")
def launched(backbone, untrained, data_dir, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranks")
    (folder / "diagram.png").write_bytes(diagram())
    rows = [
        {"question": f"{name} adds 7 and {n}?", "program": f"7 + {n}", "answer": 7 + n} for n, name in enumerate(NAMES)
    ]
    extras = [{"image": "diagram.png"}, {"other_programs": ["7 * 1"]}, {}]
    write_jsonl(folder / "rows.jsonl", [row | extras[n % 3] for n, row in enumerate(rows)])

    def training(name, **changes):
        return ["train", "svamp", "--output-dir", folder / name, *as_flags(settings_for(backbone, folder, 1) | changes)]

    scoring = [
        "--task",
        "svamp",
        "--data-dir",
        data_dir,
        "--model",
        folder / "two",
        "--output",
        folder / "scored.jsonl",
    ]
    start = {"start_from": str(untrained), "validation_rows": 0}
    pause, bf16 = {"training.minutes": 1e-6}, {"training.precision": "bf16"}
    commands = {
        "two": training("two"),
        "evaluate": ["evaluate", *scoring],
        "refused": training("two"),
        "slow": training("slow"),
        "whole": training("whole", **start),
        "sharded-paused": training("sharded", **start, **pause),
        "sharded": training("sharded", **start),
        "sharded-bf16": training("sharded-bf16", **start, **bf16, **pause),
        "sharded-lora-paused": training("sharded-lora", **start, **bf16, **pause, lora={"rank": 2}),
        "sharded-lora": training("sharded-lora", **start, **bf16, lora={"rank": 2}),
    }
    launch = [
        "--multi_gpu",
        "--mixed_precision",
        "bf16",
        "--num_processes",
        "2",
        "--main_process_ip",
        "127.0.0.1",
        "--main_process_port",
        str(free_port()),
    ]
    script = [
        Path(__file__).with_name("two_ranks.py"),
        folder,
        untrained,
        folder / "diagram.png",
        json.dumps(commands, default=str),
    ]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    sharding = load_config_from_file(str(CONFIGURATIONS / "fsdp.yaml")).fsdp_config
    environment |= {name.upper(): str(value) for name, value in sharding.items()}
    environment["FSDP_TRANSFORMER_CLS_TO_WRAP"] = sharding["fsdp_transformer_layer_cls_to_wrap"]
    subprocess.run(
        [sys.executable, "-m", "accelerate.commands.launch", *launch, *script], env=environment, check=True, timeout=400
    )
    return folder, [json.loads((folder / f"rank-{rank}.json").read_text()) for rank in (0, 1)]


def ranks_differ(launched, run, part):
    first, second = (rank["steps"][run] for rank in launched[1])
    return any(a[part] != b[part] for a, b in zip(first, second, strict=True))


def test_a_rank_that_sees_only_text_does_not_hang_and_codebooks_stay_equal(launched):
    first, second = launched[1]
    assert first["world_size"] == 2
    assert ranks_differ(launched, "two", "images")
    assert first["codebook"] == second["codebook"]


def test_all_ranks_end_alike_though_one_refuses_or_works_alone_past_the_timeout(launched):
    for rank in launched[1]:
        assert {name: status for name, status in rank["statuses"].items() if status} == {"refused": 2}
    assert read_run(launched[0] / "slow")["steps"] == 6


def test_the_recipes_precision_overrides_the_launchers(launched):
    assert {step["precision"] for step in launched[1][0]["steps"]["two"]} == {"no"}


def test_fsdp_starts_from_a_checkpoint_and_resumes_when_only_one_rank_has_rivals(launched, untrained):
    folder, ranks = launched
    for run in ("sharded", "sharded-lora"):
        assert [step["sharded"] for step in ranks[0]["steps"][run]] == [True] * 5
        assert ranks_differ(launched, run, "rivals")
    whole, sharded, lora, start = (
        load(place)[0].state_dict()
        for place in (folder / "whole", folder / "sharded", folder / "sharded-lora", untrained)
    )
    torch.testing.assert_close(sharded, whole, atol=2e-4, rtol=0)
    name = "backbone.decoder.block.0.layer.0.SelfAttention.v.weight"
    assert not torch.equal(lora[name], start[name])


def test_the_update_equals_the_single_process_one(launched, backbone):
    folder = launched[0]
    train(load_recipe("svamp", settings_for(backbone, folder, 2)), folder / "one")
    torch.testing.assert_close(
        load(folder / "two")[0].state_dict(), load(folder / "one")[0].state_dict(), atol=2e-4, rtol=0
    )


def test_an_odd_count_scores_each_id_once(launched):
    assert [row["id"] for row in read_jsonl(launched[0] / "scored.jsonl")] == [f"chal-{n}" for n in range(1, 6)]


def test_sharded_gradients_equal_the_single_process_ones(launched, checkpoint):
    folder, ranks = launched
    model, processor = checkpoint
    model.train()(**processor(["Find 7."] * 2, [None, diagram()], text_target=["7 + 1"] * 2)).loss.backward()
    assert ranks[0]["is_sharded"]
    expected = {name: parameter.grad for name, parameter in model.named_parameters()}
    torch.testing.assert_close(torch.load(folder / "gradients-0.pt"), expected, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(("name", "kind"), [("one_gpu", "NO"), ("ddp", "MULTI_GPU"), ("fsdp", "FSDP")])
def test_accelerate_reads_our_configurations(name, kind):
    assert load_config_from_file(str(CONFIGURATIONS / f"{name}.yaml")).distributed_type == kind
