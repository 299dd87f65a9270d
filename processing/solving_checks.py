"""Spots text that the model is not made for, so that it gets no confident number."""

import re

from .quantities import find_quantities
from .records import BLANK, Problem

_CALCULUS = re.compile(
    r"[∫∂∑]|\bd\w?/d[a-z]\b|\blim\b|\b(?:anti)?derivative of\b|\bdifferentiate\b"
    r"|\bintegra(?:te|l of)\b|\blimit of .* as\b",
    re.IGNORECASE,
)
_UNKNOWN = r"(?<![A-Za-z/'.])[a-z](?![A-Za-z'])"
_TERM_WITH_UNKNOWN = rf"{_UNKNOWN} ?(?:\^|[-+*] ?[\d(])|\d[xyz](?![A-Za-z\d]| \d)|[\d)] ?[-+] ?\d*[xyz]\b"
_SYMBOLIC = re.compile(rf"\b(?i:factor(?:i[sz]e)?|expand|simplify|solve)\b[^.?]*(?:{_TERM_WITH_UNKNOWN})")
_EQUATION = re.compile(rf"(?:{_TERM_WITH_UNKNOWN})[^.,?=]{{0,40}}=")
_REQUEST = re.compile(
    r"\?|\(\s*\)|=\s*$|\b(?:how|what|which|who|when|find|calculate|compute|work out|evaluate|determine|solve|simplify"
    r"|convert|change|express|round|add|subtract|take|multipl\w+|divided?|increase|decrease|reduce|half|twice|double|square\w*|cubed|power|percent|give|tell|estimate|sum|total|average|mean|median|plus|minus|times)\b",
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
        return "Calculus is outside what UniMath solves: it answers with one number, time or choice."
    if _SYMBOLIC.search(problem.question):
        return "Symbolic algebra is outside what UniMath solves: it answers with one number, time or choice."
    if problem.kind == "word" and not problem.context and not find_quantities(problem.question):
        return "The text has no numbers, so it is not a problem that UniMath solves. Give its numbers or its table."
    return None


def doubt(problem: Problem) -> str | None:
    """Why an answer cannot be trusted whatever the model thinks, if so."""
    if problem.kind in ("proof", "headline"):
        return None
    question = problem.question
    if comma := _DECIMAL_COMMA.search(question):
        return f"{comma[0]} was read as two numbers. If it is one, write it with a decimal point."
    if _SECOND_QUESTION.search(question):
        return "This looks like several questions. Ask one at a time."
    if problem.kind == "word" and _EQUATION.search(question):
        return "This looks like an equation in an unknown, which UniMath is not made to solve."
    is_bare_calculation = len(re.findall(r"[A-Za-z]{3,}", question)) <= 3 and re.search(r"[-+*/×÷^√%!]| x ", question)
    if problem.kind == "word" and not (_REQUEST.search(question) or BLANK in question or is_bare_calculation):
        return "The text does not seem to ask a question."
    return None
