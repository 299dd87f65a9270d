"""What runs a decoder-only model: new tokens and what each may see in, logits and new keys and values out."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

# Each layer's keys and then its values, as (heads, tokens, head width), in the network's own kind of array.
Memory = list[Any]


class Network(Protocol):
    def empty_memory(self) -> Memory: ...

    def resized(self, part: Any, tokens: int) -> Any:
        """One part of a memory, cut or padded with zeros."""

    def run(
        self, tokens: Sequence[int], positions: Sequence[int], visible: np.ndarray, past: Memory, rows: Sequence[int]
    ) -> tuple[np.ndarray, Memory]:
        """`visible` is (tokens, past and new tokens). Gives the logits of the `rows`, and the new tokens' memory."""
