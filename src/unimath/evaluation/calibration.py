"""Fits the weights that turn a vote's evidence into a confidence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..processing.solving_confidence import UNCALIBRATED, confidence
from ..processing.solving_evidence import SIGN_WEIGHTS, Evidence
from .report import Scored

MIN_ROWS = 30
# Weights are drawn towards the earlier ones, so that a few rows cannot move them far.
_PRIOR_STRENGTH = 2.0


def fit_weights(rows: Sequence[tuple[Evidence, bool]], earlier: Mapping[str, float]) -> dict[str, float]:
    """Logistic regression, by bounded Newton steps. Evidence that is not among the rows keeps its `earlier` weight."""
    if not rows:
        return dict(earlier)
    names = sorted({name for evidence, _ in rows for name in evidence})
    features = np.array([[evidence.get(name, 0.0) for name in names] for evidence, _ in rows])
    correct = np.array([verdict for _, verdict in rows], dtype=float)
    prior = np.array([earlier.get(name, 0.0) for name in names])
    # The curvature's upper bound makes every step a descent.
    step = np.linalg.inv(features.T @ features / 4 + _PRIOR_STRENGTH * np.eye(len(names)))
    weights = prior.copy()
    for _ in range(1000):
        predicted = 1 / (1 + np.exp(-features @ weights))
        weights -= step @ (features.T @ (predicted - correct) + _PRIOR_STRENGTH * (weights - prior))
    return dict(earlier) | {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def fit_calibration(rows: Sequence[Scored], earlier: dict[str, float] | None = None) -> dict[str, float] | None:
    """For the model alone. None if there are too few answered rows."""
    answered = [(row.evidence, row.verdicts.get("voted", row.correct)) for row in rows if row.evidence]
    return fit_weights(answered, SIGN_WEIGHTS | (earlier or UNCALIBRATED)) if len(answered) >= MIN_ROWS else None


def recalibrated(rows: Sequence[Scored], weights: dict[str, float] | None) -> list[Scored]:
    return [
        replace(row, solution=replace(row.solution, confidence=confidence(row.evidence, weights)))
        if row.evidence
        else row
        for row in rows
    ]
