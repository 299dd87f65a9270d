"""Holds decoding to valid programs over a problem's own operands, token by token."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Protocol

from .decoding_grammar import END, LANGUAGES, Position, advance, next_lexemes
from .program_operands import find_operands
from .program_syntax import Program, lexemes
from .records import Problem

# By the language's version. From 2 on a label is cut short, but each of its characters may be a token.
_MAX_LEXEME_TOKENS = {1: 32, 2: 80}
# What opening one more function can add to the cost of finishing.
_OPENING_RESERVE = 10


class Tokenizer(Protocol):
    """Ours, whose classes lie in another folder of Hub code."""

    eos_token_id: int
    image_token: str
    is_t5: bool

    def clean(self, text: str) -> str: ...

    def restore_arithmetic(self, text: str) -> str: ...

    def get_vocab(self) -> dict[str, int]: ...

    def convert_tokens_to_ids(self, token: str, /) -> int: ...

    def normalize(self, text: str) -> str: ...

    def encode_as_text(self, text: str, normalize: bool = True) -> list[int]: ...

    def decode(self, ids: list[int], /, skip_special_tokens: bool) -> str: ...


@dataclass
class Trie:
    children: dict[int, "Trie"] = field(default_factory=dict)
    lexeme: str | None = None


class Lexicon:
    """Gives each lexeme one fixed token sequence, for training targets and constraints alike."""

    def __init__(self, tokenizer: Tokenizer, version: int) -> None:
        self.tokenizer, self.language = tokenizer, LANGUAGES[version]
        self.space = tokenizer.convert_tokens_to_ids("▁")
        self.tokens = lru_cache(maxsize=50_000)(self._tokens)
        self.shared_trie = lru_cache(maxsize=None)(self.trie)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tokenizer, self.language.version)

    def _tokens(self, lexeme: str) -> tuple[int, ...]:
        if lexeme == END:
            return (self.tokenizer.eos_token_id,)
        if len(lexeme) > 1 and lexeme.startswith('"'):
            # The label gets the tokens that it has in the prompt.
            return (*self.tokens('"'), *self.tokenizer.encode_as_text(lexeme[1:-1]), *self.tokens('"'))
        ids = self.tokenizer.encode_as_text(lexeme, normalize=False)
        return tuple(ids[1:] if ids[0] == self.space and not lexeme[0].isalnum() else ids)

    def encode(self, program: Program) -> list[int]:
        return [token for lexeme in (*lexemes(program), END) for token in self.tokens(lexeme)]

    def trie(self, group: Iterable[str]) -> Trie:
        root = Trie()
        for lexeme in group:
            node = root
            for token in self.tokens(lexeme):
                node = node.children.setdefault(token, Trie())
            node.lexeme = lexeme if node.lexeme is None else node.lexeme
        return root

    @cached_property
    def common_tokens(self) -> frozenset[int]:
        """The language's own tokens, and all tokens of digits: a model that wants another number is less sure."""
        digits = {n for token, n in self.tokenizer.get_vocab().items() if re.fullmatch(r"[▁Ġ]?[0-9.]*[0-9]", token)}
        return frozenset(token for lexeme in (*self.language.lexemes, END) for token in self.tokens(lexeme)) | digits


@dataclass(frozen=True)
class Thread:
    """One way to read the tokens so far: finished lexemes, and a place inside the next."""

    position: Position
    written: tuple[str, ...]
    node: Trie


# Several threads are alive where one lexeme begins another, as 12 begins 120.
State = tuple[Thread, ...]


class ProgramGuide:
    """The constraint for one problem. A program always ends within `max_tokens`."""

    def __init__(self, problem: Problem, lexicon: Lexicon, max_tokens: int) -> None:
        self.lexicon, self.max_tokens, self.has_table = lexicon, max_tokens, problem.table is not None
        constants = lexicon.language.constants
        operands = find_operands(problem, lexicon.language.version)
        own = [*(text for text in operands.literals if text not in constants), *(f'"{t}"' for t in operands.texts)]
        own = [lexeme for lexeme in own if len(lexicon.tokens(lexeme)) <= _MAX_LEXEME_TOKENS[lexicon.language.version]]
        self.operand_tries = [lexicon.shared_trie(constants), lexicon.trie(own)]
        self.own_tokens = {token for lexeme in own for token in lexicon.tokens(lexeme)}
        self.reserve = max([_OPENING_RESERVE + 12, *(len(lexicon.tokens(lexeme)) for lexeme in own)])

    def _threads(self, position: Position, written: tuple[str, ...], length: int) -> list[Thread]:
        must_finish = length + self.reserve + position.tokens_to_finish > self.max_tokens
        return [
            Thread(position, written, trie)
            for group in next_lexemes(position, self.lexicon.language, self.has_table, must_finish)
            for trie in (self.operand_tries if group == "operands" else [self.lexicon.shared_trie(group)])
        ]

    def _past(self, thread: Thread, lexeme: str, length: int) -> list[Thread]:
        """The ways on from a thread that has just finished `lexeme`."""
        return self._threads(advance(thread.position, lexeme), (*thread.written, lexeme), length)

    def start(self) -> State:
        return tuple(self._threads(Position(), (), 0))

    def allowed(self, state: State) -> list[int]:
        return list({token: None for thread in state for token in thread.node.children})

    def follow(self, state: State, token: int, length: int) -> State:
        """The state after `token`, which makes the output `length` tokens long."""
        threads = []
        for thread in state:
            node = thread.node.children.get(token)
            if node is not None and node.children:
                threads.append(Thread(thread.position, thread.written, node))
            if node is not None and node.lexeme is not None:
                threads += self._past(thread, node.lexeme, length)
        return tuple(threads)

    def source(self, state: State) -> str:
        """The program of a finished state, with labels exactly as the problem has them."""
        return " ".join(state[0].written).strip()
