"""The NumDecoders paper's seven rule-based explanations: each quotes the article and words the steps."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ..data.canonical_form import to_tree
from ..processing.answer_reading import ANSWER_LEAD
from ..processing.errors import ProgramError
from ..processing.input_articles import date_as_sentence, split_sentences
from ..processing.program_syntax import Binary, Call, Node, Num, Text, parse
from ..processing.quantities import Quantity, find_quantities
from ..processing.records import BLANK, Problem
from ..processing.values import format_number
from .numhg_notation import SCALINGS, operations_in

_MAX_QUOTED_WORDS = 40
_SPAN_HINTS = {
    rf"No\. ?{BLANK}": 'The blank follows "No.", so it is a rank, and the top rank is 1.',
    rf"{BLANK} ?M\b": 'The blank is followed by "M", so it counts millions, and a million is 1M.',
    rf"{BLANK}st\b": 'The blank is followed by "st", so it is the first.',
}
_UNITS = {function: letter for letter, function in SCALINGS.items()}


@dataclass(frozen=True)
class _Case:
    headline: str
    sentences: list[str]
    calculation: str
    tree: Node
    answer: str

    def quote(self, literal: str, in_words: bool | None = None) -> tuple[str, Quantity]:
        """The sentence with this number that is most like the headline, and the number as it stands there."""
        wanted = set(re.findall(r"[a-z]{4}", self.headline.lower()))
        mentions = [
            (len(wanted & set(re.findall(r"[a-z]{4}", sentence.lower()))), sentence, found)
            for sentence in self.sentences
            for found in find_quantities(sentence)
            if in_words in (None, found.in_words)
            and any(":" not in t and Fraction(t) == Fraction(literal) for t in found.literals)
        ]
        if not mentions:
            raise ProgramError("no sentence holds the number")
        _, sentence, found = max(mentions, key=lambda mention: mention[0])
        before, after = sentence[: found.start].split(" "), sentence[found.start :].split(" ")
        excerpt = " ".join(before[-_MAX_QUOTED_WORDS // 2 :]) + " ".join(after[: _MAX_QUOTED_WORDS // 2])
        return f'The article says: "{excerpt}"', found


def _copy(case: _Case) -> str | None:
    if isinstance(case.tree, Text):
        sentence = next((sentence for sentence in case.sentences if case.tree.text in sentence), None)
        return sentence and f'The article says: "{sentence}" The blank is {case.answer}, copied from there.'
    if isinstance(case.tree, Num):
        return f"{case.quote(case.tree.text)[0]} The blank is {case.answer}, copied from there."
    return None


def _translation(case: _Case) -> str | None:
    if not isinstance(case.tree, Num):
        return None
    quoted, found = case.quote(case.tree.text, in_words=True)
    return f'{quoted} In digits, "{found.text}" is {case.answer}.'


def _scaled(case: _Case, node: Node) -> str | None:
    """Quotes a number and, if the node scales it, says what that gives."""
    if isinstance(node, Num):
        return case.quote(node.text)[0]
    if not (isinstance(node, Call) and node.name in _UNITS and isinstance(number := node.arguments[0], Num)):
        return None
    quoted, found = case.quote(number.text)
    scaled = Fraction(number.text) / 1000 ** (list(_UNITS).index(node.name) + 1)
    return (
        f"{quoted} The headline counts in {node.name}, and {found.text} is {format_number(scaled)}{_UNITS[node.name]}."
    )


def _rounding(case: _Case, verb: str) -> str | None:
    if not (isinstance(case.tree, Call) and case.tree.name in ("round", "floor")):
        return _scaled(case, case.tree)
    opening = _scaled(case, case.tree.arguments[0])
    return opening and f"{opening} {verb}, that is {case.answer}."


def _span(case: _Case) -> str | None:
    match = re.fullmatch(r"(?i)\s*Span\s*\((.*)\)\s*", case.calculation)
    words = match[1].strip() if match else ""
    if not words or not any(words.lower() in sentence.lower() for sentence in case.sentences):
        return None
    hint = next((hint for pattern, hint in _SPAN_HINTS.items() if re.search(pattern, case.headline)), "That is one.")
    return f'The article speaks of "{words}". {hint}'


def _subtract(case: _Case) -> str | None:
    tree, published = case.tree, re.fullmatch(r"Published on .* (\d{4})\.", case.sentences[0])
    if not (published and isinstance(tree, Binary) and tree.left == Num(published[1]) and isinstance(tree.right, Num)):
        return None
    source = "The event was in the year before." if "Span" in case.calculation else case.quote(tree.right.text)[0]
    return f"The article was published in {published[1]}. {source} {published[1]} - {tree.right.text} = {case.answer}."


RECIPES: dict[str, Callable[[_Case], str | None]] = {
    "Copy": _copy,
    "Trans": _translation,
    "Paraphrase": lambda case: _scaled(case, case.tree),
    "Round": lambda case: _rounding(case, "Rounded"),
    "SRound": lambda case: _rounding(case, "Rounded down"),
    "Span": _span,
    "Subtract": _subtract,
}


def explain(problem: Problem, calculation: str) -> str | None:
    """The explanation of a row whose program gives its answer, or None if no recipe fits."""
    outermost = operations_in(calculation.partition("(")[0] + "(")
    if not outermost or outermost[0] not in RECIPES or problem.program is None:
        return None
    sentences = split_sentences(date_as_sentence(" ".join((problem.context or "").split())))
    case = _Case(problem.question, sentences, calculation, to_tree(parse(problem.program)), problem.answer or "")
    try:
        steps = RECIPES[outermost[0]](case)
    except ProgramError:
        return None
    return steps and f"{steps} {ANSWER_LEAD} {problem.answer}."
