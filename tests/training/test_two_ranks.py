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

from unimath.checkpoints.storage import load
from unimath.training.recipe import load_recipe
from unimath.training.run import train

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")


def settings_for(backbone, folder, batch_size):
    tasks = {str(folder / "rows.jsonl"): {}}
    changes = {
        "tasks": tasks,
        "lora": None,
        "validation_rows": 3,
        "training.batch_tokens": None,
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
    write_jsonl(
        folder / "rows.jsonl", [row | ({"image": "diagram.png"} if n % 2 else {}) for n, row in enumerate(rows)]
    )
    commands = [
        ["train", "svamp", "--output-dir", str(folder / "two"), *as_flags(settings_for(backbone, folder, 1))],
        [
            "evaluate",
            "--task",
            "svamp",
            "--data-dir",
            str(data_dir),
            "--model",
            str(folder / "two"),
            "--output",
            str(folder / "scored.jsonl"),
        ],
    ]
    launch = [
        "--multi_gpu",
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
        *map(json.dumps, commands),
    ]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    subprocess.run(
        [sys.executable, "-m", "accelerate.commands.launch", *launch, *script], env=environment, check=True, timeout=240
    )
    return folder, [json.loads((folder / f"rank-{rank}.json").read_text()) for rank in (0, 1)]


def test_a_rank_that_sees_only_text_does_not_hang_and_codebooks_stay_equal(launched):
    first, second = launched[1]
    assert (first["world_size"], first["statuses"], second["statuses"]) == (2, [0, 0], [0, 0])
    kinds_of_step = set(zip(first["batches_with_images"], second["batches_with_images"], strict=True))
    assert kinds_of_step & {(True, False), (False, True)}
    assert first["codebook"] == second["codebook"]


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
    assert (
        load_config_from_file(
            str(Path(__file__).parents[2] / "scripts" / "accelerate" / f"{name}.yaml")
        ).distributed_type
        == kind
    )
