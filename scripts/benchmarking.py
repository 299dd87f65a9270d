"""Shared by the benchmarks: each contender runs in a process of its own, so that its peak memory is its own."""

import os
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from unimath.engines.machine import default_device

Figures = dict[str, float]


def _cuda() -> Any:
    """None unless the contender has begun to use a GPU. Importing torch here would add to its memory."""
    torch = sys.modules.get("torch")
    return torch.cuda if torch and torch.cuda.is_initialized() else None


def now() -> float:
    if cuda := _cuda():
        cuda.synchronize()
    return time.perf_counter()


def peak_gigabytes() -> float:
    if cuda := _cuda():
        return float(cuda.max_memory_allocated() / 1e9)
    # Linux's `ru_maxrss` starts from the parent's size.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9


def _measured(contender: Callable[..., Figures], *arguments: Any) -> Figures:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    return contender(*arguments) | {"peak GB": peak_gigabytes()}


def run_alone(contender: Callable[..., Figures], *arguments: Any) -> Figures:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measured, contender, *arguments).result()


def matmul_peak(dtype: Any) -> float:
    """The best rate of large matrix products, in operations a second."""
    import torch

    a = torch.randn(2048, 2048, dtype=dtype, device=default_device())
    timings = []
    for _ in range(12):
        started = now()
        a @ a.T
        timings.append(now() - started)
    return 2 * 2048**3 / min(timings)


def print_table(results: dict[str, Figures]) -> None:
    columns = list(dict.fromkeys(name for figures in results.values() for name in figures))
    print(f"| | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for contender, figures in results.items():
        print(
            f"| {contender} | {' | '.join(f'{figures[name]:.2f}' if name in figures else '' for name in columns)} |",
            flush=True,
        )
