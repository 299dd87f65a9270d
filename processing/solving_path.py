"""The whole way from problems to solutions: prompt, search, execute, vote, and weigh the result."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from .answer_comparing import reaches_answer
from .decoding_search import beam_search
from .decoding_settings import Decoding
from .errors import UniMathError
from .prompt_record import Prompt
from .records import Alternative, Problem, Solution
from .solving_checks import doubt, refusal
from .solving_confidence import Evidence, confidence, gather_evidence
from .solving_vote import NO_PROGRAM, Candidate, final_answer, pool_by_value, read_output
from .values import Duration, Number, Scalar

_MAX_EXPLANATION_TOKENS = 256
_MAX_BATCH_TOKENS = 4096

# Each prompt's outputs, best first, as (text, log-probability).
Outputs = list[list[tuple[str, float]]]
Batch = tuple[Sequence[Prompt], Decoding]
# A back end gets all batches at once, so that it can run them side by side.
Search = Callable[[Any, Any, Sequence[Batch]], list[Outputs]]


@dataclass(frozen=True)
class Attempt:
    """A solution with what lay behind it, which scorers and calibration need."""

    solution: Solution
    candidates: list[Candidate] = field(default_factory=list)
    evidence: Evidence | None = None
    chosen: Candidate | None = None


def search_outputs(model: Any, processor: Any, prompts: Sequence[Prompt], decoding: Decoding) -> Outputs:
    """Beam search over prompts of one style."""
    constrained = decoding.constrains(prompts[0].style)
    guides = [processor.guide(prompt.problem, decoding.max_tokens) for prompt in prompts] if constrained else None
    inputs = processor.collate(prompts).to(model.device)
    found = beam_search(model, inputs, guides, decoding.beams, decoding.max_tokens, decoding.margin)
    return [
        [
            (guides[h.problem].source(h.state) if guides else processor.output_text(h.tokens), h.log_probability)
            for h in hypotheses
        ]
        for hypotheses in found
    ]


def search_in_turn(model: Any, processor: Any, batches: Sequence[Batch]) -> list[Outputs]:
    return [search_outputs(model, processor, *batch) for batch in batches]


def as_float(value: Scalar | None) -> float | None:
    if isinstance(value, Duration):
        return float(value.minutes)
    return float(value) if isinstance(value, Number) else None


def _conclude(prompt: Prompt, candidates: list[Candidate], processor: Any, decoding: Decoding) -> Attempt:
    problem, notes = prompt.problem, list(prompt.notes)
    pools = pool_by_value(candidates if decoding.vote else candidates[:1])
    declined = sum(candidate.probability for candidate in candidates if candidate.program == NO_PROGRAM)
    if not pools or declined > max(0.5, pools[0].probability):
        error = next((candidate.error for candidate in candidates if candidate.error), "The model wrote no answer.")
        return Attempt(Solution(problem.id, error=f"No answer was found. {error}", notes=notes), candidates)
    best, total = pools[0].best, sum(pool.probability for pool in pools) or 1.0
    evidence: Evidence | None = gather_evidence(
        problem.kind, pools[0].probability, pools[0].probability / total, len(best.steps), best.choice is not None
    )
    reason = "The result matches none of the choices." if problem.choices and best.choice is None else doubt(problem)
    if reason:
        evidence = None
        notes.append(reason)
    sureness = confidence(evidence, processor.calibration) if evidence else 0.0
    solution = Solution(
        id=problem.id,
        answer=best.answer,
        value=as_float(best.value),
        program=best.program,
        steps=best.steps,
        confidence=round(sureness, 4),
        unsure=reason is not None or sureness < decoding.unsure_below,
        notes=notes,
        alternatives=[
            Alternative(p.best.answer or "", p.best.program, round(p.probability / total, 4)) for p in pools[1:]
        ],
        explanation=best.explanation,
    )
    return Attempt(solution, candidates, evidence, best)


def _batches(prompts: dict[int, Prompt], batch_size: int) -> list[list[int]]:
    """Prompts that decode alike and are of like length, so that little of a batch is padding."""
    groups = defaultdict(list)
    for place in sorted(prompts, key=lambda place: len(prompts[place].ids)):
        groups[prompts[place].style, bool(prompts[place].problem.choices)].append(place)
    batches: list[list[int]] = []
    for places in groups.values():
        batches.append([])
        for place in places:
            rows = len(batches[-1])
            if rows == batch_size or (rows and (rows + 1) * len(prompts[place].ids) > _MAX_BATCH_TOKENS):
                batches.append([])
            batches[-1].append(place)
    return batches


def _decoding_for(prompt: Prompt, decoding: Decoding) -> Decoding:
    wide = prompt.problem.choices and prompt.style in ("program", "slots")
    return replace(decoding, beams=decoding.choice_beams, margin=math.inf) if wide else decoding


def _explained(model: Any, processor: Any, prompt: Prompt, solution: Solution, search: Search) -> Solution:
    if solution.answer is None or solution.explanation is not None:
        return solution
    if processor.explanations != "separate":
        return replace(solution, notes=[*solution.notes, "This model was not trained to write explanations."])
    try:
        request = processor.explanation_prompt(prompt, solution.steps)
    except UniMathError as error:
        return replace(solution, notes=[*solution.notes, f"No explanation was written. {error}"])
    (outputs,) = search(model, processor, [([request], Decoding(beams=1, max_tokens=_MAX_EXPLANATION_TOKENS))])
    text = outputs[0][0][0]
    ending = final_answer(text)
    if ending is not None and not reaches_answer(solution.answer, ending):
        return replace(
            solution, notes=[*solution.notes, "The model's explanation ended on another answer and is left out."]
        )
    return replace(solution, explanation=text)


@torch.inference_mode()
def attempt_all(
    model: Any,
    processor: Any,
    problems: Sequence[Problem],
    decoding: Decoding | None = None,
    batch_size: int = 32,
    explain: bool = False,
    search: Search = search_in_turn,
) -> list[Attempt]:
    """Solves problems, in order. One that cannot be solved gets an `error`, and the rest go on."""
    decoding = decoding or processor.decoding_settings
    attempts: dict[int, Attempt] = {}
    prompts: dict[int, Prompt] = {}
    for place, problem in enumerate(problems):
        try:
            prompt = processor.prompt(problem)
        except UniMathError as error:
            attempts[place] = Attempt(Solution(problem.id, error=str(error)))
            continue
        if reason := refusal(prompt.problem):
            attempts[place] = Attempt(Solution(problem.id, error=reason))
        else:
            prompts[place] = prompt
    plan = _batches(prompts, batch_size)
    batches = [([prompts[place] for place in places], _decoding_for(prompts[places[0]], decoding)) for places in plan]
    for places, found in zip(plan, search(model, processor, batches), strict=True):
        for place, outputs in zip(places, found, strict=True):
            prompt = prompts[place]
            candidates = [read_output(text, math.exp(score), prompt.style, prompt.problem) for text, score in outputs]
            attempt = _conclude(prompt, candidates, processor, decoding)
            if explain:
                attempt = replace(attempt, solution=_explained(model, processor, prompt, attempt.solution, search))
            attempts[place] = attempt
    return [attempts[place] for place in range(len(problems))]
