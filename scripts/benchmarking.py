"""Shared by the benchmarks: each contender runs in a process of its own, so that its peak memory is its own."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import torch
import transformers

from unimath.engines.hardware import best_device

Figures = dict[str, float]


def now() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()


def peak_gigabytes() -> float:
    if torch.cuda.is_available():
        return torch.cuda.max_memory_allocated() / 1e9
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def _measured(contender: Callable[..., Figures], *arguments: Any) -> Figures:
    transformers.logging.set_verbosity_error()
    return contender(*arguments) | {"peak GB": peak_gigabytes()}


def run_alone(contender: Callable[..., Figures], *arguments: Any) -> Figures:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measured, contender, *arguments).result()


def matmul_peak(dtype: torch.dtype) -> float:
    """The best rate of large matrix products, in operations a second."""
    a = torch.randn(2048, 2048, dtype=dtype, device=best_device())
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
