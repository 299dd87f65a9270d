"""Writes several problems' programs side by side: the likeliest first, then samples while they are wanted."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ..processing.decoding_search import log_softmax
from .grammar import Grammar, State
from .token_tree import Node, TokenTree, chain

TEMPERATURE = 0.7
MAX_TOKENS = 200
# Tokens that trail the best allowed one by this many nats are never drawn.
_MARGIN = 3.5
_LIKELIEST = 64
_SIDE_BY_SIDE = 8
# In tokens of memory. Past the first, no problem is begun; past the second, only the oldest goes on.
_ROOMY, _CROWDED = 1024, 1536


class Sample(NamedTuple):
    """`program` is None if the working did not end. `resistance` is the most, in nats, that the constraint took from
    one token's probability: it is high where the model wanted a number that the problem does not give.
    """

    program: str | None
    text: str
    log_probability: float
    resistance: float


@dataclass(frozen=True)
class Request:
    """`more` is shown the samples so far, and says how many further ones are wanted.

    So many samples are `begun` at once, in case they will be.
    """

    text: str
    grammar: Grammar
    more: Callable[[Sequence[Sample]], int]
    begun: int = 1


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # as text: a user's text cannot name one
        self.text = cache(lambda token: self.tokenizer.decode([token], skip_special_tokens=True))

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)


@dataclass(eq=False)
class _Place:
    """A point in the working at which the model chooses. `options` maps tokens to their log-probability and state."""

    node: Node
    state: State
    text: str = ""
    length: int = 0
    options: dict[int, tuple[float, State]] | None = None
    children: dict[int, "_Place"] = field(default_factory=dict)


@dataclass
class _Walk:
    place: _Place
    draw: random.Random | None
    log_probability: float = 0.0
    resistance: float = 0.0


def _likeliest_first(scores: np.ndarray) -> Iterator[tuple[float, int]]:
    for skipped, count in ((0, min(_LIKELIEST, len(scores))), (_LIKELIEST, len(scores))):
        best = np.argpartition(-scores, count - 1)[:count]
        tokens = best[np.argsort(-scores[best])][skipped:]
        yield from zip(scores[tokens].tolist(), tokens.tolist(), strict=True)


class _Job:
    def __init__(self, request: Request, vocabulary: Vocabulary) -> None:
        self.request, self.vocabulary = request, vocabulary
        self.nodes = chain(None, vocabulary.encode(request.text))
        self.root, self.fed = _Place(self.nodes[-1], request.grammar.start()), 0
        self.walks, self.samples, self.wanted = [_Walk(self.root, None)], list[Sample](), 1

    def _options(self, place: _Place, logits: np.ndarray) -> dict[int, tuple[float, State]]:
        options: dict[int, tuple[float, State]] = {}
        floor = -math.inf
        for rank, (score, token) in enumerate(_likeliest_first(log_softmax(logits))):
            if score < floor or (options and rank >= _LIKELIEST):
                break
            if state := self.request.grammar.follow(place.state, self.vocabulary.text(token)):
                options[token], floor = (score, state), max(floor, score - _MARGIN)
        return options

    def _child(self, place: _Place, token: int, state: State) -> _Place:
        if token not in place.children:
            nodes = chain(place.node, [token, *self.vocabulary.encode(state.forced)])
            text = place.text + self.vocabulary.text(token) + state.forced
            after = State(state.working, state.label, state.threads, program=state.program)
            place.children[token] = _Place(nodes[-1], after, text, place.length + len(nodes))
            self.nodes += nodes if state.program is None else []
        return place.children[token]

    def _guess_on(self, place: _Place) -> None:
        for token in self.vocabulary.encode(self.request.grammar.expected(place.state)):
            if (state := self.request.grammar.follow(place.state, self.vocabulary.text(token))) is None:
                return
            place = self._child(place, token, state)

    def _go_on(self, walk: _Walk) -> bool:
        """As far as the tokens that have been fed allow. Says whether the walk has ended."""
        while (place := walk.place).state.program is None and place.length < MAX_TOKENS:
            if place.options is None:
                if place.node.logits is None:
                    self._guess_on(place)
                    return False
                place.options, place.node.logits = self._options(place, place.node.logits), None
            if not place.options:
                break
            tokens, scores = list(place.options), [score for score, _ in place.options.values()]
            weights = [math.exp((score - scores[0]) / TEMPERATURE) for score in scores]
            token = walk.draw.choices(tokens, weights)[0] if walk.draw else tokens[0]
            score, state = place.options[token]
            walk.place, walk.log_probability = self._child(place, token, state), walk.log_probability + score
            if place.state.threads:
                allowed = scores[0] + math.log(sum(math.exp(other - scores[0]) for other in scores))
                walk.resistance = max(walk.resistance, -allowed)
        return True

    def advance(self) -> list[Node]:
        """The nodes that it waits for. None means that it is done."""
        while len(self.samples) < self.wanted:
            # Seeded by the problem, so that an answer does not depend on what else is solved.
            numbers = range(len(self.walks), max(self.wanted, self.request.begun))
            self.walks += [_Walk(self.root, random.Random(f"{n} {self.request.text}")) for n in numbers]
            if not all(list(map(self._go_on, self.walks))[: self.wanted]):
                waiting, self.fed = self.nodes[self.fed :], len(self.nodes)
                return waiting
            self.samples = [
                Sample(walk.place.state.program, walk.place.text, walk.log_probability, walk.resistance)
                for walk in self.walks[: self.wanted]
            ]
            self.wanted += self.request.more(self.samples)
        return []


def search(tree: TokenTree, vocabulary: Vocabulary, requests: Iterable[Request]) -> Iterator[tuple[int, list[Sample]]]:
    """Yields each request's place and its samples, as it is finished."""
    queue, jobs = enumerate(requests), dict[int, _Job]()
    try:
        while True:
            nodes: list[Node] = []
            for place, job in list(jobs.items()):
                if nodes and tree.used > _CROWDED:
                    break
                if waiting := job.advance():
                    nodes += waiting
                else:
                    tree.release(jobs.pop(place).nodes)
                    yield place, job.samples
            while len(jobs) < _SIDE_BY_SIDE and tree.used + len(nodes) < _ROOMY and (entry := next(queue, None)):
                jobs[entry[0]] = _Job(entry[1], vocabulary)
                nodes += jobs[entry[0]].advance()
            if not nodes:
                return
            tree.feed(nodes)
    finally:
        tree.resize(tree.start)
