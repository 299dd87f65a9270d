"""Checks that an explanation in words ends on the right answer."""

import re

from ..processing.answer_comparing import same_answer
from ..processing.answer_reading import ANSWER_LEAD, is_disowned, read_answer
from ..processing.input_articles import split_sentences
from ..processing.quantities import Quantity, find_quantities

_STATEMENT = re.compile(r"(?i)\banswer\b(?:[^.:]|\.\d){0,60}?(?:\b(?:is|be)\b:?|:)")


def _is(quantity: Quantity, answer: str) -> bool:
    # `$5 million` also gives the 5 of a headline's `$____M`.
    return any(same_answer(text, answer) for text in (quantity.text, re.sub(r"[- ][a-z]+$", "", quantity.text)))


def _gives(statement: str, answer: str) -> bool:
    statement = statement.strip(' ."*')
    if same_answer(statement, answer.rstrip(".")):
        return True
    found = find_quantities(statement)
    stated = [quantity for quantity in found if not quantity.in_words] or list(found)
    if len({quantity.value for quantity in stated}) != 1:
        return False
    return _is(stated[0], answer) and not is_disowned(statement[: stated[0].start], statement[stated[0].end :])


def _keeps_to(rest: str, answer: str) -> bool:
    """Whether the sentences after a stated answer neither take it back nor end on another."""
    if found := find_quantities(rest):
        return _is(found[-1], answer) and not is_disowned(rest[: found[-1].start], rest)
    if isinstance(read_answer(answer), str):
        # A rival in words cannot be told from a closing remark.
        before, named, after = rest.casefold().rpartition(answer.casefold().rstrip("."))
        return bool(named) and not re.search(r"\w", after) and not is_disowned(before, rest)
    return not is_disowned("", rest)


def ending_on(explanation: str, answer: str) -> str | None:
    """The explanation, closed with `So the answer is X.`, if it states `answer` as its answer and ends on no other."""
    text = " ".join(explanation.split())
    last = max(_STATEMENT.finditer(text), key=re.Match.end, default=None)
    if last is None or not text[last.end() :].strip():
        return None
    stated, *rest = split_sentences(text[last.end() :])
    if is_disowned(text[: last.end()]) or not _gives(stated, answer):
        return None
    if rest and not _keeps_to(" ".join(rest), answer):
        return None
    ending = f"{ANSWER_LEAD} {answer.rstrip('.')}."
    sentences = split_sentences(text)
    body = sentences[:-1] if re.match(r"(?i)\W*(?:\w+,? )?the answer is", sentences[-1]) else sentences
    return " ".join([*body, ending])
