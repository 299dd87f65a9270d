"""Marks an expression, an inequality, or the statement that there is no one solution."""

import re

from ..processing.answer_comparing import is_close, paired
from ..processing.answer_reading import DENIAL, find_readings
from ..processing.answer_reading_maths import (
    TURNED,
    Bound,
    Expression,
    brackets,
    can_cancel,
    equal_formulas,
    read_bounds,
    read_expression,
    work_left,
)
from ..processing.input_maths_tokens import PHRASES
from ..processing.program_equations import SIGNS
from ..processing.program_executor import MANY_SOLUTIONS, NO_SOLUTION
from .claims import Given, in_signs
from .marks import AGREES, DISAGREES, RIVALS, UNREAD, Key, Mark, wrong_form

_SAYINGS = {
    NO_SOLUTION.text: r"(?<!I have )\bno (?:real |possible )?(?:solution|root|answer|value)s?\b|^(?:none|impossible)\b"
    r"|[∅Ø]|\\emptyset|\{ ?\}|\bempty set|(?:not|n't) have (?:a|any) (?:real )?solution",
    MANY_SOLUTIONS.text: r"\binfinit\w+|\b(?:all|any|every) (?:real|value|number)|\balways true|\bidentity|ℝ",
}
_SPOKEN = (
    (r"(?:^| )(?:is )?(?=(?:greater|more|bigger|larger|less|smaller) than)", " is "),
    *((PHRASES[kind], SIGNS.get(kind, kind)) for kind in ("<=", ">=", "<", ">")),
    (r"(?<=[a-z]) squared\b", "^2"),
)
_IN_BRACKETS = Mark("unsure", "The given answer is equal to the solution, but its brackets are not multiplied out.")
_INTERVAL = re.compile(r"([(\[])([^,()\[\]]+), ?([^,()\[\]]+)([)\]])\.?$")


def _with_signs(text: str) -> str:
    for spoken, sign in _SPOKEN:
        text = re.sub(spoken, sign, text, flags=re.IGNORECASE)
    return text


def _comparison(given: Given, key: Key) -> Mark:
    """For the sign between two numbers, which the given answer may write in either order."""
    text = re.sub(r"(?i)(?:is |are )?(?:equals?(?: to)?|the same(?: as)?)", "=", _with_signs(given.conclusion))
    signs, values = re.findall("[<>=≤≥≠]", text), [reading.value for reading in find_readings(text)]
    sides = [reading.value for reading in key.stated[-2:]]
    if len(signs) != 1 or given.is_hedged or DENIAL.search(text) or values not in ([], sides, sides[::-1]):
        return UNREAD
    is_turned = values not in ([], sides)
    return AGREES if (signs[0].translate(TURNED) if is_turned else signs[0]) == key.answer else DISAGREES


def _written(given: Given, letters: set[str]) -> list[str]:
    """The stretches of symbols in the conclusion. A word is not one, unless it is a product of the unknowns."""
    text = _with_signs(given.conclusion)
    text = re.sub(
        r"[A-Za-z]{2,}",
        lambda word: word[0] if set(word[0].lower()) <= letters or word[0] in ("pi", "and") else ";",
        re.split(r"\b(?:so|then|therefore|hence)\b|→|->", in_signs(text))[-1],
    )
    pieces = [piece.strip(" .,:$") for piece in re.split("[;:]", text)]
    return [piece for piece in pieces if re.search(r"\w", piece) and piece != "I"]


def _inequality(expected: frozenset[Bound], written: str) -> Mark:
    name = min(name for name, _, _ in expected)
    if interval := _INTERVAL.search(written):
        low = f"{name} >{'=' * (interval[1] == '[')} {interval[2]}"
        high = f"{name} <{'=' * (interval[4] == ']')} {interval[3]}"
        written = " and ".join(bound for bound in (low, high) if "∞" not in bound)
    if (bounds := read_bounds(written)) is None:
        return UNREAD if re.search("[<>≤≥]", written) or not find_readings(written) else DISAGREES
    is_same = paired(list(expected), list(bounds), lambda a, b: a[:2] == b[:2] and is_close(a[2], b[2]), ordered=False)
    return AGREES if is_same else DISAGREES


def _expression(expected: Expression, written: str, key: Key) -> Mark:
    given = read_expression(re.sub(r"(?<![\d.^/])(?<!\^-)1(?=[a-z])", "", written.rpartition("=")[2].strip()))
    if given is None:
        return UNREAD
    if not equal_formulas(expected.formula, given.formula):
        return DISAGREES
    if "factorise(" in key.program or re.search(r"(?i)\bfactor(?:i[sz]e)?\b", key.form.request):
        return AGREES if brackets(given.node) == brackets(expected.node) else wrong_form("it fully factorised")
    ours, theirs = work_left(given.node), work_left(expected.node)
    if can_cancel(given.node):
        return wrong_form("its simplest form")
    if all(a <= b for a, b in zip(ours, theirs, strict=True)):
        return AGREES
    has_own_brackets = ours[2] > theirs[2] and "(" not in key.problem.question
    return _IN_BRACKETS if has_own_brackets else wrong_form("it multiplied out and simplified")


def mark_algebra(given: Given, key: Key) -> Mark | None:
    """None if the solution is not of these kinds."""
    if key.answer in ("<", ">", "="):
        return _comparison(given, key)
    said = [text for text, words in _SAYINGS.items() if re.search(words, given.conclusion, re.IGNORECASE)]
    if key.answer in _SAYINGS:
        rest = re.sub(_SAYINGS[key.answer], "", given.conclusion, flags=re.IGNORECASE)
        if said == [key.answer]:
            return RIVALS if given.is_hedged or re.search(r"\bor\b|\bnot\b", rest) else AGREES
        return DISAGREES if said or find_readings(rest) else UNREAD
    bounds, letters = read_bounds(key.answer), set(re.findall("[a-z]", key.answer.lower()))
    is_rewritten = letters and re.search(r"\b(?:expand|simplify|factorise)\(", key.program)
    expression = read_expression(key.answer) if is_rewritten else None
    if not (bounds or expression):
        is_denial = said and given.conclusion.lower().strip(".") != "none" and not find_readings(given.conclusion)
        return DISAGREES if is_denial and find_readings(key.answer) else None
    written = _written(given, letters)
    if given.is_hedged or DENIAL.search(given.conclusion) or re.search(r"\bor\b(?! equal)", given.conclusion):
        return RIVALS
    if not written or (re.search(r"\d (?:of|is [a-z]+ than) ", in_signs(given.conclusion)) and expression):
        return UNREAD
    return _expression(expression, written[-1], key) if expression else _inequality(bounds or frozenset(), written[-1])
