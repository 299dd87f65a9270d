"""Many texts after one prompt, as a tree of tokens. A token is computed once, however many texts share it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..engines.causal import Memory, Network

_TOKENS_AT_ONCE = 96
_GROWTH = 96


@dataclass(eq=False)
class Node:
    """`slots` are the places in memory of its ancestors and then of itself, once it has been fed."""

    token: int
    parent: "Node | None" = None
    wants_logits: bool = False
    slots: list[int] = field(default_factory=list)
    logits: np.ndarray | None = None


def chain(parent: Node | None, tokens: Sequence[int]) -> list[Node]:
    """Nodes that follow one another. Only the last needs its logits."""
    nodes = []
    for place, token in enumerate(tokens, 1):
        nodes.append(parent := Node(token, parent, place == len(tokens)))
    return nodes


class TokenTree:
    """All tokens lie in one memory, after the prompt's, and a mask shows each only its own ancestors.

    A step on a CPU is mostly spent reading the weights, so each further token in it costs little.
    """

    def __init__(self, network: Network, prompt: Memory) -> None:
        """Takes over `prompt`."""
        self.network, self.memory, self.start = network, prompt, prompt[0].shape[1]
        self.free: list[int] = []

    @property
    def capacity(self) -> int:
        return int(self.memory[0].shape[1])

    @property
    def used(self) -> int:
        return self.capacity - self.start - len(self.free)

    def resize(self, capacity: int) -> None:
        """A layer at a time, so that memory is never held twice."""
        before = self.capacity
        for n, part in enumerate(self.memory):
            self.memory[n] = self.network.resized(part, capacity)
        self.free = [slot for slot in self.free if slot < capacity] + list(range(before, capacity))

    def release(self, nodes: Sequence[Node]) -> None:
        self.free = sorted([*self.free, *(node.slots[-1] for node in nodes if node.slots)])

    def feed(self, nodes: Sequence[Node]) -> None:
        """Parents come before their children."""
        if (lacking := len(nodes) - len(self.free)) > 0:
            self.resize(self.capacity + lacking + _GROWTH)
        for first in range(0, len(nodes), _TOKENS_AT_ONCE):
            self._step(nodes[first : first + _TOKENS_AT_ONCE])

    def _step(self, nodes: Sequence[Node]) -> None:
        slots, self.free = self.free[: len(nodes)], self.free[len(nodes) :]
        visible = np.zeros((len(nodes), self.capacity), bool)
        visible[:, : self.start] = True
        for row, (node, slot) in enumerate(zip(nodes, slots, strict=True)):
            node.slots = [*(node.parent.slots if node.parent else ()), slot]
            visible[row, node.slots] = True
        among_themselves = visible[:, slots]
        visible[:, slots] = False
        rows = [row for row, node in enumerate(nodes) if node.wants_logits] or [0]
        tokens, positions = [node.token for node in nodes], [self.start + len(node.slots) - 1 for node in nodes]
        logits, new = self.network.run(tokens, positions, np.hstack([visible, among_themselves]), self.memory, rows)
        for part, added in zip(self.memory, new, strict=True):
            part[:, slots] = added
        for row, scores in zip(rows, logits, strict=True):
            nodes[row].logits = scores if nodes[row].wants_logits else None


def remembered(network: Network, tokens: Sequence[int]) -> Memory:
    """The memory of a prompt."""
    tree, nodes = TokenTree(network, network.empty_memory()), chain(None, tokens)
    # In parts, so that the memory grows with the text, and early tokens have little of it to look through.
    for first in range(0, len(nodes), 3 * _TOKENS_AT_ONCE):
        tree.feed(nodes[first : first + 3 * _TOKENS_AT_ONCE])
    tree.resize(len(tokens))
    return tree.memory
