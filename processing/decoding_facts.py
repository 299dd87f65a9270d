"""Holds decoding to facts that can be read, about the problem's own points, letters and numbers."""

import re
from functools import cached_property, lru_cache
from string import ascii_letters

from .decoding_constraint import Lexicon, ProgramGuide, State, Thread, Trie
from .decoding_grammar import END, Position
from .figure_syntax import NO_FACTS, WORDS, can_begin, spelled_out
from .quantities import find_quantities
from .records import Problem

_SIGNS = ("=", "+", "-", "*", "/", "^", ":", "(", ")", "π")
# What words such as `twice`, `right angle` and `supplementary` stand for, and names for points that have none.
_CONSTANTS, _SPARE_POINTS = ("2", "3", "90", "180"), "ABCDOP"
_FIXED = tuple(sorted({*WORDS, *_SIGNS} - {NO_FACTS}))
_POINT, _NUMBER, _UNKNOWN = "A", "1", "x"


class FactsLexicon(Lexicon):
    """Each word has the tokens that it has in `spelled_out` text."""

    def _tokens(self, lexeme: str) -> tuple[int, ...]:
        if lexeme == END:
            return (self.tokenizer.eos_token_id,)
        return tuple(self.tokenizer.encode_as_text(f"find {lexeme}")[1:])

    @cached_property
    def common_tokens(self) -> frozenset[int]:
        digits = {n for token, n in self.tokenizer.get_vocab().items() if re.fullmatch(r"▁?[0-9.]*[0-9]", token)}
        words = (*_FIXED, *ascii_letters, NO_FACTS, ";", END)
        return frozenset(token for word in words for token in self.tokens(word)) | digits


def _kind(lexeme: str) -> str:
    if lexeme in _FIXED:
        return lexeme
    return _NUMBER if lexeme[0].isdecimal() else _POINT if "A" <= lexeme[0] <= "Z" else _UNKNOWN


@lru_cache(maxsize=4096)
def _following(statement: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words, and the kinds of the problem's own operands, that may come next in a statement."""
    words, kinds = (
        tuple(one for one in group if can_begin([*statement, one])) for group in (_FIXED, (_POINT, _NUMBER, _UNKNOWN))
    )
    if statement and can_begin(list(statement), whole=True):
        words += (END if statement[0] == "find" else ";",)
    return words, kinds


class FactsGuide(ProgramGuide):
    """The goal comes last. An output that the limit cuts off has none, and so gives no answer."""

    def __init__(self, problem: Problem, lexicon: FactsLexicon, max_tokens: int) -> None:
        text = spelled_out(problem.question)
        in_words = (literal for found in find_quantities(problem.question) for literal in found.literals)
        own = {
            _POINT: {
                *re.findall(r"\b[A-Z]\b", text),
                *re.findall(r"\b[A-Z](?: _ \d)?(?: '){0,2}", text),
                *_SPARE_POINTS,
            },
            _NUMBER: {
                n for n in (*re.findall(r"\S+", text), *in_words, *_CONSTANTS) if re.fullmatch(r"[\d.]{0,15}\d", n)
            },
            _UNKNOWN: set(re.findall(r"\b[a-zα-ορ-ω]\b", text)),
        }
        self.lexicon, self.max_tokens = lexicon, max_tokens
        self.tries = {kind: lexicon.trie(sorted(lexemes)) for kind, lexemes in own.items()}
        self.own_tokens = {token for lexemes in own.values() for lexeme in lexemes for token in lexicon.tokens(lexeme)}

    def _after(self, written: tuple[str, ...]) -> list[Thread]:
        if written[-1:] == (END,):
            return [Thread(Position(), written, Trie())]
        if written == (NO_FACTS,):
            return [Thread(Position(), written, self.lexicon.shared_trie((END,)))]
        start = max((place + 1 for place, lexeme in enumerate(written) if lexeme == ";"), default=0)
        words, kinds = _following(tuple(map(_kind, written[start:])))
        tries = [self.lexicon.shared_trie(words + (NO_FACTS,) * (not written)), *(self.tries[kind] for kind in kinds)]
        return [Thread(Position(), written, trie) for trie in tries]

    def start(self) -> State:
        return tuple(self._after(()))

    def allowed(self, state: State) -> list[int]:
        return super().allowed(state) or list(self.lexicon.tokens(END))

    def _past(self, thread: Thread, lexeme: str, length: int) -> list[Thread]:
        return self._after((*thread.written, lexeme))

    def source(self, state: State) -> str:
        return " ".join(state[0].written).strip() if state else ""
