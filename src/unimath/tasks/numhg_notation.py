"""Converts NumHG's calculations, such as `Round(Paraphrase(64,728,K),0)`, to our programs."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from ..processing.answer_comparing import same_answer
from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_syntax import Binary, Call, Node, Num, Text, parse
from ..processing.quantities import find_quantities
from .notation import program_text

OPERATIONS = ("Copy", "Trans", "Paraphrase", "Round", "SRound", "Span", "Add", "Subtract", "Multiply", "Divide")
SCALINGS = {"K": "thousands", "M": "millions", "B": "billions"}

_INFIX = {"Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/"}
_NAME_OF = {name.lower(): name for name in OPERATIONS}
_PERIODS = {"decade": 10, "centur": 100, "millenni": 1000}
_ONE_WORDS = {"both": 2, "top": 1, "single": 1, "couples": 2}
_MAX_READINGS = 32


@dataclass(frozen=True)
class Operation:
    name: str
    arguments: tuple["Operation | str", ...]


def parse_calculation(text: str) -> Operation:
    """Forgives padding, letter case and missing or spare closing brackets. Commas still split every number."""
    stack: list[tuple[str, list[Operation | str]]] = [("", [])]
    for opener, closer, words in re.findall(r"([A-Za-z]+)\s*\(|(\))|([^(),]+?(?=[(),]|$))", text.strip() + ")" * 8):
        if opener:
            if opener.lower() not in _NAME_OF or len(stack) > 16:
                raise ProgramError("the calculation has an unknown operation")
            stack.append((_NAME_OF[opener.lower()], []))
        elif closer and len(stack) > 1:
            name, arguments = stack.pop()
            stack[-1][1].append(Operation(name, tuple(arguments)))
        elif words.strip():
            nested = re.fullmatch(rf"(?i)\s*({'|'.join(OPERATIONS)})\s*", words)
            if nested:
                stack.append((_NAME_OF[nested[1].lower()], []))
            else:
                stack[-1][1].append(words.strip())
    found = stack[0][1]
    if not found or not isinstance(found[0], Operation):
        raise ProgramError("the calculation cannot be read")
    return found[0]


def operations_in(calculation: str) -> list[str]:
    return [name for name in OPERATIONS if re.search(rf"(?i)\b{name}\s*\(", calculation)]


def _number(text: str) -> Node:
    found = find_quantities(text)
    if not found:
        raise ProgramError("an operand is not a number")
    return Num(found[0].literals[0]) if not found[0].in_words else parse(found[0].source)[0]


def _words(text: str) -> Iterator[Node]:
    """The readings of a number in words. `a quarter` may be wanted as 25, and `two decades` as 20."""
    text = text.lower()
    found = find_quantities(text)
    count = parse(found[0].source)[0] if found else Num("1")
    for period, years in _PERIODS.items():
        if period in text:
            yield Binary("*", count, Num(str(years))) if found else Num(str(years))
    if found:
        yield count
        yield from map(Num, (literal for literal in found[0].literals if ":" not in literal))
        yield Binary("*", count, Num("100"))
    yield from (Num(str(n)) for n, month in enumerate(calendar.month_abbr) if n and text.startswith(month.lower()))
    yield Num(str(_ONE_WORDS.get(text, 1)))


def _operand(parts: tuple[Operation | str, ...]) -> Iterator[Node]:
    """One operand, from a nested operation or from the pieces of a number with thousands commas."""
    texts = [part for part in parts if isinstance(part, str)]
    if len(parts) == 1 and isinstance(parts[0], Operation):
        yield from _readings(parts[0])
    elif texts and len(texts) == len(parts) and all(re.match(r"\d{3}(?!\d)", text) for text in texts[1:]):
        yield _number(",".join(texts))


def _pairs(arguments: tuple[Operation | str, ...]) -> Iterator[tuple[Node, Node]]:
    for cut in range(1, len(arguments)):
        yield from islice(product(_operand(arguments[:cut]), _operand(arguments[cut:])), _MAX_READINGS)


def _readings(operation: Operation) -> Iterator[Node]:
    name, arguments = operation.name, operation.arguments
    text = ",".join(argument for argument in arguments if isinstance(argument, str))
    if name == "Span":
        yield Num("1")
    elif name == "Trans" and text:
        yield from _words(text)
    elif name == "Copy" and re.fullmatch(r"\d+[/-]\d+", text):
        yield Text(text)
    elif name in _INFIX:
        yield from (Binary(_INFIX[name], *pair) for pair in _pairs(arguments))
        if name == "Add" and len(arguments) > 2:
            yield from _readings(Operation(name, (Operation(name, arguments[:-1]), arguments[-1])))
    elif name == "Paraphrase":
        unit = str(arguments[-1]).upper() if arguments else ""
        for number in _operand(arguments[:-1] if unit in SCALINGS else arguments):
            yield from (Call(SCALINGS.get(unit, "thousands"), (number,)), number)
    elif name in ("Round", "SRound"):
        function = "round" if name == "Round" else "floor"
        for number, places in _pairs(arguments):
            yield Call(function, (number,) if places == Num("0") else (number, places))
        yield from (Call(function, (number,)) for number in _operand(arguments))
    else:
        yield from _operand(arguments)


def _without_idle_rounding(tree: Node) -> Node:
    if isinstance(tree, Call) and tree.name in ("round", "floor"):
        before = execute(tree.arguments[:1]).value
        return tree.arguments[0] if isinstance(before, Fraction) and before == execute((tree,)).value else tree
    return tree


def from_numhg(calculation: str, answer: str | None = None) -> str:
    """Commas and words can be read in several ways. With `answer`, the reading that gives it is taken."""
    failure = "the calculation cannot be read"
    for tree in islice(_readings(parse_calculation(calculation)), _MAX_READINGS):
        try:
            value = execute((tree,)).value
        except ProgramError:
            continue
        if answer is None or same_answer(value, answer):
            return program_text(_without_idle_rounding(tree))
        failure = "the calculation does not give the answer"
    raise ProgramError(failure)
