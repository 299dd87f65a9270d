"""Writers read problems and propose programs for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .decoding_settings import Decoding
from .errors import UniMathError
from .records import Problem, Solution
from .solving_evidence import Evidence
from .solving_vote import Candidate


@dataclass(frozen=True)
class Draft:
    """A writer's candidates for the problem as it read it, best first. With a `doubt`, no answer is sure.

    A `fault` is input that the writer cannot use, where an `error` is a problem that it cannot solve. If the best
    candidates are only a last resort, a later writer reviews the draft `without_them`.
    """

    problem: Problem
    candidates: Sequence[Candidate] = ()
    notes: Sequence[str] = ()
    doubt: str | None = None
    error: str | None = None
    fault: UniMathError | None = None
    most_confidence: float = 1.0
    without_them: "Draft | None" = None


class Writer(Protocol):
    name: str
    is_calibrated: bool

    @property
    def decoding(self) -> Decoding:
        """Its candidates are voted on by these settings."""

    def write(self, problems: Sequence[Problem]) -> Sequence[Draft | None]:
        """None leaves a problem to the next writer."""

    def confidence(self, evidence: Evidence) -> float: ...

    def explained(self, problem: Problem, solution: Solution) -> Solution: ...
