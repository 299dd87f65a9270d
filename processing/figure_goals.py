"""Holds the facts that the model wrote, and above all their goal, against the question."""

import re

from .figure_syntax import Fact, parse_facts, unparse_facts

SOLID = "Solids are not constructed. Type their lengths into the question."
_ASKING = re.compile(r"(?i:\b(?:find|what|calculate|work out|determine|compute|express|how|then))\b")
_CLAUSE_END = re.compile(r"\b(?:if|given|when|where|whose|with)\b|[.?;](?: |$)")
_RATIO = re.compile(r"\b(sin|cos|tan)(?:i?n?e of)? ?(?:∠|angle)? ?([A-Z]{3}|[A-Z])\b(?! ?[-+*/=^])")
_EXTREME = re.compile(
    r"\b(?:(long|larg|great|bigg)|short|small)(?:er|est) (?:interior )?(side|leg|base|diagonal|angle)\b"
)
_ARC_LENGTH = re.compile(r"\barc length|\blength of (?:the )?(?:minor |major )?(?:arc|⌒|\\widehat)")
_SUM_OR_DIFFERENCE = re.compile(r"\b(?:un|not )shaded|^ much (?:\w+er|more|less)\b|\bthe (?:difference|sum)\b")


def is_about_a_solid(question: str) -> bool:
    return bool(re.search(r"(?i)\b(?:volume|(?:surface|lateral) area)s?\b", question))


def _request(question: str) -> str:
    """The clause that asks."""
    return _CLAUSE_END.split(_ASKING.split(question)[-1])[0]


def _goal(goal: str, request: str) -> str:
    ratios, extreme = _RATIO.findall(request), _EXTREME.search(request)
    if len(ratios) == 1 and re.fullmatch(r"(?:(?:sin|cos|tan) )?angle(?: [A-Z]+)?", goal):
        return "{} angle {}".format(*ratios[0])
    if extreme and goal == extreme[2]:
        return f"{'largest' if extreme[1] else 'smallest'} {goal}"
    if _ARC_LENGTH.search(request) and re.fullmatch(r"(?:major )?arc(?: [A-Z]+| length)?", goal):
        return f"length {goal.removesuffix(' length')}"
    if re.search(r"\bshaded\b", request) and goal in ("area", "area figure"):
        return "area shaded"
    return goal


def _with_ratio(written: str, question: str) -> str:
    """Sides or angles in the ratio 2 : 3 are 2k and 3k."""
    ratio = re.search(r"\d+(?: ?: ?\d+)+", question)
    if not ratio or re.search(r"\bk\b|\dk", written):
        return written
    terms = "; ".join(rf"[a-z]+ = {term}" for term in re.findall(r"\d+", ratio[0]))
    return re.sub(rf"\b{terms}(?=;)", lambda sizes: re.sub(r"\d+", r"\g<0>k", sizes[0]), written, count=1)


def as_asked(facts: tuple[Fact, ...], question: str) -> tuple[Fact, ...]:
    """Puts back the words that the model tends to drop.

    >>> as_asked(parse_facts("rhombus; side = 6; angle = 60; find diagonal"), "Find its longer diagonal.")[-1].text
    'find largest diagonal'
    """
    written = _with_ratio(unparse_facts(facts), question)
    if re.search(r"\bsemi-?circle", question) and not re.search(r"(?<!-)\bcircle|⊙", question):
        written = re.sub(r"\b(area|perimeter) circle\b", r"\1 semicircle", written)
    given, find, goal = written.rpartition("find ")
    if not find:
        return facts
    return parse_facts(given + find + _goal(goal, _request(question)))


def misses_a_measure(facts: tuple[Fact, ...], question: str) -> bool:
    """A circle's diameter or circumference is easily written as its radius."""
    written = unparse_facts(facts).replace("perimeter", "circumference")
    return any(word not in written for word in re.findall(r"\b(diameter|circumference)\b[^.,\dA-Z]*\d", question))


def misses_the_goal(facts: tuple[Fact, ...], question: str) -> bool:
    goal, request = unparse_facts(facts).rpartition("find ")[2], _request(question)
    asked = re.match(r"(?:'s| is)? (?:the|its) (?:total |exact )?(area|perimeter|circumference)\b", request)
    if asked and len(goal) > 1 and asked[1].replace("circumference", "perimeter") not in goal:
        return True
    return bool(_SUM_OR_DIFFERENCE.search(request)) and not re.search("[-+]", goal)
