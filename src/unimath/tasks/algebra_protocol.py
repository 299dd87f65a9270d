"""When a prediction for ALG514, DRAW-1K or Dolphin1878 is right. The sets come with no scorer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from ..processing.answer_reading import read_answer
from ..processing.program_executor import NO_SOLUTION
from ..processing.records import Problem
from ..processing.solving_vote import Candidate
from ..processing.values import Measure, Number, Scalar, Several, unsigned

# Labels are cut off after three or four decimal places.
ABSOLUTE, RELATIVE = 1e-3, 1e-5

# The values of one solution, in any order.
Values = tuple[Scalar, ...]


@dataclass(frozen=True)
class AlgebraProblem(Problem):
    """`accepted` holds each form that the answer may take, as all of its solutions."""

    accepted: tuple[tuple[Values, ...], ...] = ()
    labels_unknowns: bool = False


def read_solutions(text: str) -> tuple[Values, ...]:
    """`{2; 4} or {-2; -4}` is two solutions of two values."""
    if text.strip() == "ans_no_result":
        return ((NO_SOLUTION,),)
    return tuple(
        tuple(read_answer(value.rpartition("=")[2].strip("{} ")) for value in solution.split(";"))
        for solution in text.split(" or ")
    )


def _values(value: Scalar) -> Values:
    if isinstance(value, Several) and not value.either:
        return tuple(entry for part in value.values for entry in _values(part))
    return (value.amount if isinstance(value, Measure) else value,)


def answered(candidate: Candidate) -> list[Values]:
    value = candidate.value
    if value is None:
        return []
    return list(map(_values, value.values if isinstance(value, Several) and value.either else [value]))


def _is_close(value: Scalar, label: Scalar) -> bool:
    if isinstance(value, Number) and isinstance(label, Number):
        return unsigned(value - label) <= max(ABSOLUTE, RELATIVE * unsigned(label))
    return not isinstance(value, bool) and value == label


def _is_among(values: Values, labels: Values) -> bool:
    """Each label serves for one value only."""
    return bool(values) and any(all(map(_is_close, values, chosen)) for chosen in permutations(labels, len(values)))


def _is_same(solutions: Sequence[Values], labelled: Sequence[Values]) -> bool:
    matches = [[len(one) == len(other) and _is_among(one, other) for other in labelled] for one in solutions]
    return bool(matches) and all(map(any, matches)) and all(map(any, zip(*matches, strict=True)))


def answer_is_label(candidate: Candidate, problem: AlgebraProblem) -> bool:
    return any(_is_same(answered(candidate), labelled) for labelled in problem.accepted)


def answer_is_in_label(candidate: Candidate, problem: AlgebraProblem) -> bool:
    solutions = answered(candidate)
    return bool(solutions) and any(
        all(any(_is_among(values, labels) for labels in labelled) for values in solutions)
        for labelled in problem.accepted
    )


def unknowns_are_label(candidate: Candidate, problem: AlgebraProblem) -> bool:
    solutions = [tuple(solution.values()) for solution in candidate.solutions]
    return problem.labels_unknowns and any(_is_same(solutions, labelled) for labelled in problem.accepted)
