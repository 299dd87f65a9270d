"""Beam search that drops hopeless beams, so that a sure model costs little more than greedy decoding."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .decoding_constraint import ProgramGuide, State

# Takes each hypothesis's last token, its row in the step before, and its problem. Gives its next token's logits.
Step = Callable[[Sequence[int], Sequence[int], Sequence[int]], np.ndarray]


@dataclass(frozen=True)
class Decoder:
    """`begin` reads a batch of so many `problems`. Its step's logits cover the tokens given, or else all."""

    begin: Callable[[Sequence[int] | None], Step]
    problems: int
    start_token: int
    end_token: int


@dataclass(frozen=True)
class Hypothesis:
    problem: int
    tokens: tuple[int, ...] = ()
    log_probability: float = 0.0
    state: State = ()
    parent: int = 0


class _ProgramVocabulary:
    """The part of the output head that a batch needs.

    Each problem's probabilities are normalised over its own part, so they do not depend on the rest of the batch.
    """

    def __init__(self, guides: Sequence[ProgramGuide]) -> None:
        common = guides[0].lexicon.common_tokens
        self.tokens = sorted(common) + sorted(set().union(*(guide.own_tokens for guide in guides)) - common)
        self.column = {token: column for column, token in enumerate(self.tokens)}
        self.mask = np.zeros((len(guides), len(self.tokens)), np.float32)
        self.mask[:, len(common) :] = -np.inf
        for row, guide in enumerate(guides):
            self.mask[row, [self.column[token] for token in guide.own_tokens]] = 0


def _best(scores: np.ndarray, count: int) -> list[int]:
    return list(range(len(scores))) if len(scores) <= count else np.argpartition(-scores, count)[:count].tolist()


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def beam_search(
    decoder: Decoder,
    guides: Sequence[ProgramGuide] | None,
    beams: int,
    max_tokens: int,
    margin: float = math.inf,
) -> list[list[Hypothesis]]:
    """For each problem, up to `beams` outputs, best first. One that trails the best by `margin` nats is dropped."""
    count, end = decoder.problems, decoder.end_token
    vocabulary = _ProgramVocabulary(guides) if guides else None
    step = decoder.begin(vocabulary.tokens if vocabulary else None)
    live = [Hypothesis(problem, state=guides[problem].start() if guides else ()) for problem in range(count)]
    finished: list[list[Hypothesis]] = [[] for _ in range(count)]
    for length in range(1, max_tokens + 1):
        problems = [hypothesis.problem for hypothesis in live]
        last = [h.tokens[-1] if h.tokens else decoder.start_token for h in live]
        logits = step(last, [hypothesis.parent for hypothesis in live], problems)
        scores = log_softmax(logits + vocabulary.mask[problems] if vocabulary else logits)

        options: dict[int, list[tuple[float, int, int]]] = {problem: [] for problem in problems}
        for row, hypothesis in enumerate(live):
            tokens: Sequence[int] = range(scores.shape[1])
            row_scores = scores[row]
            if guides and vocabulary:
                tokens = guides[hypothesis.problem].allowed(hypothesis.state)
                row_scores = row_scores[[vocabulary.column[token] for token in tokens]]
            options[hypothesis.problem] += [
                (hypothesis.log_probability + float(row_scores[n]), row, tokens[n]) for n in _best(row_scores, beams)
            ]

        parents, live = live, []
        for problem, ranked in options.items():
            ranked.sort(reverse=True)
            done = finished[problem]
            floor = max([ranked[0][0], *(h.log_probability for h in done)]) - margin
            for score, row, token in ranked[:beams]:
                if score < floor or sum(h.log_probability >= score for h in done) >= beams:
                    break
                state = guides[problem].follow(parents[row].state, token, length) if guides else ()
                child = Hypothesis(problem, (*parents[row].tokens, token), score, state, row)
                (done if token == end or length == max_tokens else live).append(child)
        if not live:
            break
    return [sorted(done, key=lambda h: -h.log_probability)[:beams] for done in finished]
