"""Reads a calculation, a conversion or some algebra, with the request around it, as a program."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from .errors import ProgramError
from .input_expressions import BLANK_NAME, HUNDRED, is_whole, names_in, percentage
from .input_notation import FRACTION, Notation, NotRead
from .input_phrases import Phrases
from .input_readings import Reading, Wanted, in_scientific_notation, with_percent_sign
from .limits import MAX_PROGRAM_LEXEMES
from .program_executor import MANY_SOLUTIONS, NO_SOLUTION
from .program_syntax import Binary, Call, Converted, Measured, Name, Neg, Node, Num, Program, rewrite, unparse, walk
from .units import Unit, read_unit
from .values import Scalar, Several, decimal_places

_RELATIONS = ("=", "<", ">", "<=", ">=")
_TASKS = ("factorise", "expand", "simplify")
_FRAME = ("ask", "solve", "write", "filler", "if", "in", "then", "and", ",", ";", ":", ".", "?", *_TASKS)
# These may mean something other than what the executor takes them for, or convert only by a convention.
_VAGUE_UNITS = {"oz", "lb", "quarter", "month", "year", "decade", "century"}
_PROPORTION = re.compile(r"(?<![\w.)/])([\w./]+) ?: ?([\w./]+) ?(?:=|::) ?([\w./]+) ?: ?([\w/]+(?:\.\d+)?)")
# Dates, spans of years, telephone numbers and names such as 7-Eleven.
_NO_CALCULATION = re.compile(
    r"\d\d?([-/])\d\d?\1(?:19|20)\d\d|\d{3}-\d{3}-\d{4}|(?:19|20)\d\d-\d\d?-\d|^(?:19|20)\d\d-(?:19|20)?\d\d$"
    r"|\d-[A-Z][a-z]"
)


@dataclass
class _Clauses:
    """`facts` are equations and inequalities, `goals` what is asked for, and `frame` the kinds of words around them."""

    facts: list[Binary] = field(default_factory=list)
    goals: list[Node] = field(default_factory=list)
    frame: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)


def _clauses(text: str, notation: Notation) -> _Clauses:
    reader = Phrases(text, notation)
    found = _Clauses(kinds={token.kind for token in reader.tokens})
    while reader.ahead().kind != "end":
        start = reader.place
        while reader.ahead().kind in _FRAME or (reader.ahead().kind == "the" and reader.ahead(1).kind in _FRAME):
            is_decimal_comma = reader.ahead().kind == "," and reader.ahead(1).tight and reader.ahead(1).kind == "number"
            if is_decimal_comma and reader.ahead(-1).kind == "number":
                raise NotRead
            found.frame.add(reader.expect("the", *_FRAME).kind)
        if reader.ahead().kind == "end":
            break
        if start and reader.place == start:
            raise NotRead
        is_asked = reader.ahead(-1).kind == "ask" and reader.ahead().kind == "letter" and reader.ahead(1).kind == "="
        sides, signs = [reader.expression()], []
        while sign := reader.take(*_RELATIONS):
            signs.append(sign.kind)
            is_open = sign.kind == "=" and reader.ahead().kind in ("end", ",", ";", ".", "?", "if")
            sides.append(BLANK_NAME if is_open else reader.expression())
        if signs == ["="] and BLANK_NAME in sides and BLANK_NAME.name not in names_in(sides[sides[0] == BLANK_NAME]):
            found.goals.append(sides[sides[0] == BLANK_NAME])
            found.frame.add("=")
        elif len(signs) > 1 + ("=" not in signs):
            raise NotRead
        else:
            found.facts += [Binary(sign, *pair) for sign, pair in zip(signs, pairwise(sides), strict=True)]
            found.goals += sides[:1] * (is_asked or not signs)
    return found


def _substituted(body: Node, name: Node, value: Node) -> Node:
    node = rewrite(body, lambda part: value if part == name else part)
    if any(count > MAX_PROGRAM_LEXEMES for count, _ in enumerate(walk(node))):
        raise ProgramError(f"The program is too long; the limit is {MAX_PROGRAM_LEXEMES} symbols.")
    return node


def _apply_functions(found: _Clauses, names: frozenset[str]) -> None:
    """Takes out `f(x) = ...`, and writes out each `f(3)`."""
    definitions: dict[str, tuple[Node, Node]] = {}
    for fact in list(found.facts):
        match fact:
            case Binary("=", Call(name, (Name() as variable,)), body) if name in names - set(definitions):
                if any(isinstance(node, Call) and node.name in names for node in walk(body)):
                    raise NotRead
                definitions[name] = variable, body
                found.facts.remove(fact)

    def applied(node: Node) -> Node:
        if not isinstance(node, Call) or node.name not in names:
            return node
        if node.name not in definitions:
            raise NotRead
        return _substituted(definitions[node.name][1], definitions[node.name][0], node.arguments[0])

    found.goals = [rewrite(goal, applied) for goal in found.goals]
    found.facts = [Binary(f.operator, rewrite(f.left, applied), rewrite(f.right, applied)) for f in found.facts]


def _units(*nodes: Node) -> list[Unit]:
    return [node.unit for node in walk(*nodes) if isinstance(node, Measured)]


def _implied_notation(goal: Node, found: _Clauses, text: str) -> str:
    """A question in fractions gets its answer in them."""
    has_decimal = any(isinstance(node, Num) and "." in node.text for node in walk(goal))
    match goal:
        case _ if percentage(goal):
            return "percent"
        case _ if has_decimal or "%" in found.kinds or _units(goal):
            return "decimal" if has_decimal and "pi" not in found.kinds else ""
        case _ if "mixed" in found.kinds:
            return "mixed"
        case _ if "simplify" in found.frame:
            return "simplest"
        case Binary("/", Num(top), Num(bottom)) if int(bottom) and FRACTION not in text:
            return "decimal" if decimal_places(Fraction(int(top), int(bottom))) is not None else ""
    return "fraction" if found.kinds & {"fraction", FRACTION} and "half" not in text.lower() else ""


def _is_scientific(goal: Node, text: str) -> bool:
    """Standard form is a × 10^n in some countries and plain digits in others, so it is what was not given."""
    tens = [node for node in walk(goal) if isinstance(node, Binary) and (node.operator, node.left) == ("^", Num("10"))]
    is_plain = isinstance(goal.operand if isinstance(goal, Neg) else goal, Num)
    is_in_digits = bool(re.search(r"\d", text)) and not re.search(r"\d [a-z]+$", text)
    is_expanded = isinstance(goal, Binary) and goal.operator == "+" and "." not in text and len(tens) != 2
    return (is_plain and is_in_digits) or (len(tens) > 1 and not is_expanded)


def calculation(goal: Node, wanted: Wanted) -> Reading:
    """An expression without unknowns, in the form that is wanted."""
    if not wanted.unit and {"nickel", "dime"} & set(map(str, _units(goal))) and "/" not in unparse((goal,)):
        wanted = replace(wanted, unit=read_unit("dollar"))
    if wanted.unit:
        if not _units(goal):
            raise NotRead
        goal = Converted(goal, wanted.unit)
    units = [*_units(goal), *filter(None, [wanted.unit])]
    if len({unit.dimension for unit in units}) > 1 and _VAGUE_UNITS & set(map(str, units)):
        raise NotRead
    if wanted.notation == "percent":
        return Reading((percentage(goal) or Binary("*", goal, HUNDRED),), wanted, with_percent_sign)
    if wanted.notation == "remainder":
        if not (isinstance(goal, Binary) and goal.operator == "/" and is_whole(goal.left) and is_whole(goal.right)):
            raise NotRead
        goal = Call("divide", (goal.left, goal.right))
    if wanted.notation == "scientific" and units:
        raise NotRead
    return Reading((goal,), wanted, in_scientific_notation if wanted.notation == "scientific" else None)


def _without_facts(found: _Clauses, text: str, wanted: Wanted, notation: Notation) -> Reading:
    if len(found.goals) != 1 or BLANK_NAME in walk(*found.goals):
        raise NotRead
    (goal,), task = found.goals, next((task for task in _TASKS if task in found.frame), None)
    if names_in(goal):
        letters = [node for node in walk(goal) if isinstance(node, Name)]
        can_be_tidied = len(letters) > len(set(letters)) or found.kinds & {"(", "*"}
        is_asked = task or wanted.notation == "simplest" or (can_be_tidied and not found.frame & {"solve", "if"})
        if not is_asked or wanted not in (Wanted(), Wanted(notation="simplest")):
            raise NotRead
        return Reading((Call(task or "simplify", (goal,)),), wording=lambda _, text: notation.with_own_letters(text))
    operations = found.kinds - {*_FRAME, "the", "=", "_", "number", "money", "unit", "mixed", "%", "pi"}
    is_negative = operations == {"-"} and not isinstance(goal, Binary)
    is_lone = not operations or is_negative or (operations == {"fraction"} and not found.frame)
    if re.search(r"\d ?: ?\d", text):
        is_lone = False
        if not re.search(r"(?i)[-+×*=]|calc|work|eval", text):
            raise NotRead  # It may be a ratio.
    if task in ("factorise", "expand"):
        raise NotRead
    if wanted == Wanted() and (is_lone or ("write" in found.frame and "ask" not in found.frame)):
        raise NotRead
    if wanted.notation == "standard":
        wanted = replace(wanted, notation="scientific" if _is_scientific(goal, text) else "ordinary")
    if not wanted.notation and (not wanted.rounding or percentage(goal)):
        wanted = replace(wanted, notation=_implied_notation(goal, found, text))
    return calculation(goal, wanted)


def _with_a_blank(fact: Binary, wanted: Wanted) -> Reading:
    nodes = list(walk(fact))
    if nodes.count(BLANK_NAME) > 1 or fact.operator != "=" or len(names_in(fact)) > 1 or wanted.unit:
        raise NotRead
    for gap, other in ((fact.left, fact.right), (fact.right, fact.left)):
        if isinstance(gap, Measured) and gap.operand == BLANK_NAME:
            return calculation(other, replace(wanted, unit=gap.unit)) if _units(other) else calculation(other, wanted)
        if percentage(gap) == BLANK_NAME:
            return calculation(other, replace(wanted, notation="percent"))
    units, unknown = _units(fact), Name("x")
    own = next((node.unit for node in nodes if isinstance(node, Measured) and node.operand == BLANK_NAME), None)
    is_sum = all(node.operator in "+-=" for node in nodes if isinstance(node, Binary) and _units(node))
    if len(set(units)) > 1 and not (own and is_sum):
        raise NotRead
    unit = own or (units[0] if units and is_sum and all(n.operator in "+-=" for n in nodes if _has_blank(n)) else None)

    def bare(node: Node) -> Node:
        if isinstance(node, Measured):
            return node.operand if unit in (None, node.unit) else Converted(node, unit or node.unit)
        return unknown if node == BLANK_NAME else node

    is_percent = any(percentage(node) == BLANK_NAME for node in nodes)
    program = (rewrite(fact, bare), Measured(unknown, unit) if unit else unknown)
    return Reading(program, wanted, with_percent_sign if is_percent else None)


def _has_blank(node: Node) -> bool:
    return isinstance(node, Binary) and BLANK_NAME in walk(node)


def _in_order(facts: list[Binary]) -> Program:
    """Given values come first, so that the working shows them put in, unless an equation would then go unchecked."""
    equations = [fact for fact in facts if fact.operator == "="]
    given = [fact for fact in equations if isinstance(fact.left, Name) and not names_in(fact.right)]
    others = [fact for fact in facts if fact not in given]
    others.sort(key=lambda fact: fact.operator != "=")
    if len(names_in(*given)) < len(given) or any(set(names_in(fact)) <= set(names_in(*given)) for fact in others):
        raise NotRead
    return (*given, *others)


def _with_facts(found: _Clauses, wanted: Wanted, notation: Notation) -> Reading:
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
    if equations < len(names) or (len(goals) > 1 and not are_names):
        raise NotRead
    asked = goals or [Name(name) for name in sorted(names)]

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
    text = _PROPORTION.sub(r"(\1)/(\2) = (\3)/(\4)", text) if text.count(":") > 1 else text
    found = _clauses(text, notation)
    if notation.functions:
        _apply_functions(found, notation.functions)
    return _with_facts(found, wanted, notation) if found.facts else _without_facts(found, text, wanted, notation)
