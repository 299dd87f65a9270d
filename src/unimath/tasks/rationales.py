"""Checks that an explanation in words ends on the right answer."""

import re

from ..processing.answers import same_answer
from ..processing.articles import split_sentences
from ..processing.candidates import ANSWER_LEAD
from ..processing.quantities import find_quantities

_STATEMENT = re.compile(r"(?i)\banswer\b(?:[^.:]|\.\d){0,60}?(?:\b(?:is|be)\b:?|:)")


def _gives(statement: str, answer: str) -> bool:
    statement = statement.strip(' ."*')
    if same_answer(statement, answer.rstrip(".")):
        return True
    found = find_quantities(statement)
    stated = [quantity for quantity in found if not quantity.in_words] or list(found)
    if len({quantity.value for quantity in stated}) != 1:
        return False
    # `$5 million` also gives the 5 of a headline's `$____M`.
    return any(same_answer(text, answer) for text in (stated[0].text, re.sub(r"[- ][a-z]+$", "", stated[0].text)))


def ending_on(explanation: str, answer: str) -> str | None:
    """The explanation, closed with `So the answer is X.`, if the last answer that it states is `answer`."""
    text = " ".join(explanation.split())
    statements = list(_STATEMENT.finditer(text))
    if not statements or not text[statements[-1].end() :].strip():
        return None
    if not _gives(split_sentences(text[statements[-1].end() :])[0], answer):
        return None
    ending = f"{ANSWER_LEAD} {answer.rstrip('.')}."
    sentences = split_sentences(text)
    body = sentences[:-1] if re.match(r"(?i)\W*(?:\w+,? )?the answer is", sentences[-1]) else sentences
    return " ".join([*body, ending])
