"""The UniMath model as a writer."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .answer_comparing import reaches_answer
from .decoding_settings import Decoding
from .errors import UniMathError
from .input_prompts import Prompt
from .processing_unimath import UniMathProcessor
from .records import Problem, Solution
from .solving_checks import checked, doubt, refusal
from .solving_confidence import confidence
from .solving_engine import Engine
from .solving_evidence import Evidence
from .solving_vote import final_answer, read_output
from .solving_writers import Draft

_EXPLAINING = Decoding(beams=1, max_tokens=256)
_MAX_BATCH_TOKENS = 4096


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


@dataclass
class ModelWriter:
    engine: Engine
    processor: UniMathProcessor
    decoding: Decoding
    batch_size: int = 32
    name: str = "model"
    is_calibrated: bool = True

    def _decoding_for(self, prompt: Prompt) -> Decoding:
        wide = prompt.problem.choices and prompt.style in ("program", "slots")
        return replace(self.decoding, beams=self.decoding.choice_beams, margin=math.inf) if wide else self.decoding

    def write(self, problems: Sequence[Problem]) -> list[Draft]:
        drafts: dict[int, Draft] = {}
        prompts: dict[int, Prompt] = {}
        for place, problem in enumerate(problems):
            try:
                prompt = self.processor.prompt(problem)
            except UniMathError as error:
                drafts[place] = Draft(problem, error=str(error), fault=error)
                continue
            if reason := refusal(prompt.problem):
                drafts[place] = Draft(problem, error=reason)
            else:
                prompts[place] = prompt
        plan = _batches(prompts, self.batch_size)
        batches = [([prompts[place] for place in places], self._decoding_for(prompts[places[0]])) for places in plan]
        for places, found in zip(plan, self.engine.search(batches), strict=True):
            for place, outputs in zip(places, found, strict=True):
                prompt = prompts[place]
                candidates = [
                    read_output(text, math.exp(score), prompt.style, prompt.problem) for text, score in outputs
                ]
                candidates = checked(prompt.problem, candidates)
                drafts[place] = Draft(prompt.problem, candidates, prompt.notes, doubt(prompt.problem))
        return [drafts[place] for place in range(len(problems))]

    def confidence(self, evidence: Evidence) -> float:
        return confidence(evidence, self.processor.calibration)

    def explained(self, problem: Problem, solution: Solution) -> Solution:
        if self.processor.explanations != "separate":
            return solution.with_note("This model was not trained to write explanations.")
        try:
            request = self.processor.explanation_prompt(self.processor.prompt(problem), solution.steps)
        except UniMathError as error:
            return solution.with_note(f"No explanation was written. {error}")
        text = self.engine.search([([request], _EXPLAINING)])[0][0][0].text
        ending = final_answer(text)
        if ending is not None and not reaches_answer(solution.answer or "", ending):
            return solution.with_note("The model's explanation ended on another answer and is left out.")
        return replace(solution, explanation=text)
