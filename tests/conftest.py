import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
import torch
from huggingface_hub import try_to_load_from_cache
from hypothesis import settings
from support import tiny
from support.data_sets import write_data_sets, write_jsonl

from unimath import Solver
from unimath.checkpoints.building import build
from unimath.checkpoints.identity import SETTINGS_FILE
from unimath.checkpoints.storage import load, save
from unimath.places import RELEASED_WEIGHTS, read_json
from unimath.tasks import register_task
from unimath.tasks.own_data import OwnData
from unimath.training.recipe import load_recipe
from unimath.training.run import train
from unimath_cli.main import main

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")

THREADS = torch.get_num_threads()


@pytest.fixture(scope="session", autouse=True)
def _own_caches(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNIMATH_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("HF_MODULES_CACHE", str(tmp_path_factory.mktemp("modules")))
        patch.setenv("UNIMATH_QUICK", "1")  # The released model's reasoner is 3.4 GB.
        yield


@pytest.fixture(autouse=True)
def _one_thread_for_tiny_models(request):
    torch.set_num_threads(THREADS if request.node.get_closest_marker("real") else 1)


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return tiny.save_backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def untrained(backbone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("untrained")
    torch.manual_seed(0)
    model, processor = build(str(backbone), dropout_rate=0.0, **tiny.IMAGE_SETTINGS)
    # One pass in training mode seeds the codebook from real features.
    model.train()(**processor(["1"] * 16, [tiny.diagram(n / 16) for n in range(16)], text_target=["1"] * 16))
    save((model, processor), folder)
    return folder


@pytest.fixture
def checkpoint(untrained):
    return load(untrained)


@pytest.fixture(scope="session")
def data_dir(tmp_path_factory):
    return write_data_sets(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def trained(backbone, tmp_path_factory):
    """A checkpoint that has learned `tiny.LEARNED` by heart, through the product's own training."""
    folder = tmp_path_factory.mktemp("trained")
    (folder / "diagram.png").write_bytes(tiny.diagram())
    task = OwnData(str(write_jsonl(folder / "learned.jsonl", tiny.LEARNED)))
    task.validation_share = 0
    register_task(task)
    changes = {"tasks": {task.name: {}}, "lora": None, "explanations": "separate", "validation_rows": 0}
    changes |= {
        "training.max_steps": 350,
        "training.batch_size": 16,
        "training.batch_tokens": None,
        "training.learning_rate": 6e-3,
    }
    torch.set_num_threads(1)
    train(
        load_recipe("svamp", tiny.tiny_settings(backbone) | changes | {"training.logging_steps": 100}), folder / "model"
    )
    return folder / "model"


@pytest.fixture(scope="session")
def solver(trained):
    return Solver(trained, "fp32")


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("UNIMATH_TEST_DATA"):
        pytest.skip("UNIMATH_TEST_DATA does not name a folder of the real data sets")
    return Path(os.environ["UNIMATH_TEST_DATA"])


@pytest.fixture(scope="session")
def cached_model():
    def require(name, revision=None):
        if not isinstance(try_to_load_from_cache(name, "model.safetensors", revision=revision), str):
            pytest.skip(f"{name} is not in the Hugging Face cache")
        return name

    return require


@pytest.fixture(scope="session")
def cached_backbone(cached_model):
    base = read_json(RELEASED_WEIGHTS / SETTINGS_FILE)["base"]
    cached_model(base["backbone"], base["revision"])


@pytest.fixture(scope="session")
def released(cached_backbone):
    return Solver(precision="fp32")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=chromium, args=flags) as opened:
        playwright.expect.set_options(timeout=30_000)
        yield opened


@pytest.fixture
def browser_page(browser):
    """Fails the test if a script throws, or if the page asks another host for anything."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.route(
            lambda url: not url.startswith(("http://127.0.0.1", "blob:", "data:")),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        yield context.new_page()
    assert faults == []


@pytest.fixture(scope="session")
def flan_processor(cached_model):
    return build(cached_model("google/flan-t5-small"))[1]
