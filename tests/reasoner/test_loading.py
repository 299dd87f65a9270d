"""First use, and what can go wrong with it."""

import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from unimath.engines import onnx_llama
from unimath.reasoner import loading
from unimath.reasoner.identity import ReasonerName
from unimath.reasoner.loading import Unavailable, load_reasoner

CPU = "cpu"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("UNIMATH_HOME", str(tmp_path))
    return tmp_path / "reasoner"


def conversions(caplog):
    return sum("being converted" in message for message in caplog.messages)


def test_two_runs_at_once_convert_once(llama, caplog):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: load_reasoner(ReasonerName(str(llama)), CPU), range(2))
    assert (first.folder, conversions(caplog)) == (second.folder, 1)


def test_what_a_killed_conversion_left_is_cleared(llama, home):
    folder = load_reasoner(ReasonerName(str(llama)), CPU).folder
    draft = folder.rename(f"{folder}.partial")
    (draft / "model.onnx").write_bytes(b"cut off")
    assert load_reasoner(ReasonerName(str(llama)), CPU).memory_of("Add 2 and 3.")[0].shape[1] > 0
    assert [path for path in home.iterdir() if path.is_dir()] == [folder]


def test_a_damaged_conversion_is_made_again(llama, caplog):
    graph = load_reasoner(ReasonerName(str(llama)), CPU).folder / "model.onnx"
    whole = graph.read_bytes()
    graph.write_bytes(b"cut off")
    load_reasoner(ReasonerName(str(llama)), CPU)
    assert (graph.read_bytes(), conversions(caplog)) == (whole, 2)


def test_a_prompt_is_read_once(llama, monkeypatch):
    loaded = load_reasoner(ReasonerName(str(llama)), CPU)
    first = loaded.memory_of("Add 2 and 3.")
    monkeypatch.delattr(loading, "remembered")
    assert all(map(np.array_equal, first, loaded.memory_of("Add 2 and 3.")))


def test_a_disk_that_fills_leaves_nothing_behind(llama, home, monkeypatch):
    def fill(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(onnx_llama._Llama, "finish", fill)
    with pytest.raises(Unavailable, match="No space left"):
        load_reasoner(ReasonerName(str(llama)), CPU)
    assert not any(path.is_dir() for path in home.iterdir())


@pytest.mark.parametrize(
    ("owner", "name", "free", "cause"),
    [(loading, "free_memory", 1000, "GB of memory"), (shutil, "disk_usage", SimpleNamespace(free=1000), "GB of disk")],
)
def test_a_shortage_is_named_before_any_work(llama, monkeypatch, caplog, owner, name, free, cause):
    monkeypatch.setattr(owner, name, lambda *_: free)
    with pytest.raises(Unavailable, match=cause):
        load_reasoner(ReasonerName(str(llama)), CPU)
    assert conversions(caplog) == 0
