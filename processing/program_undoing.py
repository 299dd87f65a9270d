"""Frees an unknown from a root, from bars or from an exponent. What is left may have false roots, to be checked."""

import math
from fractions import Fraction

from .errors import ProgramError
from .program_arithmetic import calculate, nearly_equal
from .program_equations import Working
from .program_evaluation import Evaluation
from .program_functions import as_integer, as_number
from .program_polynomials import UNITY, ZERO, Formula, Polynomial
from .program_syntax import Binary, Call, Name, Node, rewrite, walk
from .values import Number

# No program can use this name.
_WHOLE = "□"
_ONE_AT_MOST = "An equation may have one root, one pair of bars or one power with an unknown in it."
_REASONS = {"abs": "inside the bars is that number or its opposite", "^": "as powers of one base"}
_MAX_EXPONENT_DENOMINATOR = 100


def enclosures(equation: Binary, scope: Evaluation) -> list[Node]:
    """The roots, bars and exponents that have an unknown in them."""

    def encloses(node: Node) -> bool:
        if isinstance(node, Call):
            return node.name in ("sqrt", "root", "abs") and bool(scope.unknowns(node))
        return isinstance(node, Binary) and node.operator == "^" and bool(scope.unknowns(node.right))

    return list(dict.fromkeys(filter(encloses, walk(equation))))


def _alone(enclosure: Node, equation: Binary, scope: Evaluation) -> Formula:
    """What the equation makes it equal."""
    sides = (
        rewrite(n, lambda part: Name(_WHOLE) if part == enclosure else part) for n in (equation.left, equation.right)
    )
    left, right = map(scope.formula, sides)
    whole = left.combined("-", right).top
    rest = whole.substituted(_WHOLE, Polynomial.of(ZERO))
    if any(dict(monomial).get(_WHOLE, 1) > 1 for monomial in whole.terms) or (whole - rest).degree != 1:
        raise ProgramError("The root, the bars or the power cannot be brought to one side alone.")
    return Formula(-rest).combined("/", Formula(whole.substituted(_WHOLE, UNITY) - rest))


def _exponent(base: Number, power: Formula) -> Formula:
    value = power.top.constant
    if not (power.top.degree or power.bottom.degree) and value > 0 and 0 < float(base) != 1:
        exponent = Fraction(math.log(value, base)).limit_denominator(_MAX_EXPONENT_DENOMINATOR)
        if nearly_equal(calculate("^", base, exponent), value):
            return Formula(Polynomial.of(exponent))
    raise ProgramError("An unknown exponent is found only where it is a whole number or a fraction.")


def undone(equation: Binary, scope: Evaluation, working: Working) -> list[Polynomial]:
    """Polynomials of which one is 0 wherever the equation holds."""
    found, written = enclosures(equation, scope), scope.steps.written(equation, scope.known)
    working.note(written)
    if not found:
        return [working.gathered(written, scope.formula(equation.left), "=", scope.formula(equation.right))]
    match equation.left, equation.right, found:
        case Call("sqrt" | "abs" as name, (inner,)), Call(other, (outer,)), _ if name == other:
            value, power = scope.formula(outer), 1
        case _, _, [Call(name, (inner, *degree)) as call] if len(degree) == (name == "root"):
            value, power = _alone(call, equation, scope), as_integer(scope.value(degree[0])) if degree else 2
        case _, _, [Binary(name, base, inner) as raised] if not scope.unknowns(base):
            value, power = _exponent(as_number(scope.quietly().value(base)), _alone(raised, equation, scope)), 1
        case _:
            raise ProgramError(_ONE_AT_MOST)
    values = [value, Formula(-value.top, value.bottom)] if name == "abs" else [value.raised(power)]
    reason = _REASONS.get(name, "undo the root on both sides")
    inside, left = scope.formula(inner), scope.steps.written(inner, scope.known)
    cases = {f"{left} = {one.text(working.show)}": one for one in values}
    working.note(f"{reason}: {' or '.join(cases)}")
    return [working.gathered(text, inside, "=", one) for text, one in cases.items()]
