"""Pools the model's programs with the reasoner's, and weighs each value by its evidence."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..processing.answer_comparing import same_answer
from ..processing.solving_checks import candidate_doubt
from ..processing.solving_confidence import confidence, gather_evidence, log_odds
from ..processing.solving_evidence import SIGN_WEIGHTS, Evidence, oddities
from ..processing.solving_vote import Candidate, Pool, pool_by_value, read_output
from ..processing.solving_writers import Draft
from .search import Sample

# Set by judgement: where a fit starts, and what a checkpoint without one uses. The model's own evidence comes in as its
# confidence, so they carry over to another model.
JOINT_WEIGHTS = {
    "joint_bias": -2.5,
    "joint_model_first": 2.0,
    "joint_model_confidence": 0.6,
    "joint_model_share": 0.5,
    "joint_rival_confidence": -1.5,
    "joint_reasoner_first": 0.5,
    "joint_reasoner_share": 2.5,
    "joint_agree": 0.7,
    "joint_doubted": -3.0,
    "joint_own_resistance": -0.3,
} | {f"joint_{name}": weight / 2 for name, weight in SIGN_WEIGHTS.items()}


@dataclass(frozen=True)
class Ballot:
    """A value that some program gave. `best` is the program to show."""

    best: Candidate
    writers: list[str]
    evidence: Evidence
    confidence: float


def _agree(a: Candidate, b: Candidate) -> bool:
    return a.answer is not None and a.choice == b.choice and same_answer(a.result, b.result)


def model_confidence(draft: Draft, pools: Sequence[Pool], weights: Mapping[str, float] | None) -> float:
    if not pools:
        return 0.0
    best, total = pools[0], sum(pool.probability for pool in pools) or 1.0
    return confidence(gather_evidence(draft.problem, best.best, best.probability, best.probability / total), weights)


def _candidate(sample: Sample, draft: Draft, count: int) -> Candidate:
    if sample.program is None:
        return Candidate(sample.text, 1 / count, error="The reasoner did not finish.")
    candidate = read_output(sample.program, 1 / count, "program", draft.problem)
    return replace(candidate, doubt=candidate_doubt(draft.problem, candidate))


def _from_reasoner(value: Candidate, own: Sequence[Candidate], samples: Sequence[Sample]) -> Evidence:
    """The first sample is the reasoner's likeliest. Shares are drawn in, as one sample says less than three."""
    backing = [sample for sample, candidate in zip(samples, own, strict=True) if _agree(candidate, value)]
    evidence = {
        "reasoner_first": float(_agree(own[0], value)),
        "reasoner_share": len(backing) / (len(samples) + 1),
        "reasoner_against": (len(samples) - len(backing)) / (len(samples) + 1),
        "resistance": min(samples[0].resistance, 3.0),
    }
    return evidence | ({"own_resistance": min(3.0, *(sample.resistance for sample in backing))} if backing else {})


def ballots(draft: Draft, samples: Sequence[Sample], weights: Mapping[str, float] | None) -> list[Ballot]:
    """For the model's `draft` and the reasoner's samples so far. The winner is first."""
    problem, model_pools = draft.problem, pool_by_value(draft.candidates)
    own = [_candidate(sample, draft, len(samples)) for sample in samples]
    sureness, found = model_confidence(draft, model_pools, weights), []
    for pool in pool_by_value([*draft.candidates, *own]):
        of_model = next((other for other in model_pools if _agree(other.best, pool.best)), None)
        of_reasoner = [candidate for candidate in own if _agree(candidate, pool.best)]
        is_first = of_model is not None and of_model is model_pools[0]
        # The model's program has units, and the reasoner's has names for its steps.
        programs = [*([of_model.best] if is_first and of_model else []), *of_reasoner, pool.best]
        best = min(programs, key=lambda candidate: candidate.doubt is not None)
        evidence = oddities(problem, best) | _from_reasoner(best, own, samples)
        evidence |= {
            "bias": 1.0,
            "model_first": float(is_first),
            "model_confidence": is_first * max(log_odds(sureness), -3.0),
            "model_share": math.sqrt(of_model.probability) if of_model else 0.0,
            "rival_confidence": (not is_first) * sureness,
            "agree": float(bool(of_model and of_reasoner)),
            "doubted": float(best.doubt is not None),
            "choices": float(best.choice is not None),
        }
        if problem.table is not None:
            evidence |= {"table": 1.0, "table_reasoner_share": evidence["reasoner_share"]}
        evidence = {f"joint_{name}": value for name, value in evidence.items()}
        writers = ["model"] * bool(of_model) + ["reasoner"] * bool(of_reasoner)
        chance = confidence(evidence, JOINT_WEIGHTS | dict(weights or {}))
        found.append(Ballot(best, writers, evidence, chance))
    # At most one value is right.
    total = max(1.0, sum(ballot.confidence for ballot in found))
    return sorted((replace(b, confidence=b.confidence / total) for b in found), key=lambda b: -b.confidence)
