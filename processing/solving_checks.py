"""Spots text that the model is not made for, so that it gets no confident number."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from .program_executor import MANY_SOLUTIONS, NO_SOLUTION
from .quantities import find_quantities
from .records import BLANK, Problem
from .solving_evidence import fitness
from .solving_table_mending import mended
from .solving_tables import table_doubt as table_doubt
from .solving_vote import Candidate

# Under e^-5, so that any rival within the beam's default margin wins.
_WEIGHT_IN_DOUBT = 0.002
_WORTH_MENDING = 0.02
_CALCULUS = re.compile(
    r"[∫∂∑]|\bd\w?/d[a-z]\b|\blim ?[_(]|\blim\b.{0,20}(?:→|->)|\b(?:anti)?derivative of\b|\bintegral of\b"
    r"|\b(?:differentiate|integrate) (?:the function|\S*[\d^(=]|[a-z]\b[^ ]|[xyft]\b|sin|cos|ln)"
    r"|\blimit of .{0,80} as [a-z] (?:→|->|tends|approaches|goes)",
    re.IGNORECASE,
)
_UNKNOWN = r"(?<![A-Za-z/'.])[a-z](?![A-Za-z'])"
_TERM_WITH_UNKNOWN = rf"{_UNKNOWN} ?(?:\^|[-+*] ?[\d(])|\d[xyz](?![A-Za-z\d]| \d)|[\d)] ?[-+] ?\d*[xyz]\b"
_SYMBOLIC = re.compile(rf"\b(?i:factor(?:i[sz]e)?|expand|simplify)\b[^.?]*(?:{_TERM_WITH_UNKNOWN})")
_EQUATION = re.compile(rf"(?:{_TERM_WITH_UNKNOWN})[^.,?=]{{0,40}}=")
_REQUEST = re.compile(
    r"\?|\(\s*\)|=\s*$|(?:^|[.,] )(?:is|are|can|do|does|will|would|should)\b"
    r"|\b(?:hows?|whats?|which|whos?|when|find|calculate|compute|work out|evaluate|determine|solve|simpl[ie]\w+"
    r"|pick|put|mode|range|chance|probability|please|pls"
    r"|write|state|name|list|show|predict|share|split|count|arrange|order|compare|complete|decide|choose|check"
    r"|convert|change|express|round|add|subtract|take|multipl\w+|divided?|increase|decrease|reduce|half|twice|double|square\w*|cubed|power|percent|give|tell|estimate|sum|total|average|mean|median|plus|minus|times)\b",
    re.IGNORECASE,
)
# Words that bring their own numbers.
_IMPLIES_NUMBERS = re.compile(
    r"\b(?:\w+(?:agon|hedron)|(?:tri|rect)?angle|square|cube|cuboid|prism|pyramid|circle|quadrilateral|parallelogram"
    r"|rhombus|trapez\w+|probability|chance|die|dice|coin|prime|digit|degree|numbers?|how many|what fraction)s?\b",
    re.IGNORECASE,
)
_DECIMAL_COMMA = re.compile(r"(?<![\d,.(])\d+(?:\.\d{3})*,(?:\d{1,2}|\d{4,})(?![\d)]|,\d)")
_SECOND_QUESTION = re.compile(
    r"\b(?:how (?:many|much|long|far|old)|what (?:is|are|was))\b[^?]*(?:\?[^?]*|\band )"
    r"\b(?:how (?:many|much|long|far|old)|what (?:is|are|was))\b",
    re.IGNORECASE,
)


def refusal(problem: Problem) -> str | None:
    """Why no answer is attempted, if so."""
    if problem.kind == "proof" or (BLANK in problem.question and problem.context):
        return None
    if _CALCULUS.search(problem.question):
        return "Calculus is outside what UniMath solves."
    if _SYMBOLIC.search(problem.question):
        return "The algebra could not be read. Give the request and the expression alone, as in `Factorise x^2 - 9`."
    has_numbers = problem.choices or find_quantities(problem.question) or _IMPLIES_NUMBERS.search(problem.question)
    if problem.kind == "word" and not problem.context and not has_numbers:
        return "The text has no numbers, so it is not a problem that UniMath solves. Give its numbers or its table."
    return None


def doubt(problem: Problem) -> str | None:
    """Why an answer cannot be trusted whatever the model thinks, if so."""
    if problem.kind in ("proof", "headline"):
        return None
    question = problem.question
    if comma := _DECIMAL_COMMA.search(question):
        return f"{comma[0]} was read as two numbers. If it is one, write it with a decimal point."
    if spaced := next((found for found in find_quantities(question) if found.may_be_two), None):
        return f"{spaced.text} was read as one number. If it is two, put a word or a comma between them."
    if _SECOND_QUESTION.search(question):
        return "This leans on an earlier question. Ask it on its own, with all of its facts."
    is_bare_calculation = len(re.findall(r"[A-Za-z]{3,}", question)) <= 3 and re.search(r"[-+*/×÷^√%!]| x ", question)
    asks = problem.choices or BLANK in question or is_bare_calculation or _REQUEST.search(question)
    if problem.kind == "word" and not asks:
        return "The text does not seem to ask a question."
    return None


def candidate_doubt(problem: Problem, candidate: Candidate) -> str | None:
    """Why one of the model's programs cannot be trusted, if so."""
    if candidate.value in (NO_SOLUTION, MANY_SOLUTIONS):
        return "The facts as they were read do not fix one answer. Check that none is missing or contradictory."
    if problem.kind == "word" and not candidate.solutions and _EQUATION.search(problem.question):
        return "The question holds an equation that was not solved as one. Give the equation on its own."
    return table_doubt(problem, candidate.program) if candidate.program and candidate.answer is not None else None


def _by_fitness(problem: Problem, candidates: list[Candidate]) -> list[Candidate]:
    """The least odd keeps its probability."""
    fits = {n: fitness(problem, one) for n, one in enumerate(candidates) if one.answer is not None}
    best = max(fits.values(), default=0.0)
    weights = (math.exp(fits.get(n, best) - best) for n in range(len(candidates)))
    return [replace(one, probability=one.probability * weight) for one, weight in zip(candidates, weights, strict=True)]


def _by_doubt(problem: Problem, candidates: list[Candidate]) -> list[Candidate]:
    weighed = [replace(one, probability=one.probability * _WEIGHT_IN_DOUBT) if one.doubt else one for one in candidates]
    faulty = [one for one in candidates if (one.doubt or one.error) and one.probability >= _WORTH_MENDING]
    return weighed + [other for one in faulty for other in mended(problem, one)]


def checked(problem: Problem, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates with their doubts, best first. An odd one gives way, and one about a table may be mended."""
    doubted = [replace(one, doubt=candidate_doubt(problem, one)) for one in candidates]
    if problem.table is None and problem.kind != "word":
        return doubted
    weighed = _by_fitness(problem, doubted) if problem.table is None else _by_doubt(problem, doubted)
    return sorted(weighed, key=lambda one: (one.answer is None, -one.probability))
