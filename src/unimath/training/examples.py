"""Turns a task's problems into token ids for the recipe's target."""

import io
import os
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..data.canonical_form import canonical
from ..data.teacher.chat_format import with_ending
from ..processing.errors import ProgramError, UniMathError
from ..processing.input_images import load_image
from ..processing.input_prompts import Prompt
from ..processing.processing_unimath import UniMathProcessor
from ..processing.program_executor import execute
from ..processing.program_syntax import parse
from ..processing.records import Problem
from ..processing.solving_vote import NO_PROGRAM
from ..tasks import SkippedRow
from .recipe import TaskMix

MAX_RIVALS = 3
_MAX_EXPLANATION_TOKENS = 512


@dataclass(frozen=True)
class Example:
    task: str
    id: str
    input_ids: list[int]
    labels: list[int]
    rivals: list[list[int]]
    image_path: str | None
    image_bytes: bytes | None


def _stored_image(problem: Problem) -> tuple[str | None, bytes | None]:
    if problem.image is None:
        return None, None
    if isinstance(problem.image, str | os.PathLike):
        if not os.path.isfile(problem.image):
            raise SkippedRow("the image file is missing")
        return os.fspath(problem.image), None
    if isinstance(problem.image, bytes):
        return None, problem.image
    buffer = io.BytesIO()
    load_image(problem.image).save(buffer, "PNG")
    return None, buffer.getvalue()


def _program_labels(prompt: Prompt, processor: UniMathProcessor) -> list[list[int]]:
    """Labels for each of the row's programs that the model could write."""
    problem = prompt.problem
    if problem.program is None:
        raise SkippedRow("the row has no program")
    labels = []
    for program in (problem.program, *problem.other_programs):
        try:
            steps = canonical(program)
        except ProgramError as error:
            raise SkippedRow("the program cannot be read") from error
        if prompt.style == "slots" or processor.language.can_write(parse(steps), problem):
            labels.append(processor.target_ids(prompt, steps))
    if not labels:
        shortened = " in the sentences kept" if prompt.notes else ""
        raise SkippedRow(f"the program uses an operand that the problem does not give{shortened}")
    return labels


def _targets(
    prompt: Prompt, explanation: str | None, processor: UniMathProcessor
) -> Iterator[tuple[Prompt, list[list[int]]]]:
    problem, limit = prompt.problem, processor.decoding_settings.max_tokens
    if prompt.style in ("program", "slots"):
        labels = _program_labels(prompt, processor)
    elif prompt.style == "facts" and problem.program is not None:
        labels = [processor.target_ids(prompt, problem.program)]
    elif problem.answer is None:
        raise SkippedRow("the row has no answer")
    else:
        joint = processor.explanations == "joint" and prompt.style == "answer"
        labels = [processor.target_ids(prompt, explanation if joint and explanation else problem.answer)]
    if len(labels[0]) > limit:
        raise SkippedRow(f"the target is over {limit} tokens")
    yield prompt, [label for label in labels if len(label) <= limit]
    if explanation and processor.explanations == "separate":
        shows_steps = prompt.style == "program" and problem.program not in (None, NO_PROGRAM)
        request = processor.explanation_prompt(
            prompt, execute(problem.program or "", problem.table).steps if shows_steps else ()
        )
        if len(ids := processor.target_ids(request, explanation)) <= _MAX_EXPLANATION_TOKENS:
            yield request, [ids]


def encode(problem: Problem, task: str, mix: TaskMix, processor: UniMathProcessor, rng: random.Random) -> list[Example]:
    """One example, and one more where explanations have a target of their own. Raises `SkippedRow`."""
    if mix.require_explanation and not problem.explanation:
        raise SkippedRow("the row has no sound explanation")
    if mix.image_share < 1 and rng.random() >= mix.image_share:
        problem = replace(problem, image=None)
    explained = problem.explanation and rng.random() < mix.explanation_share
    explanation = with_ending(problem.explanation or "", problem.answer) if explained else None
    try:
        targets = list(_targets(processor.prompt(problem, load_image=False), explanation, processor))
    except SkippedRow:
        raise
    except UniMathError as error:
        raise SkippedRow("the problem is empty, over a limit, or its program fails") from error
    image = _stored_image(problem)
    return [
        Example(task, str(problem.id), p.ids, labels[0], labels[1 : 1 + MAX_RIVALS], *image) for p, labels in targets
    ]
