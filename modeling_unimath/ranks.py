"""Collectives that do nothing in a single process. While training, every rank must call them alike."""

import torch
from torch import Tensor
from torch import distributed as dist


def world_size() -> int:
    return dist.get_world_size() if dist.is_available() and dist.is_initialized() else 1


def sum_over_ranks(values: Tensor) -> Tensor:
    if world_size() > 1:
        values = values.clone()
        dist.all_reduce(values)
    return values


def concatenate_over_ranks(rows: Tensor) -> Tensor:
    """Every rank's rows, which may differ in number."""
    if world_size() == 1:
        return rows
    counts = torch.zeros(world_size(), dtype=torch.long, device=rows.device)
    counts[dist.get_rank()] = len(rows)
    counts = sum_over_ranks(counts)
    start = int(counts[: dist.get_rank()].sum())
    everything = rows.new_zeros(int(counts.sum()), *rows.shape[1:])
    everything[start : start + len(rows)] = rows
    return sum_over_ranks(everything)
