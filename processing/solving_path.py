"""The whole way from problems to solutions: ask the writers in turn, vote, and weigh the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .records import Alternative, Problem, Solution
from .solving_confidence import Evidence, gather_evidence
from .solving_vote import NO_PROGRAM, Candidate, pool_by_value
from .solving_writers import Draft, Writer


@dataclass(frozen=True)
class Attempt:
    """A solution with what lay behind it, which scorers and calibration need."""

    solution: Solution
    candidates: Sequence[Candidate] = ()
    evidence: Evidence | None = None
    chosen: Candidate | None = None


def _conclude(draft: Draft, writer: Writer) -> Attempt:
    problem, candidates, notes = draft.problem, draft.candidates, list(draft.notes)
    pools = pool_by_value(candidates if writer.decoding.vote else candidates[:1])
    declined = sum(candidate.probability for candidate in candidates if candidate.program == NO_PROGRAM)
    if not pools or declined > max(0.5, pools[0].probability):
        cause = next((candidate.error for candidate in candidates if candidate.error), "The model wrote no answer.")
        return Attempt(
            Solution(problem.id, error=draft.error or f"No answer was found. {cause}", notes=notes), candidates
        )

    best, total = pools[0].best, sum(pool.probability for pool in pools) or 1.0
    doubt = "The result matches none of the choices." if problem.choices and best.choice is None else draft.doubt
    evidence = gather_evidence(
        problem.kind, pools[0].probability, pools[0].probability / total, len(best.steps), best.choice is not None
    )
    sureness = 0.0 if doubt else writer.confidence(evidence)
    solution = replace(
        best.as_solution(problem),
        confidence=round(sureness, 4),
        unsure=doubt is not None or sureness < writer.decoding.unsure_below,
        notes=[*notes, doubt] if doubt else notes,
        alternatives=[
            Alternative(p.best.answer or "", p.best.program, round(p.probability / total, 4)) for p in pools[1:]
        ],
        solved_by=[writer.name],
    )
    return Attempt(solution, candidates, None if doubt else evidence, best)


def attempt_all(problems: Sequence[Problem], writers: Sequence[Writer], explain: bool = False) -> list[Attempt]:
    """Solves problems, in order. One that cannot be solved gets an `error`, and the rest go on.

    Writers come cheapest first, and the last takes every problem.
    """
    attempts: dict[int, Attempt] = {}
    pending = dict(enumerate(problems))
    for writer in writers:
        for place, draft in zip(list(pending), writer.write(list(pending.values())) if pending else (), strict=True):
            if draft is not None:
                problem, attempt = pending.pop(place), _conclude(draft, writer)
                if explain and attempt.solution.answer is not None and attempt.solution.explanation is None:
                    attempt = replace(attempt, solution=writer.explained(problem, attempt.solution))
                attempts[place] = attempt
    return [attempts[place] for place in range(len(problems))]
