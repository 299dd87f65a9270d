"""Reads a calculation, a conversion or an expression to rewrite as a program."""

import re
from dataclasses import replace
from fractions import Fraction

from .input_maths_clauses import FRAME, TASKS, Clauses
from .input_maths_expressions import BLANK_NAME, HUNDRED, is_whole, names_in, percentage, units_in
from .input_maths_notation import FRACTION, Notation, NotRead
from .input_maths_readings import Reading, Wanted, in_scientific_notation, in_two_units, with_percent_sign
from .program_syntax import Binary, Call, Converted, Name, Neg, Node, Num, children, unparse, walk
from .units import read_unit
from .values import decimal_places

# These may mean something other than what the executor takes them for, or convert only by a convention.
_VAGUE_UNITS = {"oz", "lb", "quarter", "month", "year", "decade", "century"}


def _is_product_of_measures(node: Node) -> bool:
    return isinstance(node, Binary) and node.operator == "*" and bool(units_in(node.left) and units_in(node.right))


def _implied_notation(goal: Node, found: Clauses, text: str) -> str:
    """A question in fractions gets its answer in them."""
    has_decimal = any(isinstance(node, Num) and "." in node.text for node in walk(goal))
    match goal:
        case _ if percentage(goal):
            return "percent"
        case Call() | Binary("*") if all(map(percentage, children(goal))):
            return "percent"
        case _ if has_decimal or "%" in found.kinds or units_in(goal):
            return "decimal" if has_decimal and "pi" not in found.kinds else ""
        case _ if "mixed" in found.kinds:
            return "mixed"
        case Binary("^", Num(base), Neg()) if base != "10":
            return "fraction"
        case _ if "simplify" in found.frame:
            return "simplest"
        case Binary("/", Num(top), Num(bottom)) if int(bottom) and FRACTION not in text:
            return "decimal" if decimal_places(Fraction(int(top), int(bottom))) is not None else ""
    return "fraction" if found.kinds & {"fraction", FRACTION} and "half" not in text.lower() else ""


def _is_scientific(goal: Node, text: str, kinds: set[str]) -> bool:
    """Standard form is a × 10^n in some countries and plain digits in others, so it is what was not given."""
    is_worked_out = not re.match(r"(?i)what|write|rewrite|express|convert", text) and bool(kinds & set("+-*/"))
    tens = [node for node in walk(goal) if isinstance(node, Binary) and (node.operator, node.left) == ("^", Num("10"))]
    match goal.operand if isinstance(goal, Neg) else goal:
        case Num():
            return bool(re.search(r"\d", text)) and not re.search(r"\d [a-z]+$", text)
        case Binary("*", Num(digits) | Neg(Num(digits)), power) if power in tens:
            return not 1 <= Fraction(digits) < 10
        case Binary("+"):  # Unless it is in expanded form.
            return len(tens) == 2 or (len(tens) > 2 and "." in text) or bool(re.match("(?i)work|calc", text))
        case Binary("^"):
            return bool(tens) and goal not in tens
        case Binary("/") if "fraction" in kinds:
            raise NotRead  # Its lowest terms may be meant.
    return bool(tens) or is_worked_out


def calculation(goal: Node, wanted: Wanted) -> Reading:
    """An expression without unknowns, in the form that is wanted."""
    if not wanted.unit and {"nickel", "dime"} & set(map(str, units_in(goal))) and "/" not in unparse((goal,)):
        wanted = replace(wanted, unit=read_unit("dollar"))
    if wanted.unit:
        if not units_in(goal):
            raise NotRead
        goal = Converted(goal, wanted.unit)
    units = [*units_in(goal), *filter(None, [wanted.unit])]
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


def without_facts(found: Clauses, text: str, wanted: Wanted, notation: Notation) -> Reading:
    if len(found.goals) != 1 or BLANK_NAME in walk(*found.goals):
        raise NotRead
    (goal,), task = found.goals, next((task for task in TASKS if task in found.frame), None)
    if names_in(goal):
        letters = [node for node in walk(goal) if isinstance(node, Name)]
        can_be_tidied = len(letters) > len(set(letters)) or found.kinds & {"(", "*", "multiply", "divide"}
        is_asked = task or wanted.notation == "simplest" or (can_be_tidied and not found.frame & {"solve", "if"})
        if not is_asked or wanted not in (Wanted(), Wanted(notation="simplest")):
            raise NotRead
        return Reading((Call(task or "simplify", (goal,)),), wording=lambda _, text: notation.with_own_letters(text))
    operations = found.kinds - {*FRAME, "the", "=", "_", "number", "money", "unit", "mixed", "%", "pi"}
    is_negative = operations == {"-"} and not isinstance(goal, Binary)
    is_lone = not operations or is_negative or (operations == {"fraction"} and not found.frame)
    is_lone = is_lone and not (task == "simplify" and "mixed" in found.kinds)
    if re.search(r"\d ?: ?\d", text):
        is_lone = False
        if not re.search(r"(?i)[-+×*=]|calc|work|eval", text):
            raise NotRead  # It may be a ratio.
    if task == "factorise" or (task == "expand" and "(" not in found.kinds):
        raise NotRead
    if re.search(r"(?i)\.\d+ (?:thousand|[mb]illion)", text) and re.search(r"dec|d\.? ?p|th$", wanted.rounding):
        raise NotRead  # The places may be those of the millions.
    if wanted == Wanted() and (is_lone or ("write" in found.frame and "ask" not in found.frame)):
        raise NotRead
    units = sorted(set(units_in(goal)), key=lambda unit: unit.size)
    if len(units) == 2 and wanted == Wanted() and "/" not in found.kinds:
        small, large = units
        if small.dimension == large.dimension and not any(map(_is_product_of_measures, walk(goal))):
            if found.has_compound:
                return Reading((Converted(goal, small),), wording=in_two_units(large, small, small))
            if decimal_places(small.size / large.size) is None:  # 35 minutes, and not 7/12 hours.
                wanted = Wanted(unit=small)
    if wanted.notation == "standard":
        wanted = replace(wanted, notation="scientific" if _is_scientific(goal, text, found.kinds) else "ordinary")
    if not wanted.notation and (not wanted.rounding or percentage(goal)):
        wanted = replace(wanted, notation=_implied_notation(goal, found, text))
    return calculation(goal, wanted)
