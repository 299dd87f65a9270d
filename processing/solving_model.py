"""The UniMath model as a writer."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from .answer_comparing import reaches_answer
from .decoding_settings import Decoding
from .errors import UniMathError
from .figure_steps import in_words
from .figure_syntax import is_facts
from .input_prompts import Prompt
from .processing_prompts import Prompter
from .records import Problem, Solution
from .solving_checks import checked, doubt, refusal
from .solving_confidence import confidence
from .solving_engine import Engine, Output
from .solving_evidence import Evidence
from .solving_figures import Figuring, figured, is_about_a_figure, with_figures
from .solving_path import conclude
from .solving_vote import final_answer, read_output, with_fractions_whole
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


def _has_a_fair_program(draft: Draft) -> bool:
    return any(one.answer is not None and not one.doubt for one in draft.candidates[:1])


@dataclass
class ModelWriter:
    engine: Engine
    processor: Prompter
    decoding: Decoding
    batch_size: int = 32
    name: str = "model"
    is_calibrated: bool = True

    def _decoding_for(self, prompt: Prompt, wide: bool) -> Decoding:
        wide = wide or bool(prompt.problem.choices and prompt.style in ("program", "slots"))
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
        figurings = self._figurings(prompts)
        wanted = {n: prompt for n, prompt in prompts.items() if n not in figurings or figurings[n].wants_arithmetic}
        drafts |= self._drafts(wanted)
        # The checks can tell a table program that fits its question, so a wider search pays where none did.
        unfit = {n: prompt for n, prompt in wanted.items() if self._wants_another_query(prompt, drafts[n])}
        drafts |= {n: draft for n, draft in self._drafts(unfit, wide=True).items() if _has_a_fair_program(draft)}
        for place, figuring in figurings.items():
            drafts[place] = with_figures(figuring, drafts.get(place), place in drafts and self._is_sure(drafts[place]))
        return [drafts[place] for place in range(len(problems))]

    def _is_sure(self, draft: Draft) -> bool:
        return not conclude(draft, self).solution.unsure

    def _wants_another_query(self, prompt: Prompt, draft: Draft) -> bool:
        is_query = prompt.style == "program" and prompt.problem.table is not None and not prompt.problem.choices
        return is_query and self.decoding.choice_beams > self.decoding.beams and not _has_a_fair_program(draft)

    def _drafts(self, prompts: dict[int, Prompt], wide: bool = False) -> dict[int, Draft]:
        drafts = {}
        for place, outputs in self._search(prompts, wide).items():
            prompt = prompts[place]
            if prompt.style == "program" and prompt.problem.table is None:
                outputs = [Output(with_fractions_whole(text, prompt.problem), score) for text, score in outputs]
            candidates = [read_output(text, math.exp(score), prompt.style, prompt.problem) for text, score in outputs]
            candidates = checked(prompt.problem, candidates)
            drafts[place] = Draft(prompt.problem, candidates, prompt.notes, doubt(prompt.problem))
        return drafts

    def _search(self, prompts: dict[int, Prompt], wide: bool = False) -> dict[int, list[Output]]:
        plan = _batches(prompts, self.batch_size)
        batches = [
            ([prompts[place] for place in places], self._decoding_for(prompts[places[0]], wide)) for places in plan
        ]
        found = self.engine.search(batches) if batches else []
        return {
            n: own for places, outputs in zip(plan, found, strict=True) for n, own in zip(places, outputs, strict=True)
        }

    def _figurings(self, prompts: dict[int, Prompt]) -> dict[int, Figuring]:
        asking = {}
        for place, prompt in prompts.items() if self.processor.writes_facts else ():
            if is_about_a_figure(prompt.problem):
                with suppress(UniMathError):  # Spelled out, a long text may be past the limit.
                    asking[place] = self.processor.prompt(replace(prompt.problem, task="facts"))
        return {place: figured(prompts[place].problem, outputs) for place, outputs in self._search(asking).items()}

    def confidence(self, evidence: Evidence) -> float:
        return confidence(evidence, self.processor.calibration)

    def explained(self, problem: Problem, solution: Solution) -> Solution:
        if is_facts(solution.program or ""):
            return replace(solution, explanation=in_words(solution.steps, solution.answer or ""))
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
