"""Whether `7:24` is a time of day, hours and minutes, or minutes and seconds."""

import re
from collections.abc import Sequence

from .table_cells import STOPWATCH, Cell, read_cell, read_stopwatch

_NAMES_A_DURATION = re.compile(
    r"(?i)\b(?:duration|length|elapsed|hours|hrs|minutes|mins?|lap|pace|split|taken|spent|worked|runtime|m?m:ss)\b"
)
_NAMES_A_MOMENT = re.compile(r"(?i)\b(?:start|begin|end|arriv|depart|open|clos|clock|timestamp|at\b|in\b|out\b)")
_NAMES_HOURS = re.compile(r"(?i)\b(?:hours?|hrs?|hh?|worked)\b")
_NAMES_MINUTES = re.compile(r"(?i)\b(?:minutes|mins?|lap|pace|split|song|track|m?m:ss)\b")
_LASTS_MINUTES = re.compile(r"(?i)\b(?:lap|song|track|album|artist|playlist|composer|video|clip|call|episode)s?\b")
_LASTS_HOURS = re.compile(
    r"(?i)\b(?:film|movie|flight|trip|journey|route|marathon|shift|meeting|task|project|employee|timesheet)s?\b"
)
_LONGEST_RACE_HOURS, _LONGEST_FILM_HOURS = 5, 3


def _is_in_minutes(name: str, subject: str, matches: Sequence[re.Match[str]]) -> tuple[bool, bool]:
    """Whether times of two parts are minutes and seconds, and whether that is only a guess."""
    if _NAMES_HOURS.search(name) or _NAMES_MINUTES.search(name):
        return not _NAMES_HOURS.search(name), False
    pairs = [match for match in matches if not (match[4] or match[5])]
    for words in (name, subject):
        if (in_minutes := bool(_LASTS_MINUTES.search(words))) != bool(_LASTS_HOURS.search(words)):
            return in_minutes, False
    if len(pairs) < len(matches):  # beside 1:02:10 or 7:24.5
        return True, False
    if not re.search(r"(?i)\b(?:duration|length)\b", name):
        return False, False
    # Hours are mostly kept to the quarter.
    if all(int(match[3]) % 15 == 0 for match in pairs):
        return False, False
    is_length = "length" in name.lower()
    return True, not (is_length and any(int(match[2]) > _LONGEST_FILM_HOURS for match in pairs))


def stopwatch_cells(name: str, texts: Sequence[str], subject: str) -> tuple[dict[str, Cell], str]:
    """The cells such as `1:35:00`, if the header or their size shows that they are no times of day, and any doubt.

    `subject` has the words that tell what the table is about.
    """
    matches = [match for text in texts if ":" in text and (match := STOPWATCH.fullmatch(text))]
    is_no_clock = any(match[1] or int(match[2]) > 24 or (match[5] and not match[4]) for match in matches)
    is_no_clock |= bool(matches) and any(" min" in text and read_cell(text).kind == "duration" for text in texts)
    is_short = all(match[4] and int(match[2]) <= _LONGEST_RACE_HOURS for match in matches)
    is_duration = is_no_clock or ((is_short or _NAMES_A_DURATION.search(name)) and not _NAMES_A_MOMENT.search(name))
    if not (matches and is_duration):
        return {}, ""
    in_minutes, is_guess = _is_in_minutes(name, subject, matches)
    doubt = f"Under {name}, {matches[0][0]} may be minutes or hours. Add (m:ss) or (h:mm) to the header."
    return {match[0]: read_stopwatch(match, in_minutes) for match in matches}, doubt * is_guess
