"""Asks the reasoner about the answers that are in doubt, and for more programs only while they stay so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tqdm import tqdm

from ..processing.records import Alternative
from ..processing.solving_path import UNMATCHED, Attempt
from ..processing.solving_vote import NO_PROGRAM, pool_by_value
from ..processing.solving_writers import Draft
from .loading import Unavailable
from .prompts import brief_for
from .search import Sample
from .vote import Ballot, ballots, model_confidence
from .writer import Reasoner

# The model alone must be surer than two writers together, since its confidence holds less well on new wording.
MODEL_SUFFICES, SETTLED = 0.95, 0.9
# How many programs there are after each round.
ROUNDS = (1, 3)


def is_for_reasoner(attempt: Attempt) -> bool:
    """Whether it is a word or table problem that the model tried, and whose doubt another program could lift."""
    draft = attempt.draft
    if draft is None or attempt.writer != "model" or draft.error or draft.doubt:
        return False
    if any(candidate.is_constructed for candidate in draft.candidates):
        return False
    declined = sum(candidate.probability for candidate in draft.candidates if candidate.program == NO_PROGRAM)
    return draft.problem.kind in ("word", "table") and draft.problem.image is None and declined <= 0.5


def is_in_doubt(draft: Draft, weights: Mapping[str, float] | None) -> bool:
    pools = pool_by_value(draft.candidates)
    if not pools or pools[0].best.doubt or (draft.problem.choices and pools[0].best.choice is None):
        return True
    return model_confidence(draft, pools, weights) < MODEL_SUFFICES


def wanted(found: Sequence[Ballot], count: int) -> int:
    """How many more programs to write, after `count`."""
    is_settled = found and found[0].confidence >= SETTLED and not found[0].best.doubt
    return 0 if is_settled else next((total - count for total in ROUNDS if total > count), 0)


def _concluded(attempt: Attempt, draft: Draft, found: Sequence[Ballot], unsure_below: float) -> Attempt:
    best, total = found[0].best, sum(ballot.confidence for ballot in found) or 1.0
    doubt = UNMATCHED if draft.problem.choices and best.choice is None else best.doubt
    sureness = 0.0 if doubt else found[0].confidence
    solution = replace(
        best.as_solution(draft.problem),
        confidence=round(sureness, 4),
        unsure=doubt is not None or sureness < unsure_below,
        notes=[*draft.notes, *filter(None, [doubt])],
        alternatives=[
            Alternative(b.best.answer or "", b.best.program, round(b.confidence / total, 4)) for b in found[1:]
        ],
        solved_by=found[0].writers,
    )
    return replace(attempt, solution=solution, chosen=best, evidence=None, is_reviewed=True)


def _noted(attempt: Attempt, reason: str) -> Attempt:
    return replace(attempt, solution=attempt.solution.with_note(f"The reasoner was not used. {reason}"))


@dataclass
class Cascade:
    """A reasoner that cannot be loaded is tried again with the next call, as the cause may have passed."""

    reasoner: Reasoner
    weights: Mapping[str, float] | None
    unsure_below: float

    def __call__(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        results = list(attempts)
        drafts = {
            place: attempt.draft
            for place, attempt in enumerate(attempts)
            if attempt.draft and is_for_reasoner(attempt) and is_in_doubt(attempt.draft, self.weights)
        }
        places, waiting = list(drafts), set(drafts)

        def more(n: int, samples: Sequence[Sample]) -> int:
            return wanted(ballots(drafts[places[n]], samples, self.weights), len(samples))

        try:
            written = self.reasoner.write(list(map(brief_for, drafts.values())), more) if drafts else ()
            hidden = None if len(places) > 1 else True
            for n, samples in tqdm(written, "reasoning", len(places), leave=False, disable=hidden, unit="problem"):
                waiting.remove(place := places[n])
                if not samples:
                    results[place] = _noted(attempts[place], "The problem is too long for it.")
                elif found := ballots(drafts[place], samples, self.weights):
                    results[place] = _concluded(attempts[place], drafts[place], found, self.unsure_below)
        except Unavailable as reason:
            for place in waiting:
                results[place] = _noted(attempts[place], str(reason))
        return results
