"""The language of facts about a figure, which stays close to the words of a problem.

    triangle ABC; D on AB; DE parallel BC; AD = 3x + 5; angle B = 2 angle C; find DE
    right triangle; leg = 6; leg = 8; find hypotenuse

Spaces between the letters of a name mean nothing, so the model can write each point as one token.
"""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from .errors import ProgramError

NO_FACTS = "none"
MAX_FACT_TOKENS = 600
_MAX_DEPTH = 12

CORNERS = {
    "triangle": 3,
    **dict.fromkeys(("quadrilateral", "parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite"), 4),
    "pentagon": 5,
    "hexagon": 6,
    "heptagon": 7,
    "octagon": 8,
    "nonagon": 9,
    "decagon": 10,
    **dict.fromkeys(("polygon", "figure"), 0),
}
NOUNS = (*CORNERS, "line", "angle", "arc", "circle", "semicircle", "sector", "shaded")
ADJECTIVES = ("right", "isosceles", "equilateral", "regular", "base", "apex", "exterior", "major")
_SIZELESS = {*NOUNS, "isosceles", "equilateral", "regular"} - {"angle", "arc"}
RELATIONS = (
    *("on", "beyond", "meets", "parallel", "perpendicular", "bisector", "bisects", "midpoint", "tangent", "diameter"),
    *("similar", "congruent", "inscribed", "median", "altitude", "midsegment", "hypotenuse"),
    *("center", "centroid", "incenter", "circumcenter", "orthocenter"),
)
MEASURES = (
    *("area", "perimeter", "radius", "diameter", "length", "width", "height", "side", "base", "leg", "hypotenuse"),
    *("diagonal", "apothem", "midsegment", "distance", "scale"),
)
FUNCTIONS = ("sin", "cos", "tan", "√")
# The model does not write these: they are taken from the question.
EXTREMES = ("largest", "smallest")
WORDS = frozenset((*NOUNS, *ADJECTIVES, *RELATIONS, *MEASURES, *FUNCTIONS, "find", "at", "to", NO_FACTS))

POINT = r"[A-Z](?:_\d)?'{0,2}"
_TOKEN = re.compile(r"[A-Z](?: ?_ ?\d)?(?: ?'){0,2}|\d+(?:\.\d+)?|[a-z]+|\S")


@dataclass(frozen=True)
class Thing:
    """Points, or a part of the figure. `label` is the `1` of `angle 1` or the `m` of `line m`."""

    kind: str = "points"
    points: tuple[str, ...] = ()
    label: str = ""
    adjectives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Measure:
    """The `size` of a segment, an angle or an arc, or one of `MEASURES`. `letter` is the `h` of `height h`."""

    name: str
    things: tuple[Thing, ...] = ()
    letter: str = ""


@dataclass(frozen=True)
class Operation:
    name: str
    operands: tuple["Expression", ...]


# A string is an unknown.
Expression = float | str | Measure | Operation


@dataclass(frozen=True)
class Fact:
    """`relation` is `=` or `find`, with `sides`; or `is` or one of `RELATIONS`, with `things`."""

    text: str
    relation: str
    things: tuple[Thing, ...] = ()
    sides: tuple[Expression, ...] = ()
    at: tuple[str, ...] = ()


def _tokens(text: str) -> list[str]:
    return [token.replace(" ", "") for token in _TOKEN.findall(text)]


def _is_point(token: str) -> bool:
    return "A" <= token[:1] <= "Z"


def _is_unknown(token: str) -> bool:
    return len(token) == 1 and (token.islower() or token == "?") and token != "π"


def _written(tokens: list[str]) -> str:
    text = re.sub(rf"({POINT}) (?=[A-Z])", r"\1", " ".join(tokens))
    return re.sub(r"(?<=[(√]) | (?=[)^])|(?<=\^) |(?<=\d) (?=[√π]|[a-z]\b)", "", text)


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.place, self.depth = tokens, 0, 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.place + ahead] if self.place + ahead < len(self.tokens) else ""

    def take(self, *wanted: str) -> str:
        token = self.peek()
        if wanted and token not in wanted:
            return ""
        self.place += 1
        return token

    def fail(self) -> ProgramError:
        return ProgramError(f"The fact `{' '.join(self.tokens)}` cannot be read.")

    def points(self) -> tuple[str, ...]:
        start = self.place
        while _is_point(self.peek()):
            self.place += 1
        return tuple(self.tokens[start : self.place])

    def at_thing(self) -> bool:
        if self.peek() == "base":
            return self.peek(1) == "angle"
        return _is_point(self.peek()) or self.peek() in NOUNS or self.peek() in ADJECTIVES

    def thing(self) -> Thing:
        if points := self.points():
            return Thing(points=points)
        adjectives = []
        while adjective := self.take(*ADJECTIVES):
            adjectives.append(adjective)
        if not (kind := self.take(*NOUNS)):
            raise self.fail()
        is_labelled = (kind == "angle" and self.peek().isdecimal()) or (kind == "line" and _is_unknown(self.peek()))
        label = self.take() if is_labelled else ""
        if kind == "line" and label and self.peek().isdecimal():
            label += self.take()
        return Thing(kind, () if label else self.points(), label, tuple(adjectives))

    def atom(self) -> Expression:
        token = self.peek()
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise self.fail()
        found: Expression
        if token[:1].isdecimal():
            found = float(self.take())
            if self.peek().isdecimal() and self.peek(1) == "/" and self.peek(2).isdecimal():
                found = Operation(
                    "+", (found, Operation("/", (float(self.take()), self.take() and float(self.take()))))
                )
        elif self.take("π"):
            found = math.pi
        elif _is_unknown(token):
            found = self.take()
        elif self.take("-"):
            found = Operation("-", (0.0, self.power()))
        elif self.take("("):
            found = self.sum()
            if not self.take(")"):
                raise self.fail()
        elif self.take(*FUNCTIONS, *EXTREMES):
            found = Operation(token, (self.atom(),))
        elif self.at_thing() and token not in _SIZELESS:
            found = Measure("size", (self.thing(),))
        elif self.take(*MEASURES):
            things = [self.thing()] if self.at_thing() else []
            found = Measure(token, (*things, self.thing()) if self.take("to") else tuple(things))
        else:
            raise self.fail()
        if isinstance(found, Measure) and _is_unknown(self.peek()) and self.tokens[self.place - 1] in WORDS:
            found = replace(found, letter=self.take())  # `angle x` names an angle, and is no product.
        self.depth -= 1
        return found

    def power(self) -> Expression:
        base = self.atom()
        return Operation("^", (base, self.atom())) if self.take("^") else base

    def product(self) -> Expression:
        found = self.power()
        while self.peek() not in ("", "+", "-", ")", "=", ":"):
            found = Operation(self.take("*", "/") or "*", (found, self.power()))
        return found

    def sum(self) -> Expression:
        found = self.product()
        while sign := self.take("+", "-"):
            found = Operation(sign, (found, self.product()))
        return found

    def ratio(self) -> Expression:
        terms = [self.sum()]
        while self.take(":"):
            terms.append(self.sum())
        return Operation(":", tuple(terms)) if len(terms) > 1 else terms[0]

    def fact(self, is_equation: bool, text: str = "") -> Fact:
        if self.take("find"):
            return Fact(text, "find", sides=(self.ratio(),))
        if is_equation:
            sides = [self.ratio()]
            while self.take("="):
                sides.append(self.ratio())
            if len(sides) < 2:
                raise self.fail()
            return Fact(text, "=", sides=tuple(sides))
        things = [self.thing()]
        if relation := self.take(*RELATIONS):
            things.append(self.thing())
            while self.take(relation):
                things.append(self.thing())
        elif things[0].kind not in (*CORNERS, "circle", "semicircle"):
            raise self.fail()
        if relation and self.take("at") and not _is_point(self.peek()):
            raise self.fail()
        return Fact(text, relation or "is", tuple(things), at=self.points() if relation else ())


def can_begin(tokens: list[str], whole: bool = False) -> bool:
    """Whether a statement can start with these tokens or, with `whole`, be just these."""
    for is_equation in (True, False):
        reader = _Reader(tokens)
        try:
            reader.fact(is_equation)
        except ProgramError:
            if whole:
                continue
        if not reader.peek():
            return True
    return False


@lru_cache(maxsize=4096)
def parse_facts(program: str) -> tuple[Fact, ...]:
    """The facts, in order. Raises `ProgramError`.

    >>> [fact.text for fact in parse_facts("M midpoint A B ; A M = 3 x + 5 ; find x")]
    ['M midpoint AB', 'AM = 3x + 5', 'find x']
    """
    if len(_tokens(program)) > MAX_FACT_TOKENS:
        raise ProgramError(f"The facts have over {MAX_FACT_TOKENS} words and signs.")
    facts = []
    for statement in filter(str.strip, program.split(";")):
        reader = _Reader(_tokens(statement))
        facts.append(reader.fact("=" in statement, _written(reader.tokens)))
        if reader.peek():
            raise reader.fail()
    return tuple(facts)


def is_facts(program: str) -> bool:
    """Facts end in a goal, which no arithmetic program has."""
    return bool(re.search(r'(?:^|;) ?find [^;"]+$', program))


def things_of(fact: Fact) -> list[Thing]:
    """All that a fact speaks of."""
    things, pending = list(fact.things), list(fact.sides)
    for expression in pending:
        things += expression.things if isinstance(expression, Measure) else ()
        pending += expression.operands if isinstance(expression, Operation) else ()
    return things + [Thing(points=fact.at)] * bool(fact.at)


def unparse_facts(facts: tuple[Fact, ...]) -> str:
    return "; ".join(fact.text for fact in facts)


def spelled_out(text: str) -> str:
    """A problem, or its facts, with each point, number and sign apart, so that the model copies it token for token.

    >>> spelled_out("If m∠ABC=3x+5°, find x.")
    'If ∠ A B C = 3 x + 5 ° , find x .'
    """
    text = re.sub(r"\\(?:widehat|overarc)", "⌒", text).replace("\\overline", "")
    text = re.sub(r"\bm ?(?=[∠⌒])", "", text)
    return " ".join(re.findall(r"[A-Z]?[a-z]+(?:'[a-z]+)?|\d+(?:\.\d+)?|\S", text))
