"""Work that ranks do alone, for however long it takes. Every rank must call these alike.

NCCL aborts a rank that waits ten minutes, and a search for programs can take hours. So the wait is on a gloo group,
and training's own collectives keep their short timeout.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar

from torch import distributed as dist

from ..modeling_unimath.ranks import world_size
from ..processing.errors import UniMathError

T = TypeVar("T")


def rank() -> int:
    return dist.get_rank() if world_size() > 1 else 0


@cache
def _patient_group() -> Any:
    return dist.new_group(backend="gloo", timeout=timedelta(days=7))


def _outcome(work: Callable[[], T]) -> T | UniMathError:
    try:
        return work()
    except UniMathError as error:
        return error


def _raise_refusal(outcomes: list[Any]) -> None:
    for outcome in outcomes:
        if isinstance(outcome, UniMathError):
            raise outcome


def on_every_rank(work: Callable[[], T]) -> list[T]:
    """Each rank's result. If one refuses its input, all do."""
    if world_size() == 1:
        return [work()]
    group = _patient_group()
    outcomes: list[Any] = [None] * world_size()
    dist.all_gather_object(outcomes, _outcome(work), group)
    _raise_refusal(outcomes)
    return outcomes


def on_first_rank(work: Callable[[], T]) -> T:
    """The first rank does the work, and all get its result or its refusal."""
    if world_size() == 1:
        return work()
    group = _patient_group()
    outcomes: list[Any] = [None if rank() else _outcome(work)]
    dist.broadcast_object_list(outcomes, 0, group)
    _raise_refusal(outcomes)
    return outcomes[0]


def first_rank_first(work: Callable[[], T]) -> T:
    """This rank's own result. The others start when the first has filled the caches."""
    own: list[T] = []
    on_first_rank(lambda: own.append(work()))
    on_every_rank(lambda: None if own else own.append(work()))
    return own[0]


def wait_for_all() -> None:
    on_every_rank(lambda: None)
