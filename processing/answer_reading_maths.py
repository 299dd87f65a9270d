"""Reads an answer that is written in symbols, by way of the program language: `5√2`, `(x + 1)(x - 2)`, `x ≥ 3`."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from .errors import ProgramError
from .program_evaluation import Evaluation
from .program_polynomials import Formula, Monomial
from .program_syntax import Binary, Name, Neg, Node, Num, children, parse, walk
from .values import Number

_MAX_CHARACTERS = 300
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "[": "(", "]": ")", "≤": "<=", "≥": ">=", "−": "-", "²": "^2"})
TURNED = str.maketrans("<>", "><")

Bound = tuple[str, str, Number]


@dataclass(frozen=True)
class Expression:
    """`node` is as it was written, and `formula` is multiplied out."""

    node: Node
    formula: Formula


def read_expression(text: str) -> Expression | None:
    """Each letter is an unknown. None for anything else, or past the language's limits."""
    source = text.translate(_SIGNS).lower().replace("pi", "π").replace("sqrt", "√").replace("**", "^")
    source = re.sub(r"(?<![\d.])\.(?=\d)", "0.", source)
    if len(source) > _MAX_CHARACTERS or not re.fullmatch(r"[-+*/^()√π. 0-9a-z]+", source):
        return None
    source = re.sub(r"√ ?(\d+(?:\.\d+)?|π)", r"√(\1)", source)
    source = re.sub(r"(?<=[\d)πa-z]) ?(?=[(√πa-z])|(?<=[)πa-z]) ?(?=\d)", "*", source)
    # An underscore keeps an unknown from being taken for a unit.
    source = re.sub("[a-z]", r"\g<0>_", source).replace("√", "sqrt").replace("π", "pi").removeprefix("+")
    try:
        (node,) = parse(source)
        return Expression(node, Evaluation().formula(node))
    except (ProgramError, OverflowError):
        return None


def number_in(text: str) -> Number | None:
    expression = read_expression(text)
    if expression is None or expression.formula.top.degree or expression.formula.bottom.degree:
        return None
    return expression.formula.top.constant


def equal_formulas(a: Formula, b: Formula) -> bool:
    try:
        return not (a.top * b.bottom - b.top * a.bottom).terms
    except ProgramError:  # Their cross products are past the limits.
        return (a.top.terms, a.bottom.terms) == (b.top.terms, b.bottom.terms)


def _is_sum(node: Node) -> bool:
    return isinstance(node, Binary) and node.operator in "+-"


def brackets(node: Node) -> Counter[frozenset[tuple[Monomial, Number]]]:
    """The sums that a product multiplies, whatever their order and their signs."""
    if _is_sum(node):
        top = Evaluation().formula(node).top
        return Counter([frozenset((-top if top.ordered()[0][1] < 0 else top).terms.items())] if top.terms else [])
    match node:
        case Binary("^", base, Num(text)):
            return Counter({factor: count * int(Fraction(text)) for factor, count in brackets(base).items()})
    return sum(map(brackets, children(node)), Counter())


def work_left(node: Node) -> tuple[int, int, int]:
    """How many sums, products and brackets to multiply out it has. Simplifying lowers these."""
    nodes = list(walk(node))
    products = [n for n in nodes if isinstance(n, Binary) and n.operator == "*"]
    outers = [n for n in nodes if isinstance(n, Neg) or (isinstance(n, Binary) and n.operator in "*^")]
    inners = [child for n in outers for child in children(n)]
    inners += [n.right for n in nodes if isinstance(n, Binary) and n.operator == "-"]
    powers = [n for n in nodes if isinstance(n, Binary) and n.operator == "^" and not isinstance(n.left, Name)]
    return sum(map(_is_sum, nodes)), len(products) + len(powers), sum(map(_is_sum, inners))


def can_cancel(node: Node) -> bool:
    """Whether some fraction in it has a whole number or an unknown in every term, above and below."""
    for part in walk(node):
        if isinstance(part, Binary) and part.operator == "/":
            terms = [term for side in children(part) for term in Evaluation().formula(side).top.terms.items()]
            counts = [int(count) if isinstance(count, Fraction) and count.denominator == 1 else 1 for _, count in terms]
            if math.gcd(*counts) > 1 or set.intersection(*(set(dict(monomial)) for monomial, _ in terms)):
                return True
    return False


def read_bounds(text: str) -> frozenset[Bound] | None:
    """For `2 < x ≤ 5` or `x > 2 and x ≤ 5`: the unknown, how it compares, and with what. None unless it is alone."""
    bounds = set()
    for chain in re.split(r" and |, ?", text.translate(_SIGNS).replace("=<", "<=").replace("=>", ">=")):
        sides = [side.strip() for side in re.split("([<>]=?)", chain)]
        for (left, right), sign in zip(pairwise(sides[::2]), sides[1::2], strict=True):
            name, sign, other = (
                (left, sign, right) if re.fullmatch("[a-zA-Z]", left) else (right, sign.translate(TURNED), left)
            )
            number = number_in(re.sub(r"(\d+) (\d+/\d+)", r"(\1+\2)", other))
            if number is None or not re.fullmatch("[a-zA-Z]", name):
                return None
            bounds.add((name.lower(), sign, number))
        if len(sides) < 3:
            return None
    return frozenset(bounds)
