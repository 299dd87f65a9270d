import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import constants
from support.hub import Hub
from support.servers import serving

from unimath.app.space import write_space
from unimath.checkpoints.run_file import for_publishing, read_run_file
from unimath.checkpoints.storage import read_terms

TESTS = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def seen(trained, backbone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("uploads")
    with serving(Hub) as address:
        environment = os.environ | {
            "HF_ENDPOINT": address,
            "HF_HOME": str(folder),
            "HF_HUB_CACHE": str(folder / "hub"),
            "HF_TOKEN": "hf_test",
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_XET": "1",
            "PYTHONPATH": str(TESTS),
        }
        old = TESTS / "fixtures" / "ec74a07" / "checkpoint"
        command = [sys.executable, Path(__file__).with_name("uploads.py"), trained, old, backbone, folder]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    lines = done.stdout.splitlines()
    assert lines[0] == f"{address}/ada/first"
    return json.loads(lines[-1]) | {"messages": done.stderr, "adapter": folder / "run" / "adapter"}


def test_what_is_pushed_can_be_loaded(seen):
    assert (seen["twice"], seen["answers"]) == ([0, 2], ["53", "53"])
    assert "already holds a model" in seen["messages"]
    for name in ("ada/first", "ada/second"):
        assert "| own data 1 | 14 |" in Hub.repositories[name]["README.md"].decode()


def test_a_private_upload_never_reaches_a_public_repository(seen):
    assert seen["statuses"][:2] == [2, 2]
    assert all("ada/open is public" in refusal for refusal in seen["refusals"])
    assert Hub.repositories["ada/open"] == {}


def test_only_a_model_of_the_users_data_is_private_by_default(seen):
    expected = {"first": True, "second": True, "old": True, "chosen": False, "generated": False}
    assert {name: Hub.private[f"ada/{name}"] for name in expected} == expected
    assert all("model.safetensors" in Hub.repositories[f"ada/{name}"] for name in expected)


def test_an_old_card_that_names_the_users_file_is_not_uploaded(seen):
    assert [name for name, content in Hub.repositories["ada/old"].items() if b"marks.jsonl" in content] == []
    assert b"license: unknown" in Hub.repositories["ada/old"]["README.md"]


def test_image_codes_come_from_the_processors_revision(seen):
    then, pinned, latest = seen["codes"]
    assert then == pinned != latest


def test_an_adapter_records_its_backbones_commit(seen):
    assert json.loads((seen["adapter"] / "unimath_adapter.json").read_bytes())["base"]["revision"] == seen["backbone"]
    assert json.loads((seen["adapter"] / "run.json").read_bytes())["backbone_revision"] == seen["backbone"]


def test_a_space_carries_an_adapter_in_three_files(seen, tmp_path):
    (seen["adapter"] / "pupils.csv").touch()
    write_space(tmp_path, seen["adapter"])
    names = {file.name for file in (tmp_path / "model").iterdir()}
    assert names == {"run.json", "unimath_adapter.json", "unimath_adapter.safetensors"}
    assert read_terms(tmp_path / "model") == read_terms(seen["adapter"])


@pytest.mark.parametrize("way", ["model", "processor", "saved", "command"])
def test_no_upload_names_a_reasoner_on_this_computer(way, seen):
    files = Hub.repositories[f"ada/tuned-{way}"]
    assert json.loads(files["processor_config.json"]).get("reasoner") is None
    assert [name for name, content in files.items() if b"/home/ada" in content] == []
    assert "The reasoner is left out" in seen["messages"]


def test_a_reasoner_on_the_hub_is_uploaded_and_a_local_one_is_saved(seen):
    assert b"ada/llama" in Hub.repositories["ada/hub-reasoner"]["processor_config.json"]
    assert seen["kept"]["model"] == "/home/ada/pupils"


def test_a_space_names_no_reasoner_on_this_computer(monkeypatch, seen, tmp_path):
    adapter = shutil.copytree(seen["adapter"], tmp_path / "adapter")
    settings = json.loads((adapter / "unimath_adapter.json").read_bytes())
    settings["processor"]["reasoner"] = {"model": "ada/llama", "adapter": "/home/ada/pupils"}
    (adapter / "unimath_adapter.json").write_text(json.dumps(settings))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(seen["adapter"].parents[1] / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.warns(UserWarning, match="left out"):
        write_space(tmp_path / "space", adapter)
    assert [file for file in (tmp_path / "space" / "model").iterdir() if b"/home/ada" in file.read_bytes()] == []


@pytest.mark.parametrize(("revision", "published"), [(None, "unnamed"), ("31b70e2", "ada/llama")])
def test_a_published_run_names_no_path_of_its_reasoner(revision, published, trained):
    run = read_run_file(trained / "run.json")
    run["recipe"]["reasoner"] = {"model": "ada/llama", "revision": revision, "adapter": "/home/ada/adapter"}
    assert for_publishing(run)["recipe"]["reasoner"] == {"model": published, "revision": revision, "adapter": "unnamed"}
