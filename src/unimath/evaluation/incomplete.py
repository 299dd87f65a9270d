"""Problems that lack a fact. No answer to one should be sure."""

import random
from dataclasses import replace

from ..processing.answer_forms import SENTENCE_BREAK
from ..processing.program_syntax import Num, parse, walk
from ..processing.quantities import find_quantities
from ..processing.records import Problem


def _values(text: str) -> set[str]:
    return {literal for quantity in find_quantities(text) for literal in quantity.literals}


def without_a_needed_sentence(problem: Problem) -> Problem | None:
    """A sentence is needed if it alone gives a number of the true program. The last one, which asks, always stays."""
    if problem.program is None or problem.kind != "word":
        return None
    sentences = SENTENCE_BREAK.split(problem.question)
    used = {node.text for node in walk(*parse(problem.program)) if isinstance(node, Num)}
    rests = [" ".join(sentences[:n] + sentences[n + 1 :]) for n in range(len(sentences) - 1)]
    lacking = [rest for n, rest in enumerate(rests) if used & _values(sentences[n]) - _values(rest)]
    if not lacking:
        return None
    return replace(problem, question=random.Random(problem.question).choice(lacking), program=None)
