"""Which lexemes may come next in a program. Every path through it ends in a program that parses."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from .program_evaluation import FUNCTIONS
from .program_operands import CONSTANTS, LATER_CONSTANTS, find_operands, foreign_operands
from .program_syntax import NAMES, PRECEDENCE, Program, lexemes
from .records import Problem
from .units import SYMBOLS

END = ""
MAX_STEPS = 24
_MAX_OPEN_BRACKETS = 4
# Each power and each sign nests the rest of the step one level deeper.
_MAX_POWERS_AND_SIGNS = 4

# Groups of lexemes that are allowed together. `operands` are the problem's own.
Group = tuple[str, ...] | Literal["operands"]

_INFIX = tuple(symbol for symbol in PRECEDENCE if symbol != "^")
UNKNOWNS = ("x", "y", "z", "w")
_UNITS = (
    *SYMBOLS,
    *(f"{length}^{power}" for length in ("mm", "cm", "m", "km", "in", "ft", "yd", "mi") for power in (2, 3)),
)


@dataclass(frozen=True)
class Language:
    """What a checkpoint of one `language_version` may write."""

    version: int
    constants: tuple[str, ...]
    unknowns: tuple[str, ...] = ()
    units: tuple[str, ...] = ()

    @cached_property
    def per_units(self) -> tuple[str, ...]:
        return tuple(f"/{unit}" for unit in self.units)

    def openers(self, has_table: bool) -> tuple[str, ...]:
        known = {name: function for name, function in FUNCTIONS.items() if function.since <= self.version}
        return ("(", *(f"{name}(" for name, function in known.items() if has_table or function.takes != "table"))

    @property
    def lexemes(self) -> list[str]:
        references = [f"#{step}" for step in range(1, MAX_STEPS)]
        later = [*self.unknowns, *self.units, *self.per_units, *["to"] * bool(self.units)]
        return [*PRECEDENCE, *NAMES, *self.constants, *"),;", *self.openers(has_table=True), *references, *later]

    def can_write(self, program: Program, problem: Problem) -> bool:
        """Whether a program keeps to this language and to the problem's operands."""
        words = {lexeme for lexeme in lexemes(program) if lexeme.lstrip("/")[:1].isalpha()}
        return words <= set(self.lexemes) and not foreign_operands(program, find_operands(problem, self.version))


LANGUAGES = {1: Language(1, CONSTANTS), 2: Language(2, (*CONSTANTS, *LATER_CONSTANTS), UNKNOWNS, _UNITS)}


@dataclass(frozen=True)
class Bracket:
    """An open bracket, with how many more commas it needs and how many it allows."""

    needed: int
    allowed: int


@dataclass(frozen=True)
class Position:
    """Where a program stands after some lexemes."""

    wants: Literal["start", "operand", "close", "operator", "unit", "end"] = "start"
    # What an operator's place may also take: a unit after a value, or `/h` after a unit.
    suffix: Literal["unit", "per", "nothing", None] = None
    brackets: tuple[Bracket, ...] = ()
    finished_steps: int = 0
    powers_and_signs: int = 0

    @property
    def tokens_to_finish(self) -> int:
        """An upper bound, given that a comma, a bracket and the number 1 take at most two tokens each."""
        return 3 + 4 * (self.wants == "unit") + sum(2 + 4 * bracket.needed for bracket in self.brackets)


def next_lexemes(position: Position, language: Language, has_table: bool, must_finish: bool) -> list[Group]:
    """With `must_finish`, only what leads to the end by the shortest way."""
    if position.wants in ("close", "end"):
        return [(")",) if position.wants == "close" else (END,)]
    if position.wants == "unit":
        return [("m",) if must_finish else language.units]
    may_nest = position.powers_and_signs < _MAX_POWERS_AND_SIGNS
    if position.wants in ("start", "operand"):
        if must_finish:
            return [("1",)]
        groups: list[Group] = [
            "operands",
            ("pi", *language.unknowns, *(f"#{n + 1}" for n in range(position.finished_steps))),
        ]
        groups += [("none",)] if position.wants == "start" else []
        groups += [("-",)] if may_nest else []
        return groups + ([language.openers(has_table)] if len(position.brackets) < _MAX_OPEN_BRACKETS else [])
    top = position.brackets[-1] if position.brackets else None
    closer = END if top is None else "," if top.needed else ")"
    if must_finish:
        return [(closer,)]
    may_go_on = top.allowed > 0 if top else position.finished_steps + 1 < MAX_STEPS
    separators = ("," if top else ";",) if may_go_on else ()
    # After a unit, a power would be read as the unit's.
    powers = ("^",) if may_nest and position.suffix not in ("per", "nothing") else ()
    groups = [tuple(dict.fromkeys((*_INFIX, *powers, closer, *separators, *["to"] * bool(language.units))))]
    return groups + [
        units for units in [{"unit": language.units, "per": language.per_units}.get(position.suffix or "")] if units
    ]


def advance(position: Position, lexeme: str) -> Position:
    follows, position = position.wants, replace(position, suffix=None)
    if lexeme == "to":
        return replace(position, wants="unit")
    if follows in ("operator", "unit") and lexeme.lstrip("/")[:1].isalpha():
        return replace(position, wants="operator", suffix="nothing" if lexeme[0] == "/" else "per")
    if lexeme in ("none", END):
        return replace(position, wants="end")
    if lexeme == ";":
        return Position("operand", finished_steps=position.finished_steps + 1)
    if lexeme == ")":
        return replace(position, wants="operator", suffix="unit", brackets=position.brackets[:-1])
    if lexeme == ",":
        *outer, top = position.brackets
        return replace(position, wants="operand", brackets=(*outer, Bracket(max(0, top.needed - 1), top.allowed - 1)))
    if lexeme in PRECEDENCE:
        nests = lexeme == "^" or position.wants != "operator"
        return replace(position, wants="operand", powers_and_signs=position.powers_and_signs + nests)
    if not lexeme.endswith("("):
        return replace(position, wants="operator", suffix="unit")
    fewest, most = (1, 1) if lexeme == "(" else (FUNCTIONS[lexeme[:-1]].fewest, FUNCTIONS[lexeme[:-1]].most)
    bracket = Bracket(max(0, fewest - 1), most - 1)
    return replace(position, wants="operand" if most else "close", brackets=(*position.brackets, bracket))
