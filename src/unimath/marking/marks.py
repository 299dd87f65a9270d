"""What marking works with, and what it finds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..processing.answer_forms import Form, asked_form
from ..processing.answer_reading import Reading, find_readings
from ..processing.answer_reading_units import problem_text
from ..processing.records import Problem, Solution

Verdict = Literal["agrees", "disagrees", "unsure"]


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    note: str | None = None


AGREES, DISAGREES = Mark("agrees"), Mark("disagrees")
UNREAD = Mark("unsure", "The given answer could not be read. Mark it yourself.")
RIVALS = Mark("unsure", "The given answer does not settle on one answer.")
COPIED = Mark("unsure", "The given answer only repeats the question.")
QUALIFIED = Mark("unsure", "The given answer has the right number, but with words that may change its meaning.")
UNFINISHED = Mark("unsure", "The given answer is a calculation that is not finished.")


def wrong_form(wanted: str) -> Mark:
    return Mark("disagrees", f"The given answer has the right value, but the question asks for {wanted}.")


@dataclass(frozen=True)
class Key:
    """A cleaned problem, with the solution that a given answer is held against."""

    problem: Problem
    solution: Solution

    @property
    def answer(self) -> str:
        return self.solution.answer or ""

    @property
    def program(self) -> str:
        return self.solution.program or ""

    @cached_property
    def form(self) -> Form:
        return asked_form(self.problem.question)

    @cached_property
    def text(self) -> str:
        return problem_text(self.problem)

    @cached_property
    def stated(self) -> tuple[Reading, ...]:
        """The values in the question."""
        return find_readings(self.problem.question)
