"""The whole way from problems to solutions: ask the writers in turn, vote, and weigh the result."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from .errors import UniMathError
from .input_parts import split_parts
from .records import Alternative, Problem, Solution
from .solving_confidence import gather_evidence
from .solving_evidence import Evidence
from .solving_vote import NO_PROGRAM, Candidate, pool_by_value
from .solving_writers import Draft, Writer
from .values import Several

UNMATCHED = "The result matches none of the choices."


@dataclass(frozen=True)
class Attempt:
    """A solution with what lay behind it, which scorers and calibration need.

    `draft` is that of the first `writer` to take the problem. If it `is_reviewed`, a later one has had its say.
    """

    solution: Solution
    candidates: Sequence[Candidate] = ()
    evidence: Evidence | None = None
    chosen: Candidate | None = None
    fault: UniMathError | None = None
    draft: Draft | None = None
    writer: str | None = None
    is_reviewed: bool = False


# Is shown all attempts, and may change those that are in doubt.
Review = Callable[[Sequence[Attempt]], list[Attempt]]


def conclude(draft: Draft, writer: Writer) -> Attempt:
    problem, candidates, notes = draft.problem, draft.candidates, list(draft.notes)
    pools = pool_by_value(candidates if writer.decoding.vote else candidates[:1])
    declined = sum(candidate.probability for candidate in candidates if candidate.program == NO_PROGRAM)
    if not pools or declined > max(0.5, pools[0].probability):
        cause = next((candidate.error for candidate in candidates if candidate.error), "The model wrote no answer.")
        failure = Solution(problem.id, error=draft.error or f"No answer was found. {cause}", notes=notes)
        return Attempt(failure, candidates, fault=draft.fault)

    best, total = pools[0].best, sum(pool.probability for pool in pools) or 1.0
    unmatched = UNMATCHED if problem.choices and best.choice is None else None
    doubt = unmatched or draft.doubt or best.doubt
    share, notes = pools[0].probability / total, [*notes, *best.notes]
    evidence = None if best.is_constructed else gather_evidence(problem, best, pools[0].probability, share)
    sureness = best.probability if evidence is None else writer.confidence(evidence)
    sureness = 0.0 if doubt else min(sureness, draft.most_confidence)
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
    return Attempt(solution, candidates, None if doubt or not writer.is_calibrated else evidence, best)


def _joined(problem: Problem, attempts: Sequence[Attempt]) -> Attempt:
    parts = [attempt.solution for attempt in attempts]
    notes = [f"({part.id}) {note}" for part in parts for note in filter(None, (part.error, *part.notes))]
    if all(part.answer is None for part in parts):
        return Attempt(Solution(problem.id, error=notes[0], parts=parts), fault=attempts[0].fault)
    chosen = [attempt.chosen for attempt in attempts if attempt.chosen]
    solution = Solution(
        problem.id,
        "; ".join(part.answer or "?" for part in parts),
        steps=[f"({part.id}) {step}" for part in parts for step in part.steps],
        confidence=round(math.prod(part.confidence for part in parts), 4),
        unsure=any(part.unsure for part in parts),
        notes=notes,
        explanation=" ".join(f"({part.id}) {part.explanation}" for part in parts if part.explanation) or None,
        solved_by=list(dict.fromkeys(name for part in parts for name in part.solved_by)),
        parts=parts,
    )
    values = Several(tuple(candidate.value for candidate in chosen if candidate.value is not None))
    whole = Candidate(solution.answer or "", solution.confidence, solution.answer, values)
    return Attempt(solution, [whole], chosen=whole, is_reviewed=any(attempt.is_reviewed for attempt in attempts))


def _as_read(problem: Problem, attempt: Attempt) -> Attempt:
    """No answer is surer than the print that its problem was read from."""
    if not (doubt := problem.reading_doubt or (problem.table and problem.table.reading_doubt)):
        return attempt
    parts = [replace(part, confidence=0.0, unsure=True) for part in attempt.solution.parts]
    solution = replace(attempt.solution.with_note(doubt), confidence=0.0, unsure=True, parts=parts)
    return replace(attempt, solution=solution, evidence=None)


def _parts(problem: Problem) -> list[Problem]:
    try:
        problem.check()
    except UniMathError:
        return []  # A writer reports it.
    return split_parts(problem)


def attempt_all(
    problems: Sequence[Problem], writers: Iterable[Writer], explain: bool = False, review: Review = list
) -> list[Attempt]:
    """Solves problems, in order. One that cannot be solved gets an `error`, and the rest go on.

    Writers come cheapest first, and the last takes every problem. One that is not needed is not drawn from `writers`.
    """
    split = [_parts(problem) or [problem] for problem in problems]
    attempts = iter(_attempt_each([part for parts in split for part in parts], writers, explain, review))
    return [
        _as_read(problem, _joined(problem, [next(attempts) for _ in parts]) if len(parts) > 1 else next(attempts))
        for problem, parts in zip(problems, split, strict=True)
    ]


def _attempt_each(
    problems: Sequence[Problem], writers: Iterable[Writer], explain: bool, review: Review
) -> list[Attempt]:
    taken: dict[int, tuple[Attempt, Writer]] = {}
    pending = dict(enumerate(problems))
    for writer in writers:
        for place, draft in zip(list(pending), writer.write(list(pending.values())), strict=True):
            if draft is not None:
                del pending[place]
                attempt = replace(conclude(draft, writer), draft=draft.without_them or draft, writer=writer.name)
                taken[place] = attempt, writer
        if not pending:
            break
    attempts = review([taken[place][0] for place in range(len(problems))])
    for place, attempt in enumerate(attempts):
        if explain and attempt.solution.answer is not None and attempt.solution.explanation is None:
            attempts[place] = replace(attempt, solution=taken[place][1].explained(problems[place], attempt.solution))
    return attempts
