"""Gives the 8-bit engines' share of this machine's limits: its matrix rate for reading, and its bandwidth for writing.

Only the products with the weights count as work, and only the weights as bytes read.
"""

import math
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import onnx
import torch
from benchmarking import now, print_table

from unimath import Problem, Solver
from unimath.engines.int8_engine import Int8Engine
from unimath.engines.machine import cores
from unimath.engines.onnx_graph import building
from unimath.engines.onnx_network import OnnxNetwork
from unimath.engines.onnx_session import Session
from unimath.reasoner.prompts import examples
from unimath.reasoner.token_tree import TokenTree, chain

QUESTION = "A school buys 14 boxes of 36 pencils, and hands 5 to each of its 87 pupils. How many pencils are left?"
_WIDTH, _BATCH, _BEAMS = 2048, 32, 4


def timings(work: Callable[[], object]) -> list[float]:
    found = []
    for _ in range(9):
        started = now()
        work()
        found.append(now() - started)
    return found[1:]


def bandwidth() -> float:
    """Bytes a second."""
    parts = [np.ones(2**29 // cores(), np.int16) for _ in range(cores())]
    with ThreadPoolExecutor(cores()) as pool:
        return 2**30 / min(timings(lambda: list(pool.map(np.max, parts))))


def matrix_rate() -> float:
    """Products of two bytes a second."""
    with tempfile.TemporaryDirectory() as folder:
        with building(file := Path(folder, "product.onnx"), {"x": (np.float32, [None, _WIDTH])}, ["y"]) as graph:
            graph.op("Identity", *graph.linear("x", torch.randn(4 * _WIDTH, _WIDTH)), name="y")
        session, rows = Session(file), np.ones((_WIDTH // 2, _WIDTH), np.float32)
        return 2 * _WIDTH**3 / min(timings(lambda: session({"x": rows})))


def weights_of(session: Session) -> int:
    tensors = onnx.load(session.graph, load_external_data=False).graph.initializer
    return sum(math.prod(tensor.dims) for tensor in tensors if tensor.data_type == onnx.TensorProto.INT8)


def main() -> None:
    solver = Solver(device="cpu")
    engine = solver.engine
    assert isinstance(engine, Int8Engine) and solver.reasoner is not None
    prompt, loaded = solver.prompter.prompt(Problem(QUESTION)), solver.reasoner.load()
    assert isinstance(loaded.network, OnnxNetwork)
    step, tree = (
        engine.decoder([prompt]).begin(list(range(200))),
        TokenTree(loaded.network, loaded.memory_of(examples("word"))),
    )
    tokens, reasoner = loaded.vocabulary.encode(QUESTION) * 3, weights_of(loaded.network.session)

    def feed(count: int) -> None:
        tree.feed(nodes := chain(None, tokens[:count]))
        tree.release(nodes)

    rate, width = matrix_rate(), bandwidth()
    least_seconds: dict[str, tuple[Callable[[], object], float]] = {
        "the model reads a batch": (
            partial(engine.encode, [prompt] * _BATCH),
            _BATCH * len(prompt.ids) * weights_of(engine.encoding) / rate,
        ),
        "the model writes a token": (partial(step, *[[0] * _BEAMS] * 3), weights_of(engine.stepping) / width),
        "the reasoner reads": (partial(feed, len(tokens)), len(tokens) * reasoner / rate),
        "the reasoner writes a token": (partial(feed, 1), reasoner / width),
    }
    print(f"{cores()} threads: {2 * rate / 1e9:.0f} billion operations, and {width / 1e9:.1f} GB, a second")
    shares = {name: least / median(timings(work)) for name, (work, least) in least_seconds.items()}
    print_table({name: {"% of the limit": 100 * share} for name, share in shares.items()})


if __name__ == "__main__":
    main()
