"""TAT-QA's exact match, and the scale that an answer of ours implies."""

import math
import re
import string
from collections import Counter
from collections.abc import Sequence

from ..data.canonical_form import to_tree
from ..processing.program_syntax import Binary, Call, Node, Num, Text, children, parse
from ..processing.records import Problem
from ..processing.tables import flatten
from .financial_programs import places

_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "percent": 0.01}
_STATED = {
    "thousand": r"thousands|in thousand|['’$£€(] ?000s?\b|\b000s|[$€£]k\b",
    "million": r"millions|[$€£] ?m(?:n|illion)?\b|\b(?:in|usd|eur|rmb) ?'?m(?:illion)?\b",
    "billion": r"billions|[$€£] ?b(?:n|illion)\b",
}
_UNSCALED = r"(?i)\bper\b|price|\(in years"


def with_scale(span: str, scale: str) -> str:
    return f"{span} {scale}" if scale and "%" not in span else span


def without_scale(span: str) -> str:
    return re.sub(rf"(?: (?:{'|'.join(_SCALES)}))+$| ?%$", "", span)


def _number(span: str, places: int) -> float | None:
    first, *rest = re.sub(r"['\"\\$€£¥%(),\[\]]", "", span).lower().split() or [""]
    scales = [size for word in rest for name, size in _SCALES.items() if name in word]
    if not re.fullmatch(r"[-+]?\d*\.?\d+", first) or (rest and not any(name in rest[0] for name in _SCALES)):
        return None
    number = float(first) * (-1 if re.search(r"\([\d.\s]+\)", span) else 1)
    return number / 100 if "%" in span else round(number, places) * math.prod(scales)


def _normal(span: str, places: int = 2) -> str:
    if (number := _number(span, places)) is not None:
        return f"{round(number, 4) + 0:.4f}"
    words = span.lower().translate(str.maketrans("", "", string.punctuation)).split()
    return " ".join(word for word in words if word not in ("a", "an", "the"))


def is_match(predicted: Sequence[str], gold: Sequence[str]) -> bool:
    """Spans carry their scale as a last word. A lone number without one is also tried unrounded, as a percentage."""
    wanted = sorted(map(_normal, gold))
    return sorted(map(_normal, predicted)) == wanted or (len(predicted) == 1 and [_normal(predicted[0], 4)] == wanted)


def _stated_scale(problem: Problem) -> str:
    """By the table, else by a note such as `in millions` in the passage, else by the question."""
    for text in (flatten(problem.table) if problem.table else "", problem.context or ""):
        found = {match.start(): name for name, sign in _STATED.items() if (match := re.search(sign, text.lower()))}
        if found:
            return found[min(found)]
    return "percent" if re.search("%|percent", f"{problem.question} {problem.table and problem.table.title}") else ""


def _looked_up(node: Call, problem: Problem) -> str:
    """The labels of a look-up, and the cells that it takes."""
    keys = [key.text for key in node.arguments if isinstance(key, Text)]
    cells = places(problem.table, "") if problem.table else []
    return " ".join([*keys, *(cell.text for cell in cells if set(keys) <= {cell.row, cell.column})])


def _scales(node: Node, problem: Problem) -> list[str]:
    """The scale of each amount that is added up in a result."""
    match node:
        case Call("growth") | Binary("*", _, Num("100")):
            return ["percent"]
        case Call("count" | "greatest" | "least"):
            return [""]
        case Binary("/", left, right):
            return _scales(left, problem) if isinstance(right, Num) and len(right.text) == 1 else [""]
        case Num(text):
            digits = ",?".join(map(re.escape, text))
            after = re.search(rf"(?<![\d.]){digits} ?(%|{'|'.join(_SCALES)})", problem.context or "")
            is_year = re.fullmatch(r"(?:19|20)\d\d", text)
            return [after[1].replace("%", "percent") if after else "" if is_year else _stated_scale(problem)]
        case Call("cell" | "row" | "column"):
            line = _looked_up(node, problem)
            return ["percent" if "%" in line else "" if re.search(_UNSCALED, line) else _stated_scale(problem)]
    return [scale for child in children(node) for scale in _scales(child, problem)]


def implied_scale(program: str | None, problem: Problem) -> str:
    """Read from the program and the problem's own text. An answer in words must state its own."""
    scales = _scales(to_tree(parse(program)), problem) if program else []
    return Counter(scales).most_common(1)[0][0] if scales else ""
