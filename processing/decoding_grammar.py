"""Which lexemes may come next in a program. Every path through it ends in a program that parses."""

from dataclasses import dataclass, replace
from typing import Literal

from .program_executor import FUNCTIONS
from .program_operands import CONSTANTS
from .program_syntax import NAMES, PRECEDENCE

END = ""
MAX_STEPS = 24
_MAX_OPEN_BRACKETS = 4
# Each power and each sign nests the rest of the step one level deeper.
_MAX_POWERS_AND_SIGNS = 4

# Groups of lexemes that are allowed together. `operands` are the problem's own.
Group = tuple[str, ...] | Literal["operands"]

_INFIX = tuple(symbol for symbol in PRECEDENCE if symbol != "^")


@dataclass(frozen=True)
class Language:
    """What a checkpoint of one `language_version` may write."""

    version: int
    constants: tuple[str, ...]

    def openers(self, has_table: bool) -> tuple[str, ...]:
        known = {name: function for name, function in FUNCTIONS.items() if function.since <= self.version}
        return ("(", *(f"{name}(" for name, function in known.items() if has_table or function.takes != "table"))

    @property
    def lexemes(self) -> list[str]:
        references = [f"#{step}" for step in range(1, MAX_STEPS)]
        return [*PRECEDENCE, *NAMES, *self.constants, *"),;", *self.openers(has_table=True), *references]


LANGUAGES = {1: Language(1, CONSTANTS)}


@dataclass(frozen=True)
class Bracket:
    """An open bracket, with how many more commas it needs and how many it allows."""

    needed: int
    allowed: int


@dataclass(frozen=True)
class Position:
    """Where a program stands after some lexemes."""

    wants: Literal["start", "operand", "close", "operator", "end"] = "start"
    brackets: tuple[Bracket, ...] = ()
    finished_steps: int = 0
    powers_and_signs: int = 0

    @property
    def tokens_to_finish(self) -> int:
        """An upper bound, given that a comma, a bracket and the number 1 take at most two tokens each."""
        return 3 + sum(2 + 4 * bracket.needed for bracket in self.brackets)


def next_lexemes(position: Position, language: Language, has_table: bool, must_finish: bool) -> list[Group]:
    """With `must_finish`, only what leads to the end by the shortest way."""
    if position.wants in ("close", "end"):
        return [(")",) if position.wants == "close" else (END,)]
    may_nest = position.powers_and_signs < _MAX_POWERS_AND_SIGNS
    if position.wants in ("start", "operand"):
        if must_finish:
            return [("1",)]
        groups: list[Group] = ["operands", ("pi", *(f"#{n + 1}" for n in range(position.finished_steps)))]
        groups += [("none",)] if position.wants == "start" else []
        groups += [("-",)] if may_nest else []
        return groups + ([language.openers(has_table)] if len(position.brackets) < _MAX_OPEN_BRACKETS else [])
    top = position.brackets[-1] if position.brackets else None
    closer = END if top is None else "," if top.needed else ")"
    if must_finish:
        return [(closer,)]
    may_go_on = top.allowed > 0 if top else position.finished_steps + 1 < MAX_STEPS
    separators = ("," if top else ";",) if may_go_on else ()
    return [tuple(dict.fromkeys((*_INFIX, *(("^",) if may_nest else ()), closer, *separators)))]


def advance(position: Position, lexeme: str) -> Position:
    if lexeme in ("none", END):
        return replace(position, wants="end")
    if lexeme == ";":
        return Position("operand", finished_steps=position.finished_steps + 1)
    if lexeme == ")":
        return replace(position, wants="operator", brackets=position.brackets[:-1])
    if lexeme == ",":
        *outer, top = position.brackets
        return replace(position, wants="operand", brackets=(*outer, Bracket(max(0, top.needed - 1), top.allowed - 1)))
    if lexeme in PRECEDENCE:
        nests = lexeme == "^" or position.wants != "operator"
        return replace(position, wants="operand", powers_and_signs=position.powers_and_signs + nests)
    if not lexeme.endswith("("):
        return replace(position, wants="operator")
    fewest, most = (1, 1) if lexeme == "(" else (FUNCTIONS[lexeme[:-1]].fewest, FUNCTIONS[lexeme[:-1]].most)
    bracket = Bracket(max(0, fewest - 1), most - 1)
    return replace(position, wants="operand" if most else "close", brackets=(*position.brackets, bracket))
