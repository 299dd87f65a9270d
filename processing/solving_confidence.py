"""Turns the evidence for an answer into the chance that it is right."""

import math
from collections.abc import Mapping

from .records import Problem
from .solving_evidence import Evidence, oddities
from .solving_vote import Candidate


def log_odds(probability: float) -> float:
    clipped = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(clipped / (1 - clipped))


def gather_evidence(problem: Problem, best: Candidate, probability: float, share: float) -> Evidence:
    """`probability` is the model's for the winning value, and `share` is its part of all that gave a result."""
    return oddities(problem, best) | {
        "bias": 1.0,
        "probability": log_odds(probability),
        "share": log_odds(share),
        "operations": math.log1p(len(best.steps)),
        "choices": float(best.choice is not None),
        problem.kind: 1.0,
        f"{problem.kind}_probability": log_odds(probability),
    }


# Before calibration, the confidence is the model's own probability.
UNCALIBRATED = {"probability": 1.0}


def confidence(evidence: Evidence, weights: Mapping[str, float] | None) -> float:
    score = sum((weights or UNCALIBRATED).get(name, 0.0) * value for name, value in evidence.items())
    return 1 / (1 + math.exp(-max(score, -50)))
