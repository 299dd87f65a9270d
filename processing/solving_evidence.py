"""Signs that a program misreads its problem, or that the problem lacks a fact. None proves it, so each is weighed."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from .answer_forms import SENTENCE_BREAK, Form, asked_form
from .answer_writing import is_in_fractions
from .program_syntax import Binary, Call, Converted, Measured, Node, Num, Time, parse, walk
from .quantities import Quantity, find_quantities
from .records import Problem
from .solving_vote import Candidate
from .units import Unit, leading_unit
from .values import Number, Several, decimal_places, is_rounded

Evidence = dict[str, float]

# Where a fit starts, since most signs are too rare for a few rows to weigh. Set by judgement.
SIGN_WEIGHTS = {
    **dict.fromkeys(("negative", "broken_count", "past_the_whole", "only_copies", "yes_or_no"), -2.0),
    **dict.fromkeys(("unused_numbers", "units_clash", "ragged", "names_left_out", "one_number"), -1.0),
    **dict.fromkeys(("unused_number_words", "own_constants", "zero", "opens_midway"), -0.5),
}

# What a formula or a percentage brings with it.
_COMMON_CONSTANTS = ("1", "2", "100")
_SIZES = re.compile(r"\bhow (?:long|far|tall|high|wide|old|heavy)\b|\b(?:length|width|height|area|volume|age|speed)\b")
_SIGNED = re.compile(r"(?i)°|\b(?:degrees?|temperature|balance|profit|net|score|points?|change[ds]? by|account)\b")
_PART = re.compile(r"\b(?:left|remain\w*|rest)\b")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]{2,}")
_LOOKS_BACK = re.compile(
    r"(?:he|she|they|it|his|her|their|its|then|but|and|also|later|now|however|of (?:these|those|them))\b"
    r"|[^.]*\b(?:the (?:rest|remaining|remainder|other|next|second)|another|also|of them)\b",
    re.IGNORECASE,
)
_COMPARES = re.compile(r"\b(?:than|as (?:many|much|old|long)|times|twice|half)\b|%", re.IGNORECASE)
_PLAIN_WORD = re.compile(
    "many|much|what|does|have|will|were|[wc]ould|should|the(?:re|y|m|ir)|that|this|with|from|more|than|left|total|each"
    "|(?:al)?together|after|before|find|number|still|needs?|been|into|over|about|combined|both"
)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[a-z]{4,}", text.lower()) if not _PLAIN_WORD.fullmatch(word)}


def _unit_after(quantity: Quantity, question: str) -> Unit | None:
    rest = question[quantity.end :].lstrip(" -")
    found = None if re.match(r"in\b(?![.,])|(?:quarter|second)\b", rest) else leading_unit(rest)
    return found[0] if found else None


def _numbers(given: Sequence[Quantity], nodes: Sequence[Node]) -> Evidence:
    written = Counter(n.text if isinstance(n, Num) else str(n.clock) for n in nodes if isinstance(n, Num | Time))
    offered = Counter(literal for quantity in given for literal in quantity.literals)
    unused = [quantity for quantity in given if written.keys().isdisjoint(quantity.literals)]
    return {
        "unused_numbers": math.log1p(sum(not quantity.in_words for quantity in unused)),
        "unused_number_words": float(any(q.in_words and q.kind != "ordinal" and q.value not in (1, 2) for q in unused)),
        "own_constants": math.log1p(len(written.keys() - offered.keys() - set(_COMMON_CONSTANTS))),
        "repeated_numbers": math.log1p(sum(written[text] > count for text, count in offered.items())),
        "one_number": float(len(given) < 2),
        "only_copies": float(
            not any(isinstance(n, Call | Converted) or getattr(n, "operator", "=") != "=" for n in nodes)
        ),
    }


def _units(question: str, form: Form, given: Sequence[Quantity], nodes: Sequence[Node]) -> Evidence:
    """A bare sum of two units, or two units of one kind with nothing that could convert between them."""
    units = {text: unit for q in given if (unit := _unit_after(q, question)) for text in q.literals}
    sums = [(n.left, n.right) for n in nodes if isinstance(n, Binary) and n.operator in "+-"]
    pairs = [(units.get(a.text), units.get(b.text)) for a, b in sums if isinstance(a, Num) and isinstance(b, Num)]
    written = {node.text for node in nodes if isinstance(node, Num)}
    used = {unit for text, unit in units.items() if text in written} | ({form.unit} if form.unit else set())
    converts = any(isinstance(node, Measured | Converted | Time) for node in nodes)
    converts |= bool(written - {text for quantity in given for text in quantity.literals})
    is_mixed = len({unit.dimension for unit in used}) < len(used)
    return {"units_clash": float(any(a and b and a != b for a, b in pairs) or (is_mixed and not converts))}


def _result(problem: Problem, form: Form, given: Sequence[Quantity], candidate: Candidate) -> Evidence:
    request, value = form.request.lower(), candidate.value
    values = [v for v in (value.values if isinstance(value, Several) else [value]) if isinstance(v, Number)]
    sizes = [quantity.value for quantity in given if isinstance(quantity.value, Fraction)]
    counts_things = form.unit is None and "how many" in request
    whole: Number = 1 if re.search(r"\bprobability|\bwhat fraction", request) and "%" not in request else math.inf
    whole = 100 if re.search(r"\bwhat percent(?:age)? of\b", request) else whole
    if _PART.search(request) and not re.search(r"[*/(+]", candidate.program or ""):
        whole = max(sizes, default=whole)
    expects_parts = is_in_fractions(problem) or form.notation or form.step or re.search("probability|ratio", request)
    return {
        "negative": float(any(v < 0 for v in values) and all(size >= 0 for size in sizes)),
        "zero": float(0 in values) * (1 + bool(_SIZES.search(request))),
        "broken_count": float(counts_things and any(v % 1 for v in values)),
        "ragged": float(
            not expects_parts and any(is_rounded(v) or decimal_places(Fraction(v)) is None for v in values)
        ),
        "yes_or_no": float(isinstance(value, bool) and bool(re.search(r"\b(?:how|what|find)\b", request))),
        "past_the_whole": float(any(v > whole for v in values)),
    }


def _names_left_out(sentences: Sequence[str], request: str, written: set[str]) -> Iterator[str]:
    """Those that are asked about, though no number that the program uses is told of them."""
    for name in _NAME.findall(request):
        told = [quantity for sentence in sentences if name in sentence for quantity in find_quantities(sentence)]
        if not any(written.intersection(quantity.literals) for quantity in told):
            yield name


def _gaps(question: str, request: str, nodes: Sequence[Node]) -> Evidence:
    """A story that has lost a sentence refers to what it never told."""
    sentences = SENTENCE_BREAK.split(question)
    story = question.replace(request, "")
    asked = _stems(request) if story.strip() else set()
    first = next((sentence for sentence in sentences if find_quantities(sentence)), "")
    written = {node.text for node in nodes if isinstance(node, Num)}
    return {
        "names_left_out": float(any(_names_left_out(sentences, request, written))),
        "new_in_question": len(asked - _stems(story)) / max(1, len(asked)),
        "opens_midway": float(bool(_LOOKS_BACK.match(sentences[0]))),
        "opens_comparing": float(bool(_COMPARES.search(first))),
    }


def fitness(problem: Problem, candidate: Candidate) -> float:
    """In nats, to compare one problem's candidates by. Only an amount of something cannot be negative."""
    signs = oddities(problem, candidate)
    if not re.search(r"(?i)\bhow (?:many|much|long|far|old)\b", problem.question) or _SIGNED.search(problem.question):
        signs.pop("negative", None)
    return sum(SIGN_WEIGHTS.get(name, 0.0) * value for name, value in signs.items())


def oddities(problem: Problem, candidate: Candidate) -> Evidence:
    if problem.kind != "word" or problem.context or candidate.program is None:
        return {}
    question, nodes = problem.question, list(walk(*parse(candidate.program)))
    form, given = asked_form(question), find_quantities(question)
    return (
        _numbers(given, nodes)
        | _units(question, form, given, nodes)
        | _result(problem, form, given, candidate)
        | _gaps(question, form.request, nodes)
        | {"equations": float(bool(candidate.solutions)), "numbers": math.log1p(len(given))}
    )
