"""Holds the reasoner to lines of working over a problem's own operands.

It reads characters, since a pretrained tokenizer cuts text in its own places. Expressions follow the model's grammar.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from ..processing.answer_writing import is_in_fractions
from ..processing.decoding_grammar import END, Bracket, Language, Position, advance, next_lexemes
from ..processing.errors import ProgramError
from ..processing.program_evaluation import FUNCTIONS
from ..processing.program_syntax import COMPARISONS, LANGUAGE_VERSION
from ..processing.quantities import find_quantities
from ..processing.records import Problem
from .operands import given_operands
from .working import Working

ANSWER = "Answer"
MAX_LINES = 11
_MAX_LABEL, _MAX_LEXEMES, _MAX_VALUES = 120, 36, 6
_LANGUAGE = Language(LANGUAGE_VERSION, ())
_OPERAND = "1"
# The first token of "Solving gives", which only the executor may say. The model would make up the equation it lacks.
_SOLVING = "Sol"
_LISTS_OF_NUMBERS = {"ratio(", "factors(", "primes(", "count("}


class Lexeme(NamedTuple):
    """`symbol` is what the model's grammar calls it."""

    text: str
    symbol: str
    source: str


@dataclass(frozen=True)
class Thread:
    """One way to read the line so far. Several are alive where one lexeme begins another, as 12 begins 120."""

    position: Position
    sources: tuple[str, ...] = ()
    partial: str = ""
    fitting: tuple[Lexeme, ...] = ()
    spaced: bool = False


@dataclass(frozen=True)
class State:
    """Without `threads`, a label is being written. `forced` must come next. With a `program`, it is finished."""

    working: Working
    label: str = ""
    threads: tuple[Thread, ...] = ()
    forced: str = ""
    program: str | None = None


def _starts_line(working: Working, forced: str = "") -> State:
    working = replace(working, lines=working.lines + 1)
    if working.lines < MAX_LINES:
        return State(working, forced=forced)
    return State(working, ANSWER, (_first_thread(ANSWER, working),), f"{forced}{ANSWER}:")


def _first_thread(label: str, working: Working) -> Thread:
    """After equations, an answer may be a list."""
    commas = _MAX_VALUES - 1 if working.solved or working.unknowns else 0
    return Thread(Position("operand", brackets=(Bracket(0, commas),) * (label == ANSWER)))


class Grammar:
    """The constraint for one problem."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.given = problem, given_operands(problem)
        self.own = {text for quantity in find_quantities(problem.question) for text in quantity.literals}
        of_lists = [f"{name}(" for name, function in FUNCTIONS.items() if function.takes == "values"]
        self.left_out = {END, ";", *(() if problem.table else set(of_lists) - _LISTS_OF_NUMBERS)}
        self.letters = () if problem.table else ("x", "y")
        self._lexemes = cache(self._lexemes_by_first_character)

    def start(self) -> State:
        return State(Working(self.problem.table, is_in_fractions(self.problem)))

    def _operands(self, results: tuple[tuple[str, str], ...], opens_answer: bool) -> dict[str, str]:
        """An answer cannot be a constant, which the model would have worked out in its head."""
        given = {t: s for t, s in self.given.items() if not opens_answer or t in self.own or t.startswith('"')}
        rounded = {text: source for text, source in results if source.startswith(("floor(", "ceil("))}
        exact = {text: source for text, source in results if not source.startswith(("floor(", "ceil("))}
        return given | rounded | exact if opens_answer else rounded | given | exact

    def _lexemes_by_first_character(
        self,
        position: Position,
        results: tuple[tuple[str, str], ...],
        letters: tuple[str, ...],
        opens_answer: bool,
        must_finish: bool,
    ) -> dict[str, list[Lexeme]]:
        found = []
        for group in next_lexemes(position, _LANGUAGE, self.problem.table is not None, must_finish):
            if group == "operands":
                operands = self._operands(results, opens_answer) | {letter: letter for letter in letters}
                found += [Lexeme(text, _OPERAND, source) for text, source in operands.items()]
            else:
                found += [Lexeme(symbol, symbol, symbol) for symbol in group if symbol not in self.left_out]
        by_character = defaultdict(list)
        for lexeme in found:
            by_character[lexeme.text[0]].append(lexeme)
        return by_character

    def _opening(self, state: State, thread: Thread, character: str) -> list[Lexeme]:
        working, is_answer = state.working, state.label == ANSWER
        letters, must_finish = (*self.letters, *working.unknowns, *working.solved), len(thread.sources) > _MAX_LEXEMES
        found = self._lexemes(thread.position, working.results, letters, is_answer and not thread.sources, must_finish)
        barred: tuple[str, ...] = ()
        if len(thread.position.brackets) == is_answer:
            has_relation = not set(thread.sources).isdisjoint(COMPARISONS) and not working.table
            barred = (")", "=") if is_answer else COMPARISONS if has_relation else ()
        return [lexeme for lexeme in found.get(character, ()) if lexeme.symbol not in barred]

    def _read(self, state: State, thread: Thread, character: str) -> Iterator[Thread]:
        if not thread.partial:
            wants_operand = thread.position.wants == "operand"
            if (character == " " and not thread.spaced) or (character in "$£€" and wants_operand):
                yield replace(thread, spaced=True)
                return
            letters = (*self.letters, *state.working.unknowns, *state.working.solved)
            is_factor = character == "(" or (character in letters and not set(thread.sources[-1:]) <= set(letters))
            if is_factor and not (wants_operand or thread.spaced):
                thread = Thread(advance(thread.position, "*"), (*thread.sources, "*"))
        partial = thread.partial + character
        options = thread.fitting if thread.partial else self._opening(state, thread, character)
        fitting = [lexeme for lexeme in options if lexeme.text.startswith(partial)]
        for lexeme in fitting:
            if lexeme.text == partial:
                yield Thread(advance(thread.position, lexeme.symbol), (*thread.sources, lexeme.source))
        if longer := tuple(lexeme for lexeme in fitting if lexeme.text != partial):
            yield replace(thread, partial=partial, fitting=longer)

    def _in_label(self, state: State, character: str) -> State | None:
        """A label is free text, of which only a step's name and a line's new unknowns reach the program."""
        label, working = state.label, state.working
        declares = label.startswith("Let ")
        if (character == "\n" and (declares or label.endswith("."))) or len(label) == _MAX_LABEL:
            return _starts_line(working.with_unknowns(label) if declares else working, "\n" * (character != "\n"))
        is_in_time = any(time.startswith(f"{label.rpartition(' ')[2]}:") for time in self.given if time[0].isdigit())
        if character == ":" and label and not (declares or is_in_time):
            return None if label == "Problem" else replace(state, threads=(_first_thread(label, working),))
        if character == "=" and label and not declares:
            return self._without_a_colon(state)
        if working.unknowns and label + character == _SOLVING:
            return None
        fits = character.isprintable() if label else character.isalnum() or character == "("
        return replace(state, label=label + character) if fits else None

    def _without_a_colon(self, state: State) -> State | None:
        """At the `=` of `5x - 4y =`, `She has 3 + 4 =` or `Total cost =`. Refused it, the model would ramble on."""
        label, working = state.label, state.working
        for start in (word.start() for word in re.finditer(r"(?<!\S)\S", label)):
            name, rest = label[:start].strip(), label[start:]
            if name and not re.search(r"[-+*/]", rest):
                break
            if after := self.follow(State(working, name, (_first_thread("", working),)), f"{rest}="):
                return after
            if re.search(r"\d|^[-+*/(]", rest.split()[0]):  # The calculation began here, so the rest is only a part.
                return None
        is_a_name = re.fullmatch(r"[^\d+*/]*[^\W\d]{2} ?", label) and label.strip() != "Problem"
        return State(working, label.strip(), (_first_thread(label.strip(), working),)) if is_a_name else None

    def _at_end(self, state: State, character: str) -> State | None:
        """For a line break, and for the `=` that asks for a result."""
        working, is_answer = state.working, state.label == ANSWER
        ended = [
            thread.sources
            for thread in state.threads
            if not thread.partial and thread.position.wants == "operator" and len(thread.position.brackets) == is_answer
        ]
        if not ended:
            return None
        sources = min(ended, key=len)
        working = working.with_unknowns(" ".join(letter for letter in self.letters if letter in sources))
        source, has_unknowns = " ".join(sources), not set(sources).isdisjoint(working.unknowns)
        if is_answer:
            is_list = "," in sources and (working.solved or working.unknowns)
            return replace(state, program=working.program(f"list({source})" if is_list else source))
        if character == "\n":
            if has_unknowns and not set(sources).isdisjoint(COMPARISONS):
                return _starts_line(*working.with_equation(source))
            if has_unknowns or len(sources) == 1:  # The line only notes something.
                return _starts_line(working)
        elif has_unknowns or (len(sources) == 1 and working.unknowns):
            return None
        try:
            working, result = working.with_calculation(state.label, source)
        except ProgramError:
            return replace(state, program=working.program(source))
        return _starts_line(working, f" {result}\n" if character == "=" else "")

    def follow(self, state: State, text: str) -> State | None:
        """The state after a token's text, or None if that is not allowed."""
        for character in text:
            if state.forced or state.program is not None:
                return None
            if not state.threads:
                after = self._in_label(state, character)
            elif character not in "=\n" or (after := self._at_end(state, character)) is None:
                threads = tuple(new for thread in state.threads for new in self._read(state, thread, character))
                after = replace(state, threads=threads) if threads else None
            if after is None:
                return None
            state = after
        return state if text else None

    def expected(self, state: State) -> str:
        """What very likely comes next. It is fed along with the last token, which saves a step if it is right."""
        if not state.threads:
            results = state.working.results
            return f": {results[-1][0]}\n" if state.label == ANSWER and results else ""
        own = [lexeme for thread in state.threads for lexeme in thread.fitting if lexeme.text in self.own]
        thread = state.threads[-1]
        if len(likely := own or thread.fitting) == 1 and likely[0].text.startswith(thread.partial):
            return likely[0].text[len(thread.partial) :].removesuffix('"')
        follows_symbol = not (thread.partial or thread.spaced or "".join(thread.sources).endswith("("))
        return " " if follows_symbol and thread.position.wants == "operand" and not state.working.table else ""
