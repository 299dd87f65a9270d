"""Reads the model's outputs as answers, and pools those of equal value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .answer_comparing import match_choice, same_answer
from .answer_proofs import is_by_name, proof_steps, with_places
from .answer_reading import final_answer, read_answer
from .answer_writing import is_in_fractions, present
from .errors import ProgramError
from .input_prompts import Style
from .program_equations import Assignment
from .program_executor import MANY_SOLUTIONS, NO_SOLUTION, execute
from .program_slots import fill_slots
from .program_syntax import parse, unparse
from .quantities import find_quantities
from .records import Problem, Solution
from .units import Unit
from .values import Duration, Measure, Number, Scalar

NO_PROGRAM = "none"


@dataclass(frozen=True)
class Candidate:
    """One output. It has an `answer`, or else an `error`."""

    output: str
    probability: float
    answer: str | None = None
    value: Scalar | None = None
    program: str | None = None
    steps: list[str] = field(default_factory=list)
    explanation: str | None = None
    choice: int | None = None
    error: str | None = None
    unit: Unit | None = None
    solutions: Sequence[Assignment] = ()
    doubt: str | None = None
    # Its program is then the facts of a figure, and its probability is already the chance that it is right.
    is_constructed: bool = False
    notes: Sequence[str] = ()

    @property
    def result(self) -> Scalar:
        """What it is compared by: its choice, or else its value with its unit."""
        if self.choice is None and self.unit and isinstance(self.value, Number):
            return Measure(self.value, self.unit)
        return self.answer or "" if self.value is None or self.choice is not None else self.value

    def as_solution(self, problem: Problem) -> Solution:
        number = self.value.minutes if isinstance(self.value, Duration) else self.value
        value = float(number) if isinstance(number, Number) else None
        return Solution(
            problem.id, self.answer, value, self.program, self.steps, error=self.error, explanation=self.explanation
        )


def _from_program(candidate: Candidate, source: str, problem: Problem) -> Candidate:
    program = parse(source)
    candidate = replace(candidate, program=unparse(program))
    try:
        result = execute(
            program, problem.table, list(map(read_answer, problem.choices)), is_in_fractions(problem) or None
        )
        answer = present(result.value, program, problem)
    except ProgramError as error:
        return replace(candidate, error=str(error))
    steps = [*result.steps, *answer.steps]
    return replace(
        candidate, answer=answer.text, value=answer.value, steps=steps, unit=answer.unit, solutions=result.solutions
    )


def with_fractions_whole(output: str, problem: Problem) -> str:
    """Brackets a fraction of the question that the model wrote bare, as in `2 + 1 / 4 * 8` for 2 1/4 times 8."""
    for found in find_quantities(problem.question):
        if found.kind == "fraction" and "/" in found.source:
            written = r"\s*".join(map(re.escape, found.source.split()))
            before = "" if "+" in found.source else r"(?<=/ )"
            output = re.sub(rf"{before}(?<![\w.#]){written}(?![\w.])", r"(\g<0>)", output)
    return output


def read_output(output: str, probability: float, style: Style, problem: Problem) -> Candidate:
    candidate = Candidate(output, probability)
    if style in ("program", "slots"):
        try:
            source = fill_slots(output, problem.question) if style == "slots" else output
            candidate = _from_program(candidate, source, problem)
        except ProgramError as error:
            return replace(candidate, error=str(error))
    elif style == "proof" and is_by_name(output):
        proof = with_places(output, problem.question)
        return Candidate(proof, probability, proof, proof, steps=proof_steps(proof, problem.question))
    else:
        answer = final_answer(output)
        candidate = replace(candidate, explanation=None if answer is None else output)
        answer = output.strip() if answer is None else answer
        if not answer:
            return replace(candidate, error="The model wrote no answer.")
        candidate = replace(candidate, answer=answer, value=answer if style == "proof" else read_answer(answer))
    if candidate.value is not None and (choice := match_choice(candidate.result, problem.choices, problem)) is not None:
        return replace(candidate, answer=problem.choices[choice], choice=choice)
    return candidate


@dataclass
class Pool:
    """Candidates that agree. `best` is the likeliest of them."""

    best: Candidate
    probability: float


def pool_by_value(candidates: Sequence[Candidate]) -> list[Pool]:
    """Pools of the candidates that have an answer, winner first. Where any matches a choice, only those count."""
    answered = [candidate for candidate in candidates if candidate.answer is not None]
    # Equations without one solution are more often a misreading than the answer.
    answered = [c for c in answered if c.value not in (NO_SOLUTION, MANY_SOLUTIONS)] or answered
    pools: list[Pool] = []
    for candidate in [candidate for candidate in answered if candidate.choice is not None] or answered:
        rivals = (pool for pool in pools if pool.best.choice == candidate.choice)
        pool = next((pool for pool in rivals if same_answer(pool.best.result, candidate.result)), None)
        if pool is None:
            pools.append(Pool(candidate, candidate.probability))
        else:
            pool.probability += candidate.probability
    return sorted(pools, key=lambda pool: -pool.probability)
