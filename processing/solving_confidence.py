"""Turns the evidence for an answer into the chance that it is right."""

import math
import re
from collections.abc import Mapping

from .answer_forms import asked_form
from .quantities import find_quantities
from .records import Problem
from .solving_vote import Candidate
from .values import Number

Evidence = dict[str, float]


def _log_odds(probability: float) -> float:
    clipped = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(clipped / (1 - clipped))


def _oddities(problem: Problem, best: Candidate) -> Evidence:
    """What often marks a misread story: numbers left out, a result below zero, and part of a thing."""
    if problem.kind != "word" or best.program is None:
        return {}
    written = set(re.findall(r"\d[\d.:]*(?: [AP]\.M\.)?", best.program))
    given = [found for found in find_quantities(problem.question) if not found.in_words]
    value, form = best.value if isinstance(best.value, Number) else 0, asked_form(problem.question)
    counts_things = form.unit is None and "how many" in form.request.lower()
    return {
        "unused_numbers": math.log1p(sum(written.isdisjoint(found.literals) for found in given)),
        "negative": float(value < 0 and not any(found.source.startswith("-") for found in given)),
        "broken_count": float(counts_things and value % 1 != 0),
    }


def gather_evidence(problem: Problem, best: Candidate, probability: float, share: float) -> Evidence:
    """`probability` is the model's for the winning value, and `share` is its part of all that gave a result."""
    return _oddities(problem, best) | {
        "bias": 1.0,
        "probability": _log_odds(probability),
        "share": _log_odds(share),
        "operations": math.log1p(len(best.steps)),
        "choices": float(best.choice is not None),
        problem.kind: 1.0,
        f"{problem.kind}_probability": _log_odds(probability),
    }


# Before calibration, the confidence is the model's own probability.
UNCALIBRATED = {"probability": 1.0}


def confidence(evidence: Evidence, weights: Mapping[str, float] | None) -> float:
    score = sum((weights or UNCALIBRATED).get(name, 0.0) * value for name, value in evidence.items())
    return 1 / (1 + math.exp(-max(score, -50)))
