"""Fits the confidence of the whole cascade on a mix of tasks, and tests it on tasks that the fit left out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..processing.records import Problem
from ..processing.solving_confidence import UNCALIBRATED
from ..processing.solving_evidence import SIGN_WEIGHTS, Evidence
from ..processing.solving_path import Attempt
from ..processing.solving_vote import Candidate
from ..reasoner.cascade import ROUNDS, is_for_reasoner, is_in_doubt, wanted
from ..reasoner.prompts import brief_for
from ..reasoner.search import Sample
from ..reasoner.vote import JOINT_WEIGHTS, ballots
from ..solver import Solver
from ..tasks import Task
from .calibration import fit_weights
from .incomplete import without_a_needed_sentence

Weights = dict[str, float]
Rows = list[tuple[Evidence, bool]]


@dataclass
class Part:
    """Rows of one task. All fit the model's confidence, and the first `reasoned` that of the cascade too.

    If they `lack_a_fact`, every answer is wrong.
    """

    solver: Solver
    task: Task
    problems: Sequence[Problem]
    reasoned: int
    lack_a_fact: bool = False

    def incomplete(self, count: int, reasoned: int) -> "Part":
        problems = list(filter(None, map(without_a_needed_sentence, self.problems)))[:count]
        return replace(self, problems=problems, reasoned=reasoned, lack_a_fact=True)

    def is_right(self, candidate: Candidate | None, problem: Problem) -> bool:
        if candidate is None or self.lack_a_fact:
            return False
        verdicts = self.task.verdicts(candidate, [candidate], problem)
        return verdicts.get("voted", verdicts["accuracy"])

    @cached_property
    def alone(self) -> list[Attempt]:
        return self.solver.attempts_alone(self.problems)

    @cached_property
    def model_rows(self) -> Rows:
        pairs = zip(self.alone, self.problems, strict=True)
        return [(one.evidence, self.is_right(one.chosen, problem)) for one, problem in pairs if one.evidence]

    def joint_rows(self, weights: Weights) -> Iterator[tuple[Evidence, bool]]:
        """Each value on the ballot, in each round that the cascade reaches with these weights."""
        asked = [
            (problem, attempt.draft)
            for problem, attempt in zip(self.problems[: self.reasoned], self.alone, strict=False)
            if attempt.draft and is_for_reasoner(attempt) and is_in_doubt(attempt.draft, weights)
        ]

        def more(n: int, samples: Sequence[Sample]) -> int:
            return wanted(ballots(asked[n][1], samples, weights), len(samples))

        reasoner = self.solver.reasoner
        for n, samples in reasoner.write([brief_for(draft) for _, draft in asked], more) if reasoner and asked else ():
            for count in (count for count in ROUNDS if count <= len(samples)):
                for ballot in ballots(asked[n][1], samples[:count], weights):
                    yield ballot.evidence, self.is_right(ballot.best, asked[n][0])

    def solved(self, weights: Weights) -> list[tuple[Attempt, bool]]:
        """By default, as a user gets them."""
        self.solver.prompter.calibration, problems = weights, self.problems[: self.reasoned]
        attempts = self.solver.attempts(problems)
        return [(one, self.is_right(one.chosen, problem)) for one, problem in zip(attempts, problems, strict=True)]


class Fit:
    """Kinds of problem that no part has keep their `earlier` weights."""

    def __init__(self, parts: Sequence[Part], earlier: Mapping[str, float] | None) -> None:
        self.parts = parts
        self.prior = SIGN_WEIGHTS | {
            name: w for name, w in (earlier or UNCALIBRATED).items() if not name.startswith("joint_")
        }
        own = self._of_model(parts)
        self.joint_rows = [list(part.joint_rows(own)) for part in parts]

    def _of_model(self, parts: Sequence[Part]) -> Weights:
        return fit_weights([row for part in parts for row in part.model_rows], self.prior)

    def weights(self, without: Task | None = None) -> Weights:
        kept = [n for n, part in enumerate(self.parts) if part.task is not without]
        joint = [row for n in kept for row in self.joint_rows[n]]
        return self._of_model([self.parts[n] for n in kept]) | fit_weights(joint, JOINT_WEIGHTS)
