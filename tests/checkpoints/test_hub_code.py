import ast
import json
import logging
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from support.tiny import IMAGE_SETTINGS, LEARNED
from transformers import AutoModel, AutoProcessor, AutoTokenizer, pipeline

import unimath
from unimath.checkpoints.building import build
from unimath.checkpoints.storage import load

ROOT = Path(__file__).parents[2]
HUB_FILES = [
    file for folder in ("modeling_unimath", "tokenization", "processing") for file in (ROOT / folder).glob("[!_]*.py")
]
THIRD_PARTY = {"torch", "transformers", "huggingface_hub", "safetensors", "PIL", "numpy", "sympy"}


def test_hub_code_imports_only_its_siblings_and_few_packages():
    assert len({file.name for file in HUB_FILES}) == len(HUB_FILES)
    for file in HUB_FILES:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                assert node.level == 1, file
                assert file.with_name(f"{node.module}.py").is_file(), file
            elif isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                assert {name.split(".")[0] for name in names} <= THIRD_PARTY | sys.stdlib_module_names, file


def test_a_checkpoint_holds_all_hub_code_and_no_pickle(trained):
    assert {file.name for file in trained.glob("*.py")} == {file.name for file in HUB_FILES}
    assert {file.suffix for file in trained.iterdir() if file.is_file()} == {".py", ".json", ".md", ".safetensors"}


def test_importing_the_package_registers_the_auto_classes(untrained):
    assert type(AutoModel.from_pretrained(untrained)) is unimath.UniMathForConditionalGeneration
    assert type(AutoProcessor.from_pretrained(untrained)) is unimath.UniMathProcessor
    assert type(AutoTokenizer.from_pretrained(untrained)) is unimath.UniMathTokenizer


def test_the_pipeline_works_beside_the_package(trained):
    solve = pipeline("math-reasoning", model=str(trained), trust_remote_code=True)
    assert solve(LEARNED[10]["question"], table=LEARNED[10]["table"], beams=2)["answer"] == "$3"
    assert "empty" in solve([""])[0]["error"]


def test_a_saved_pipeline_can_be_loaded(trained, tmp_path):
    pipeline("math-reasoning", model=str(trained), trust_remote_code=True).save_pretrained(tmp_path)
    again = pipeline("math-reasoning", model=str(tmp_path), trust_remote_code=True)
    assert again(LEARNED[8]["question"])["answer"] == "5"
    assert (tmp_path / "model.safetensors").stat().st_mode == (tmp_path / "config.json").stat().st_mode


def test_the_pipeline_takes_a_loaded_model(trained):
    model = AutoModel.from_pretrained(trained)
    for processor in (None, str(trained), AutoProcessor.from_pretrained(trained)):
        assert pipeline("math-reasoning", model=model, processor=processor)(LEARNED[8]["question"])["answer"] == "5"


@pytest.mark.parametrize("kept", ["added_head", "backbone"])
def test_a_model_offloaded_to_disk_solves_alike(trained, solver, tmp_path, kept):
    places = dict.fromkeys(("backbone", "lm_head", "added_embeddings", "added_head", "vision"), "disk") | {kept: "cpu"}
    solve = pipeline(
        "math-reasoning",
        model=str(trained),
        trust_remote_code=True,
        device_map=places,
        model_kwargs={"offload_folder": tmp_path},
    )
    assert solve.model.lm_head.weight.is_meta
    for problem in (
        {"question": LEARNED[10]["question"], "table": LEARNED[10]["table"]},
        {"question": LEARNED[11]["question"], "image": trained.parent / "diagram.png"},
    ):
        there, here = solve(problem), solver.solve(**problem)
        assert (there["program"], there["confidence"]) == (here.program, pytest.approx(here.confidence, abs=1e-3))


@pytest.mark.parametrize("lost", ["tokenizer.json", "tokenizer*", "processor_config.json"])
def test_a_checkpoint_without_its_tokenizer_is_refused(untrained, tmp_path, lost):
    folder = shutil.copytree(untrained, tmp_path / "model", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(unimath.InputError, match=r"has no .*processor\.save_pretrained"):
        load(folder)
    with pytest.raises((OSError, ValueError), match=r"no .*tokenizer"):
        pipeline("math-reasoning", model=str(folder), trust_remote_code=True)


def test_a_backbone_with_its_own_head_loads_without_a_warning(backbone, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("transformers"), "propagate", True)
    with caplog.at_level(logging.WARNING, "transformers"):
        build(str(backbone), **IMAGE_SETTINGS)
    assert caplog.messages == []


def test_a_checkpoint_solves_trains_and_saves_without_the_package(trained, solver, tmp_path):
    image = trained.parent / "diagram.png"
    records = [
        {name: row[name] for name in ("question", "table", "context") if name in row}
        for row in LEARNED[8:]
        if "image" not in row
    ]
    script = Path(__file__).with_name("without_package.py")
    command = [sys.executable, script, trained, tmp_path, image, json.dumps(records)]
    seen = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL).stdout)
    for record, there in zip(records, seen["first"], strict=True):
        here = solver.solve(**record)
        assert (there["answer"], there["steps"], there["confidence"]) == (
            here.answer,
            here.steps,
            pytest.approx(here.confidence, abs=1e-3),
        )
    assert seen["program"] == "9 - 4"
    assert seen["codes"] == solver.processor.tokenize_image(image).tolist()
    assert seen["classes"] == [
        "UniMathConfig",
        "UniMathForConditionalGeneration",
        "UniMathTokenizer",
        "UniMathProcessor",
    ]
    assert seen["again"]["answer"] == "110"
    assert seen["loaded"] == "5"


STAGES = ["", "program", "figure", "answer", "input", "decoding", "processing", "solving", "pipeline"]


def stage(module):
    prefix = module.partition("_")[0]
    return STAGES.index(prefix) if prefix in STAGES else 0


def test_a_stage_imports_only_those_before_it():
    imports = {
        file.stem: {n.module for n in ast.parse(file.read_bytes()).body if isinstance(n, ast.ImportFrom) and n.level}
        for file in (ROOT / "processing").glob("*.py")
    }
    assert {
        (name, used) for name, all_used in imports.items() for used in all_used if stage(used) > stage(name)
    } == set()
    assert list(TopologicalSorter(imports).static_order())[-1] == "pipeline_unimath"
