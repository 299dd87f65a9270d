"""The default engine on a CPU, and its converted files."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from hypothesis import given, strategies
from support import tiny

from unimath import Problem, Solver
from unimath.checkpoints.building import build
from unimath.engines import choosing, onnx_t5
from unimath.engines.converted import made_once
from unimath.places import read_json, write_json

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="with a GPU, the default is torch")

QUESTION = "Bo has 21 and wins 32?"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UNIMATH_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "models"


@pytest.fixture(scope="module")
def int8(trained):
    return Solver(trained)


def folders(cache):
    return sorted(path for path in cache.iterdir() if path.is_dir())


def conversions(caplog):
    return sum("being converted" in message for message in caplog.messages)


@pytest.mark.parametrize("encoder", ["resblocks_vqvae", "resblocks", "resnet_vqvae"])
def test_its_logits_are_close_to_those_in_torch_as_beams_fork_and_problems_end(backbone, encoder):
    torch.manual_seed(0)
    resnet = {"embedding_size": 4, "hidden_sizes": [4] * 4, "depths": [1] * 4}
    settings = tiny.IMAGE_SETTINGS | {"image_encoder": encoder, "resnet": resnet}
    model, processor = build(str(backbone), resnet_weights=None, **settings)
    problems = [Problem("2?"), Problem("Find angle B of 40.", image=tiny.diagram()), Problem("Add 1 and 2. " * 40)]
    prompts = list(map(processor.prompt, problems))
    engine, reference = (Solver((model, processor), precision, "cpu").engine for precision in ("int8", "fp32"))
    ours, theirs = engine.decoder(prompts).begin(None), reference.decoder(prompts).begin(None)
    for step in [
        ([0, 0, 0], [0, 0, 0], [0, 1, 2]),
        ([5, 6, 7, 8], [0, 1, 1, 2], [0, 1, 1, 2]),
        ([9, 4], [2, 1], [1, 1]),
    ]:
        wanted = theirs(*step)
        assert ((ours(*step) - wanted).std(1) < 0.1 * wanted.std(1)).all()


def test_an_image_gets_the_embeddings_that_it_has_in_torch(int8):
    pixels = int8.processor("?", tiny.diagram())["pixel_values"]
    wanted = int8.model.get_image_features(pixels)[0].detach()
    np.testing.assert_allclose(int8.engine.see(pixels.numpy()), wanted, atol=1e-3)


@given(strategies.text("ab 12.,%<>/=\n√π½é中😀", max_size=30).map("Add {}</s>".format))
def test_it_tokenizes_as_the_processor_does(int8, solver, question):
    ids = int8.prompter.prompt(Problem(question)).ids
    assert ids == solver.processor.prompt(Problem(question)).ids
    assert int8.prompter.output_text(ids) == solver.processor.output_text(ids)


def test_it_keeps_the_constraint(int8):
    assert set(int8.solve("Bo has 7654 and wins 9876?").program.split()) & {"21", "32"} == set()


def test_batches_that_run_side_by_side_keep_their_order(trained, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    problems = [Problem.from_record(record, trained.parent) for record in tiny.LEARNED[:-1]] * 3
    assert [s.program for s in Solver(trained, batch_size=2).solve_all(problems)] == [p.program for p in problems]


def test_a_second_process_solves_without_torch_or_transformers(int8, trained):
    script = f"""
import sys, unimath
print(unimath.solve({QUESTION!r}, model={str(trained)!r}).value, {{"torch", "transformers"}} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["53.0", "set()"]


@pytest.mark.parametrize("first", ["unimath", "unimath.processing.pipeline_unimath", "unimath.modeling_unimath.ranks"])
def test_the_auto_classes_know_ours_whatever_is_imported_first(trained, first):
    script = f"""
import {first}
from transformers import AutoModel, AutoProcessor, AutoTokenizer
print(*(type(auto.from_pretrained({str(trained)!r})).__module__ for auto in (AutoModel, AutoProcessor, AutoTokenizer)))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert [name.split(".")[0] for name in result.stdout.split()] == ["unimath"] * 3, result.stderr


def test_the_files_are_found_by_content(trained, cache, tmp_path, caplog):
    caplog.set_level("INFO", "unimath")
    copy = shutil.copytree(trained, tmp_path / "copy")
    with ThreadPoolExecutor(2) as pool:
        assert [solver.solve(QUESTION).value for solver in pool.map(Solver, (trained, copy))] == [53, 53]
    assert conversions(caplog) == 1
    settings = read_json(copy / "processor_config.json")
    write_json(copy / "processor_config.json", settings | {"max_input_tokens": 99})
    assert (Solver(copy).prompter.max_input_tokens, len(folders(cache))) == (99, 2)


@pytest.mark.parametrize("name", ["decoder.onnx", "embeddings.npy", "checksums.json"])
def test_a_damaged_file_is_made_again(trained, cache, name):
    Solver(trained)
    file = folders(cache)[0] / name
    whole = file.read_bytes()
    file.write_bytes(whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:])
    assert (Solver(trained).solve(QUESTION).value, file.read_bytes()) == (53, whole)


def test_a_killed_conversion_is_done_again(trained, cache, monkeypatch):
    with monkeypatch.context() as killing:
        killing.setattr(onnx_t5, "write_json", lambda *_: sys.exit())
        killing.setattr(shutil, "rmtree", lambda *_, **__: None)
        with pytest.raises(SystemExit):
            Solver(trained)
    assert [folder.suffix for folder in folders(cache)] == [".partial"]
    assert Solver(trained).solve(QUESTION).value == 53
    assert [folder.suffix for folder in folders(cache)] == [""]


def test_a_home_that_cannot_be_written_only_slows_the_start(trained, cache, caplog):
    cache.parent.touch()
    solver = Solver(trained)
    assert (solver.solve(QUESTION).value, solver.precision) == (53, "int8")
    assert "Set UNIMATH_HOME" in caplog.text


def test_only_the_most_recently_used_are_kept(tmp_path):
    (tmp_path / "left.partial").mkdir()
    for age, name in enumerate("abac"):
        os.utime(made_once(tmp_path / name, lambda draft: (draft / "file").touch(), kept=2), (age, age))
    assert [folder.name for folder in folders(tmp_path)] == ["a", "c"]


def test_a_new_format_does_not_use_the_old_files(trained, cache, monkeypatch):
    Solver(trained)
    monkeypatch.setattr(choosing, "_FORMAT", 0)
    Solver(trained)
    assert len(folders(cache)) == 2
