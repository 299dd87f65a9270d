import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.tiny import LEARNED
from transformers import AutoModel, AutoProcessor, AutoTokenizer, pipeline

import unimath

ROOT = Path(__file__).parents[2]
HUB_FILES = [
    file for folder in ("modeling_unimath", "tokenization", "processing") for file in (ROOT / folder).glob("[!_]*.py")
]
THIRD_PARTY = {"torch", "transformers", "huggingface_hub", "safetensors", "PIL", "numpy"}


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
