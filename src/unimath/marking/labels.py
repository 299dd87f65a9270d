"""Marks an answer in words: yes or no, a name or other label, a date, or the letter of a choice."""

import datetime
import re
from collections.abc import Sequence

from ..processing.answer_comparing import match_choice, words_of
from ..processing.answer_reading import DENIAL, date_in, last_clause
from ..processing.records import Problem
from .claims import Given
from .marks import AGREES, DISAGREES, RIVALS, UNREAD, Key, Mark
from .roles import opposes
from .spellings import is_a_period, may_be_misspelt, respelled

_GOES_ON = r"(?:it|its|they|s?he|there|that|this|the|because|since|as|not|only|we|you)\b"
_YES_OR_NO = {"yes": r"(?:yes|yeah|yep|[yt]$|true)\b", "no": rf"(?:no(?=$| ?[-(\d]| {_GOES_ON})|nope|[nf]$|false)\b"}
_LETTER = re.compile(
    r"(?i)(?:it(?:'s| is) )?(?:(?:option|choice|letter) )?\(?([a-z])"
    r"(?:[.):]+|$| -|,?(?= because| since| it\b))(?: (.*))?"
)
_CAPITAL = re.compile(r"(?<![\w°'])(?<!\d )(?!A (?!is |or |and |because )[a-z]|I )[A-Z](?![\w']|\.[A-Z]| ?=)")
_STATEMENT = re.compile(r"(?:it|[\d./]+)(?:'s| is)(n't| not)? (?:an? )?(.+?)(?: number)?")
_MAX_LABEL_WORDS = 3
_MISSPELT = Mark("unsure", "The given answer may be the right one, misspelt.")


def lettered_choice(text: str, choices: Sequence[str]) -> tuple[int, str] | None:
    """For `B` or `(b) 60°`: the place of that choice, and what follows the letter."""
    letter = None if text in choices else _LETTER.fullmatch(text)
    place = ord(letter[1].lower()[0]) - ord("a") if letter else -1
    return (place, letter[2] or "") if letter and 0 <= place < len(choices) else None


def letters_named(text: str, problem: Problem) -> set[int]:
    """The choices whose letters stand anywhere in the text, undenied. A point or a unit may have such a letter."""
    own = set(_CAPITAL.findall(" ".join((problem.question, *problem.choices))))
    found = (m for m in _CAPITAL.finditer(text) if m[0] not in own and not DENIAL.search(text[: m.start()][-8:]))
    return {place for match in found if (place := ord(match[0]) - ord("A")) < len(problem.choices)}


def _yes_or_no(given: Given, expected: str, question: str) -> Mark:
    clauses = [c.strip() for s in given.sentences for c in re.split(r"[,;:/.!]| or | so |^so ", s.lower())]
    said = {word for word, pattern in _YES_OR_NO.items() for clause in clauses if re.match(pattern, clause)}
    # `It is not prime` answers `Is 57 prime?`.
    for statement in filter(None, (_STATEMENT.fullmatch(clause) for clause in clauses)):
        if re.fullmatch(rf"(?i)is \S+ (?:an? )?{re.escape(statement[2])}(?: number)?\?", question):
            said.add("no" if statement[1] else "yes")
    return RIVALS if len(said) > 1 else AGREES if said == {expected} else DISAGREES if said else UNREAD


def _is_named(label: str, text: str) -> bool:
    words = r"\W+".join(map(re.escape, words_of(label)))
    found = re.finditer(rf"(?i)(?<!\w){words}(?!\w)", text) if words else ()
    return any(not DENIAL.search(last_clause(text[: match.start()])) for match in found)


def mark_label(given: Given, expected: str, key: Key) -> Mark:
    if (word := {"true": "yes", "false": "no"}.get(expected.lower(), expected.lower())) in _YES_OR_NO:
        return _yes_or_no(given, word, key.form.request)
    if not re.search(r"[^\W\d_]", expected) and not is_a_period(expected):
        # Some of its symbols are not the whole of it.
        return AGREES if given.conclusion.replace(" ", "").rstrip(".") == expected.replace(" ", "") else UNREAD
    table = key.problem.table
    cells = [] if not table else list(table.header) if expected in table.header else [row[0] for row in table.rows]
    names = re.findall(r"\b[A-Z][a-z]+\b", key.problem.question) if expected[:1].isupper() else []
    labels = dict.fromkeys(key.problem.choices or cells or names)
    text = re.split(r"(?i)\b(?:than|because|since)\b", given.conclusion)[0]
    if words_of(text) != words_of(expected) and {text, expected} <= labels.keys() and cells:
        return DISAGREES  # Two rows may differ only by an accent.
    text, expected, *others = (respelled(label, is_a_period(expected)) for label in (text, expected, *labels))
    others = [label for label in others if words_of(label) and not _is_named(label, expected)]
    if " ".join(text.split(", ")[::-1]) == expected:  # The surname may come first.
        return AGREES
    if text not in others and may_be_misspelt(text, expected):
        return _MISSPELT
    text = text if re.search(r"(?i)\bnon[- ]", expected) else re.sub(r"(?i)\bnon[- ]", "non", text)
    if not DENIAL.search(text) and len(words_of(text)) < len(words_of(expected)):
        return AGREES if match_choice(text, [expected, *others]) == 0 else DISAGREES
    # A word that the question uses only to ask, such as a column's name, is no rival.
    request = key.form.request if not key.problem.choices and " or " not in key.form.request else ""
    asking = {label for label in others if _is_named(label, request) or label in ("The", "Who", "Which", "It")}
    rivals = [label for label in others if label not in asking and _is_named(label, text)]
    if not _is_named(expected, text) or any(_is_named(expected, rival) for rival in rivals):
        is_plain = re.search(r"[^\W\d]", text) and len(words_of(text)) <= _MAX_LABEL_WORDS and not DENIAL.search(text)
        return DISAGREES if rivals or is_plain else UNREAD
    rest = re.sub(re.escape(expected), "", text, flags=re.IGNORECASE)
    is_denied = re.search(rf"(?i){re.escape(expected)} (?:\w+ not|\w+n't)\b", text) and not DENIAL.search(request)
    is_listed = re.search(r"\bor\b|^\W*and\b|\b(?:and|but|except)\W*$|^[,&/ ]+[A-Z][a-z]+\W*$|^'s \w+\W*$", rest)
    is_denied = is_denied or opposes(rest, key.form.request)
    return RIVALS if rivals or is_listed or is_denied or given.is_hedged else AGREES


def mark_date(given: Given, expected: datetime.date) -> Mark:
    """`3/4/2021` may be in March or in April, so it agrees with neither."""
    text = re.sub(r"\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b", r"\3-\1-\2 \3-\2-\1", given.conclusion)
    words = re.sub(r" of |[()]", " ", text).split()
    spans = (" ".join(words[start : start + size]) for start in range(len(words)) for size in (1, 3))
    dates = {day for span in spans if (day := date_in(span.strip(".,")))}
    if not dates or expected not in dates:
        return DISAGREES if dates else UNREAD
    return RIVALS if len(dates) > 1 or given.is_hedged or DENIAL.search(text) else AGREES
