"""Rewrites the words that mean one thing only when the kind of answer is known, as `2 to 3` does for a ratio."""

import re
from fractions import Fraction

from ..processing.answer_reading import Reading
from ..processing.number_words import SCALES
from ..processing.values import Clock, Quotient, Ratio
from .marks import Key


def in_its_notation(text: str, expected: Reading, key: Key) -> str:
    if isinstance(expected.value, Ratio) or "ratio" in key.program + key.form.request:
        text = re.sub(r"(?<![\d.])(\d++) ([a-z]+) (?:to|for every) (\d+) ([a-z]+)", r"\2 to \4 \1:\3", text)
        return re.sub(r"(?<=\d)(?: [a-z]+)?(?: to |: )(?=\d)", ":", text)
    if isinstance(expected.value, Quotient):
        text = re.sub(r"(?i)\bquotient(?: is| of| ?[=:])? ", "", re.sub(r"(?i)(?<=remainder) ?[=:]", "", text))
        text = re.sub(
            r"(?i)(?<!\d)(\d++)[a-z ]*?,?(?: with| and|,) (\d+)[a-z ]*? (?:left|remain\w+)(?: over)?", r"\1 R\2", text
        )
        return re.sub(r"(?i)(?<=\d)[a-z ]*?,? (?:the )?(?=remainder)", " ", text)
    if isinstance(expected.value, Clock):
        text = re.sub(
            r"(?i)(?:a )?(1/2|1/4|quarter|\b\d\d?)(?: minutes?)? (past|after|to) (\d{1,2})\b", _told_time, text
        )
        in_digits = r"(?i)(?<!:)\b([01]?\d|2[0-3])[.h ]?([0-5]\d)\b(?!:| min| sec)(?: ?(?:hours|hrs|h)\b)?"
        return re.sub(in_digits, r"\1:\2", text)
    asked = re.search(r"(?i)\bwhich\b.*?\b(?:(larger|greater|bigger|more)|smaller|less)\b", key.form.request)
    if asked and (sides := re.fullmatch(r"([^<>]+?) ?([<>]) ?([^<>]+)", text)):
        text = sides[1] if (sides[2] == ">") == bool(asked[1]) else sides[3]
    if key.problem.table and isinstance(expected.value, Fraction) and expected.value < 0:
        text = re.sub(r"^(\$?)\((\$?[\d,.]+%?)\)", r"-\1\2", text)  # As accounts write a loss.
    if expected.value == 0:
        text = re.sub(r"(?i)^(?:none|nothing|nil)\b(?! to say)", "0", text)
    if key.problem.choices:
        text = re.sub(r" \([A-Z]\)", "", text)
    text = re.sub(r"^(-?0),(?=\d+$)", r"\1.", text)
    if scale := next((word for word in SCALES if re.search(rf"\b(?:many|in) {word}", key.form.request)), None):
        text = re.sub(rf"(?<=\w) {scale}s?\b", "", text)
    if isinstance(expected.value, Fraction) and expected.value.denominator > 1:
        text = re.sub(r"(?<=\d) (?:out of|in) (?=\d+\b(?! (?!chance)[a-z]))", "/", text)
    return re.sub(r"(?<=\d)(?: wholes?)? and (?=\d+/\d)", " ", text)


def _told_time(match: re.Match[str]) -> str:
    minutes = {"1/2": 30, "1/4": 15, "quarter": 15}.get(match[1].lower()) or int(match[1][:3])
    hour, minutes = divmod(int(match[3]) * 60 + (-minutes if match[2].lower() == "to" else minutes), 60)
    return f"{hour or 12}:{minutes:02d}"
