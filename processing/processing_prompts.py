"""The part of the processor that makes no tensors, and so needs neither torch nor transformers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from .answer_proofs import with_names
from .decoding_constraint import Lexicon, ProgramGuide, Tokenizer
from .decoding_facts import FactsGuide, FactsLexicon
from .decoding_grammar import LANGUAGES, Language
from .decoding_settings import Decoding
from .errors import InputError
from .figure_syntax import spelled_out
from .input_articles import date_as_sentence, shorten
from .input_images import fit_square
from .input_prompts import (
    Explanations,
    Prompt,
    Target,
    cut_after_numbers,
    output_style,
    tidied,
    with_plain_numbers,
    write_prompt,
)
from .program_operands import find_operands, respell
from .program_slots import program_with_slots
from .program_syntax import parse
from .records import Problem
from .tables import Table


class Prompter:
    """Writes a problem's prompt, labels and constraint. `UniMathProcessor` describes the settings."""

    tokenizer: Tokenizer
    target: Target
    explanations: Explanations
    image_size: int
    tokens_per_image: int
    max_input_tokens: int
    max_context_tokens: int
    decoding: dict[str, Any]
    calibration: dict[str, float] | None
    prompt_version: int
    language_version: int
    reasoner: dict[str, str | None] | None
    writes_facts: bool

    @property
    def decoding_settings(self) -> Decoding:
        return Decoding(**self.decoding)

    @property
    def language(self) -> Language:
        return LANGUAGES[self.language_version]

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.tokenizer, self.language_version)

    @cached_property
    def _facts_lexicon(self) -> FactsLexicon:
        return FactsLexicon(self.tokenizer, self.language_version)

    def _count_tokens(self, text: str) -> int:
        return len(self.tokenizer.encode_as_text(text))

    @property
    def _eases_copying(self) -> bool:
        return self.target == "program" and self.prompt_version >= 2

    @property
    def _queries_tables(self) -> bool:
        """Whether the model can answer about rows that it does not see."""
        return self.target == "program" and self.prompt_version >= 3 and self.language_version >= 2

    def _check_table(self, table: Table | None) -> None:
        """Refuses, before any work on it, a table that the model would have to read whole and cannot."""
        if table is not None and not self._queries_tables:
            cells, limit = len(table.rows) * len(table.header), self.max_input_tokens
            if cells > 2 * limit or sum(len(cell) for row in table.rows for cell in row) > 20 * limit:
                raise InputError(
                    f"The table has {cells:,} cells, and this model reads a table whole, up to a limit of {limit:,} "
                    "tokens. Leave out rows of the table, or use a newer model."
                )

    @property
    def _prompt_frame(self) -> tuple[list[int], int]:
        """The ids that open a prompt, and the one that ends it."""
        return getattr(self.tokenizer, "prompt_frame", ([], self.tokenizer.eos_token_id))

    def _text_ids(self, text: str) -> list[int]:
        # Only T5 has tokens that join a digit to the sign after it.
        if not (self._eases_copying and self.tokenizer.is_t5):
            return self.tokenizer.encode_as_text(text)
        parts = cut_after_numbers(self.tokenizer.normalize(text))
        ids, *rest = (self.tokenizer.encode_as_text(part, normalize=False) for part in parts)
        # The tokenizer opens each part with a space, which the text did not have.
        return ids + [token for part in rest for token in part[part[0] == self._lexicon.space :]]

    def _encode(self, text: str, has_image: bool, cut_to: int | None = None) -> list[int]:
        placeholders = [self.tokenizer.convert_tokens_to_ids(self.tokenizer.image_token)] * self.tokens_per_image
        opening, end = self._prompt_frame
        ids = [*opening, *(placeholders if has_image else ()), *self._text_ids(text), end]
        if cut_to is not None and len(ids) > cut_to:
            if cut_to < len(opening) + has_image * self.tokens_per_image + 2:
                raise InputError(f"max_length={cut_to} leaves no room for the question.")
            del ids[cut_to - 1 : -1]
        if len(ids) > self.max_input_tokens:
            raise InputError(
                f"The problem has {len(ids):,} tokens; the limit is {self.max_input_tokens:,}. "
                "Shorten the question or leave out rows of the table."
            )
        return ids

    def prompt(self, problem: Problem, load_image: bool = True, cut_to: int | None = None) -> Prompt:
        """Cleans, shortens and tokenizes one problem."""
        self._check_table(problem.table)
        problem = tidied(problem, self.tokenizer.clean)
        notes = problem.table.notes if problem.table else ()
        if problem.context:
            article = date_as_sentence(problem.context)
            problem = replace(
                problem, context=shorten(article, problem.question, self.max_context_tokens, self._count_tokens)
            )
            if problem.context != article:
                notes += (
                    f"Only the most relevant sentences of the article were read: {self.max_context_tokens} tokens fit.",
                )
        style = output_style(self.target, problem.kind)
        if style == "facts":  # The executor, not the model, is given what the picture shows.
            return Prompt(problem, style, self._encode(write_prompt(problem, style), False, cut_to))
        shown = with_plain_numbers(problem) if style == "program" and self.prompt_version >= 3 else problem
        ids = self._encode(
            write_prompt(shown, style, whole_table=not self._queries_tables), problem.image is not None, cut_to
        )
        image = fit_square(problem.image, self.image_size) if load_image and problem.image is not None else None
        return Prompt(problem, style, ids, image, notes)

    def explanation_prompt(self, prompt: Prompt, steps: Sequence[str] = ()) -> Prompt:
        """Asks for an explanation. A model that writes programs is shown the executed steps, to put into words."""
        working = "; ".join(steps) if prompt.style == "program" else ""
        text = write_prompt(
            prompt.problem, prompt.style, explain=True, working=working, whole_table=not self._queries_tables
        )
        return replace(prompt, style="answer", ids=self._encode(text, prompt.problem.image is not None))

    def target_ids(self, prompt: Prompt, target: str) -> list[int]:
        """The labels for a program or, where the model writes text, for that text."""
        if prompt.style == "program":
            return self._lexicon.encode(respell(parse(target), find_operands(prompt.problem, self.language_version)))
        if prompt.style == "facts":
            return self._encode(spelled_out(target), False)
        if prompt.style == "slots":
            target = program_with_slots(target, prompt.problem.question)
        if prompt.style == "proof" and self._eases_copying:
            target = with_names(target, prompt.problem.question)
        return [*self.tokenizer.encode_as_text(target), self.tokenizer.eos_token_id]

    def guide(self, problem: Problem, max_tokens: int) -> ProgramGuide:
        if problem.kind == "facts":
            return FactsGuide(problem, self._facts_lexicon, max_tokens)
        return ProgramGuide(problem, self._lexicon, max_tokens)

    def output_text(self, token_ids: Any) -> str:
        return self.tokenizer.restore_arithmetic(self.tokenizer.decode(list(token_ids), skip_special_tokens=True))
