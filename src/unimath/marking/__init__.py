"""Marks a given answer against a solution, as a teacher would. docs/marking.md has the rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from ..processing.answer_comparing import LIST_BREAK, match_choice, same_answer
from ..processing.answer_reading import RETRACTION, Reading, date_in, find_readings, read_whole
from ..processing.input_parts import split_inline_choices, split_parts
from ..processing.limits import MAX_GIVEN_CHARACTERS, MAX_GIVEN_VALUES
from ..processing.quantities import find_quantities
from ..processing.records import Problem, Solution
from ..processing.solving_choices import kind_of_choice
from ..processing.values import Number
from ..tokenization.text_cleaning import clean_text
from .algebra import mark_algebra
from .amounts import mark_value
from .claims import Given, find_claims, in_signs, plain_lines
from .idioms import in_its_notation
from .labels import lettered_choice, letters_named, mark_date, mark_label
from .lists import mark_list, mark_product
from .marks import AGREES, COPIED, DISAGREES, QUALIFIED, RIVALS, UNREAD, Key, Mark, Verdict
from .qualifiers import in_another_scale
from .spellings import is_a_period

__all__ = ["Mark", "Verdict", "given_answer", "mark", "verdict"]

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"(?i)\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d?|\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?/\d\d?/\d{{2,4}}"
)
_TURNED_TO_DATE = Mark("unsure", "The given answer is a date. A spreadsheet may have made it from a fraction.")
_LIMITS = f"{MAX_GIVEN_CHARACTERS:,} characters and {MAX_GIVEN_VALUES} numbers"
_TOO_LONG = Mark("unsure", f"The given answer is too long to read: the limit is {_LIMITS}.")
_CHOSEN = re.compile(
    r"(?i)(?:I (?:choose|chose|pick|picked|think(?: it's| it is)?) |(?:so|therefore),? )?"
    r"(?:option |choice )?\(?[a-z]\)?(?: is (?:correct|right|the (?:correct |right )?(?:answer|option|choice)))?[.!]?"
)
_PART = re.compile(r"(?i)(?<![^\s,;])(?:part )?\(?([a-l]|[iv]{1,4})(?:\)|[.:](?= ))")


def _single(expected: Reading, given: Given, key: Key) -> Mark:
    if isinstance(expected.value, str):
        return mark_label(given, expected.value, key)
    scaled = [in_its_notation(sentence, expected, key) for sentence in given.sentences]
    sentences = tuple(in_its_notation(in_signs(sentence), expected, key) for sentence in scaled)
    claims = find_claims(replace(given, sentences=sentences), key)
    if isinstance(claims, Mark):
        return claims
    marks = [mark_value(expected, claim, key) for claim in claims]
    if AGREES in marks and in_another_scale(given.conclusion, key):
        return QUALIFIED
    if len(set(marks)) == 1 and (marks[0] is AGREES or len({claim.reading.value for claim in claims}) == 1):
        is_fact = marks[0] is DISAGREES and any(claims[0].reading.value == known.value for known in key.stated)
        # In `12 × 7 = 84`, the 7 may be the missing number.
        return (
            RIVALS
            if is_fact and "=" in claims[0].before and re.search(r"\d ?[-+×÷*/x] ?\d", claims[0].before)
            else marks[0]
        )
    # One value may be given twice, once in the form that was asked for.
    is_restated = AGREES in marks and all(m is AGREES or (m.verdict == "disagrees" and m.note) for m in marks)
    return AGREES if is_restated else RIVALS


def _one_question(lines: Sequence[str], key: Key) -> Mark:
    given, choices, text = Given.of(lines), key.problem.choices, " ".join(lines)
    if text.casefold() == key.answer.casefold() and (text == key.answer or text not in choices):
        return AGREES
    if letter := lettered_choice(text, choices) or lettered_choice(given.conclusion, choices):
        place, rest = letter
        picked = match_choice(rest, choices)
        is_taken_back = picked is None and RETRACTION.search(rest) and re.search(r"\b[A-Z]\W*$", rest)
        if re.match(r"(?:or|and)\b", rest) or picked not in (None, place) or is_taken_back:
            return RIVALS
        return _one_question([choices[place]], key)
    found = _by_its_kind(lines, key)
    named = {choices[place] for place in letters_named(given.conclusion, key.problem)} if text not in choices else ()
    if not named or key.answer not in choices:
        return found
    if found is AGREES or len(named) > 1:
        return found if named == {key.answer} else RIVALS
    return _one_question(list(named), key) if found is UNREAD and _CHOSEN.fullmatch(given.conclusion) else found


def _by_its_kind(lines: Sequence[str], key: Key) -> Mark:
    given, choices, text = Given.of(lines), key.problem.choices, " ".join(lines)
    expected = read_whole(key.answer)
    if text in choices and key.answer in choices:
        return DISAGREES
    if key.answer in choices and kind_of_choice(key.answer) and find_readings(text):
        return UNREAD  # It may give the value that no choice has.
    if re.fullmatch(r"primes\(\d+\)", key.program):
        return mark_product(given, key)
    if isinstance(expected.value, str) and re.search("[A-Za-z]{3}", text) and same_answer(text, key.answer):
        return AGREES
    if _DATE.fullmatch(text) and isinstance(expected.value, Number) and not is_a_period(key.answer):
        return _TURNED_TO_DATE
    question = key.problem.question.casefold()
    if text.casefold().strip(" .?") == question.strip(" .?"):
        return COPIED
    if len(given.sentences) > 1 or given.conclusion.endswith("?"):
        own = [s for s in given.sentences if len(s.split()) < 4 or s.casefold().rstrip(".?") not in question]
        given = replace(given, sentences=tuple(own))
    if not given.sentences:
        return COPIED if text else UNREAD
    if day := date_in(key.answer):
        return mark_date(given, day)
    if is_a_period(key.answer):
        labelled = mark_label(given, key.answer, key)
        # `Mar-21` may name a day or a year.
        is_open = "-" in text + key.answer and text[:3].isalpha() and text[:3].lower() == key.answer[:3].lower()
        return UNREAD if labelled is DISAGREES and is_open else labelled
    if found := mark_algebra(given, key):
        return found
    is_list = isinstance(expected.value, str) and re.search(", | or ", key.answer)
    return mark_list(given, key) if is_list else _single(expected, given, key)


def _for_each_part(lines: Sequence[str], parts: Sequence[Solution]) -> list[str] | None:
    """The given answer's pieces, by their letters or else by the first kind of break that gives one for each part."""
    text = "\n".join(lines)
    if re.match(r"\(?1\) ", text):
        text = re.sub(r"(?<!\S)\(?([1-9])\) ", lambda number: f"({ascii_lowercase[int(number[1]) - 1]}) ", text)
    _, *marked = _PART.split(text)
    by_letter = {letter.lower(): piece for letter, piece in zip(marked[::2], marked[1::2], strict=True)}
    if len(set(zip(marked[::2], map(str.strip, marked[1::2]), strict=True))) > len(by_letter) and "\n" not in text:
        return None  # A part is answered twice.
    if by_letter and by_letter.keys() <= {part.id for part in parts}:
        return [re.sub(r"(?:[,;]| and)$", "", by_letter.get(str(part.id), "").strip()) for part in parts]
    text = "\n".join(Given.of(lines).sentences) if len(lines) == 1 else text
    splits = (re.split(gap, text) for gap in (r"; ?", r"\n", r", (?:and )?", LIST_BREAK.pattern.replace("|or", "")))
    return next((pieces for pieces in splits if len(pieces) == len(parts)), None)


def _parts(lines: Sequence[str], key: Key) -> Mark:
    parts, pieces = key.solution.parts, _for_each_part(lines, key.solution.parts)
    if pieces is None:
        return Mark("unsure", f"The question has {len(parts)} parts, and the given answer does not show one for each.")
    problems = split_parts(key.problem)
    problems = problems if len(problems) == len(parts) else [key.problem] * len(parts)
    marks = [
        _one_question(piece.splitlines(), Key(problem, part)) if part.answer else Mark("unsure")
        for piece, problem, part in zip(pieces, problems, parts, strict=True)
    ]
    notes = [
        f"({part.id}) {m.note or 'The given answer differs.'}"
        for part, m in zip(parts, marks, strict=True)
        if m.note or m is DISAGREES
    ]
    verdicts = {m.verdict for m in marks}
    worst: Verdict = "disagrees" if "disagrees" in verdicts else "unsure" if "unsure" in verdicts else "agrees"
    return Mark(worst, " ".join(notes) or None)


def given_answer(problem: Problem) -> str:
    """A letter stands for its choice."""
    given, choices = clean_text(problem.answer or ""), split_inline_choices(problem.map_text(clean_text)).choices
    letter = lettered_choice(given, choices)
    return choices[letter[0]] if letter and not letter[1] else given


def mark(problem: Problem, solution: Solution) -> Mark | None:
    """None if no answer was given. A solution that is unsure may still agree, but it never disagrees."""
    if problem.answer is None:
        return None
    if not solution.answer:
        return Mark("unsure")
    if len(problem.answer) > MAX_GIVEN_CHARACTERS:
        return _TOO_LONG
    lines = plain_lines(problem.answer)
    text = " ".join(lines)
    if (
        len(text) > MAX_GIVEN_CHARACTERS
        or len(find_quantities(text)) + len(re.findall("π|pi", text)) > MAX_GIVEN_VALUES
    ):
        return _TOO_LONG
    key = Key(split_inline_choices(problem.map_text(clean_text)), replace(solution, answer=clean_text(solution.answer)))
    found = (_parts if solution.parts else _one_question)(lines, key)
    return replace(found, verdict="unsure") if solution.unsure and found.verdict == "disagrees" else found


def verdict(problem: Problem, solution: Solution) -> Verdict | None:
    found = mark(problem, solution)
    return found.verdict if found else None
