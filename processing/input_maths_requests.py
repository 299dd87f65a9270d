"""Reads a request as a program: its equations, inequalities or blank, or else its calculation."""

import re
from dataclasses import replace

from .input_maths_calculations import calculation, without_facts
from .input_maths_clauses import Clauses, apply_functions, read_clauses
from .input_maths_expressions import BLANK_NAME, names_in, percentage, units_in
from .input_maths_notation import Notation, NotRead
from .input_maths_readings import Reading, Wanted, with_percent_sign
from .program_executor import MANY_SOLUTIONS, NO_SOLUTION
from .program_syntax import Binary, Call, Converted, Measured, Name, Neg, Node, Num, Program, rewrite, walk
from .values import Scalar, Several

_PROPORTION = re.compile(r"(?<![\w.)/])([\w./]+) ?: ?([\w./]+) ?(?:=|::) ?([\w./]+) ?: ?([\w/]+(?:\.\d+)?)")
_WHAT_VALUE = re.compile(
    r"(?i)^(?:what|which|find the) value of ([a-z]) (?:that |which )?(?:makes|satisfies|solves) (.+?)(?: true)?$"
)
# Dates, spans of years, telephone numbers, names such as 7-Eleven, and dashes for omitted terms.
_NO_CALCULATION = re.compile(
    r"\d\d?([-/])\d\d?\1(?:19|20)\d\d|\d{3}-\d{3}-\d{4}|(?:19|20)\d\d-\d\d?-\d|^(?:19|20)\d\d-(?:19|20)?\d\d$"
    r"|\d-[A-Z][a-z]|(?:[-+] ?){3}"
)
_PLACES = "thousands|hundreds|tens|ones|units"
_BY_PLACE = re.compile(rf"(?i)(?:what is )?(?:\d+ (?:{_PLACES}),? (?:and )?)+\d+ (?:{_PLACES})(?: ?= ?_?)?")
_SIGNED_ROOT = r"(?:[a-z]+ ){{0,2}}the {} (?:solution|root) (?:of|to) (?:the equation )?([^a-z]*([a-z])[^,]*)"
_NTH_TERM = r"(?:the )?nth term(?: of (?:a|the) sequence)? is (?:given by )?(.+?)[.,] (?:[a-z]+ ){1,2}(?:the|its) "
# Other ways to write what the grammar reads.
_REWORDED = {
    r"(?i)^from ([\d.,/ ]+?),? (?:subtract|take away|take) ([\d.,/ ]+)$": r"subtract \2 from \1",
    r"(?i)^((?:[a-z]+ ){0,3})(\d+) mod(?:ulo)? (\d+)(?= ?=|$)": r"\1remainder when \2 is divided by \3",
    r"(?i)\b(gcd|gcf|hcf|lcm)\((\d+),([1-9]\d*)\)": r"\1(\2, \3)",
    r"\((\d+!) ?(\d+!)\)": r"(\1 × \2)",
    r"(?<== )(\d+) _/(\d+)$": r"\1 + _/\2",
    r"^_ ?[÷/] ?(\d+) = (\d+) ?(?:[rR]|remainder) ?(\d+)$": r"\2 × \1 + \3",
    r"(?i)^us(?:e|ing) the (?:formula|equation|rule) ([^,]+?),? (?:to )?(?=find|calculate|work out)": r"\1. ",
    rf"(?i)^{_SIGNED_ROOT.format('positive')}$": r"solve \1, \2 > 0",
    rf"(?i)^{_SIGNED_ROOT.format('negative')}$": r"solve \1, \2 < 0",
    rf"(?i)^{_NTH_TERM}(\d+)(?:st|nd|rd|th) term$": r"evaluate \1 when n = \2",
}


def _with_a_blank(fact: Binary, wanted: Wanted) -> Reading:
    nodes = list(walk(fact))
    if nodes.count(BLANK_NAME) > 1 or fact.operator != "=" or len(names_in(fact)) > 1 or wanted.unit:
        raise NotRead
    for gap, other in ((fact.left, fact.right), (fact.right, fact.left)):
        if isinstance(gap, Measured) and gap.operand == BLANK_NAME:
            return calculation(other, replace(wanted, unit=gap.unit)) if units_in(other) else calculation(other, wanted)
        if percentage(gap) == BLANK_NAME:
            return calculation(other, replace(wanted, notation="percent"))
    units, unknown = units_in(fact), Name("x")
    own = next((node.unit for node in nodes if isinstance(node, Measured) and node.operand == BLANK_NAME), None)
    is_sum = all(node.operator in "+-=" for node in nodes if isinstance(node, Binary) and units_in(node))
    if len(set(units)) > 1 and not (own and is_sum):
        raise NotRead
    is_added = all(node.operator in "+-=" for node in nodes if isinstance(node, Binary) and BLANK_NAME in walk(node))
    unit = own or (units[0] if units and is_sum and is_added else None)

    def bare(node: Node) -> Node:
        if isinstance(node, Measured):
            return node.operand if unit in (None, node.unit) else Converted(node, unit or node.unit)
        return unknown if node == BLANK_NAME else node

    is_percent = any(percentage(node) == BLANK_NAME for node in nodes)
    program: Program = (rewrite(fact, bare), Measured(unknown, unit) if unit else unknown)
    return Reading(program, wanted, with_percent_sign if is_percent else None)


def _in_order(facts: list[Binary]) -> Program:
    """Given values come first, so that the working shows them put in, unless an equation would then go unchecked."""
    equations = [fact for fact in facts if fact.operator == "="]
    given = [fact for fact in equations if isinstance(fact.left, Name) and not names_in(fact.right)]
    others = [fact for fact in facts if fact not in given]
    others.sort(key=lambda fact: fact.operator != "=")
    if len(names_in(*given)) < len(given) or any(set(names_in(fact)) <= set(names_in(*given)) for fact in others):
        raise NotRead
    return (*given, *others)


def _with_facts(found: Clauses, wanted: Wanted, notation: Notation) -> Reading:
    facts, names = found.facts, names_in(*found.facts)
    if wanted.notation in ("percent", "scientific", "standard", "remainder") or found.frame & {"factorise", "expand"}:
        raise NotRead
    if BLANK_NAME.name in names:
        if len(facts) > 1 or found.goals:
            raise NotRead
        return _with_a_blank(facts[0], wanted)
    if len(names) == 1 and found.goals in ([Name(names[0].removeprefix("big_"))], [Name(f"big_{names[0]}")]):
        found.goals = []
    goals, equations = list(dict.fromkeys(found.goals)), sum(fact.operator == "=" for fact in facts)
    are_names = all(isinstance(goal, Name) for goal in goals)
    if not all(map(names_in, (*facts, *goals))) or not set(names_in(*goals)) <= set(names) or wanted.unit:
        raise NotRead
    if goals and not found.frame & {"ask", "solve", "if", "=", "simplify"}:
        raise NotRead
    is_only_stated = all(isinstance(fact.left, Name) and isinstance(fact.right, Num | Neg) for fact in facts)
    if is_only_stated and not goals and not found.frame & {"ask", "solve"}:
        raise NotRead
    if not equations and len(names) == 1 and are_names and not wanted.rounding:
        return Reading(tuple(facts), wanted, lambda _, text: _named(text, notation))
    # More equations than unknowns are separate questions.
    if equations != len(names) or (len(goals) > 1 and not are_names):
        raise NotRead
    given = [fact.left for fact in found.conditions if fact.operator == "=" and not names_in(fact.right)]
    asked = goals or [Name(name) for name in sorted(names) if Name(name) not in given]
    if not asked:
        raise NotRead

    def wording(value: Scalar, text: str) -> str:
        if value in (MANY_SOLUTIONS, NO_SOLUTION) and not are_names:
            raise NotRead  # The expression may have one value all the same.
        if len(asked) == 1 or not isinstance(value, Several):
            return text
        letters = [notation.with_own_letters(name) for name in names_in(*asked)]
        solutions = [zip(letters, values.split(", "), strict=True) for values in text.split(" or ")]
        return " or ".join(", ".join(f"{letter} = {shown}" for letter, shown in pairs) for pairs in solutions)

    return Reading((*_in_order(facts), asked[0] if len(asked) == 1 else Call("list", tuple(asked))), wanted, wording)


def _named(interval: str, notation: Notation) -> str:
    return interval if "solution" in interval else notation.with_own_letters(interval)


def read_request(text: str, wanted: Wanted, notation: Notation) -> Reading:
    if _NO_CALCULATION.search(text):
        raise NotRead
    for pattern, replacement in _REWORDED.items():
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=s)(?<!is),? (?:and )?(?=\d)", " + ", text) if _BY_PLACE.fullmatch(text) else text
    text = _PROPORTION.sub(r"(\1)/(\2) = (\3)/(\4)", text) if text.count(":") > 1 else text
    found = read_clauses(_WHAT_VALUE.sub(r"solve for \1: \2", text), notation)
    if notation.functions:
        apply_functions(found, notation.functions)
    return _with_facts(found, wanted, notation) if found.facts else without_facts(found, text, wanted, notation)
