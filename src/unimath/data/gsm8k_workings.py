"""Turns a GSM8K rationale into the reasoner's lines.

So she needs 6*3 = <<6*3=18>>18 pencils.   |   She needs: 6 * 3 =
"""

import re
from fractions import Fraction

from ..processing.values import format_number

_MARKED = re.compile(
    r"(?P<before>.*?)<<(?P<calculation>[^<>=]*)=(?P<result>[^<>]*)>>[-$\d,./%]*(?P<after>[^<]*?(?:\.(?!\d)|$)|)"
)
_CALCULATION = re.compile(r"[$(]*\.?\d[\d,.]*%?\)?(?: ?[^\W\d][\w/'’]*){0,4}? ?(?:[-+*/x×–÷]|% of) ?[$(]*\.?\d.*")
_FILLER = re.compile(
    r"^(?:(?:so|then|thus|therefore|hence|first|next|finally|and|now|let|(?:this|that) means(?: that)?|find)\b[, ]*)+"
    r"|(?:[ ,]+(?:is|are|was|were|of|to|be|will|for a total|so|that's|equals?))+$",
    re.IGNORECASE,
)
_REASON = re.compile(r"(?<=\w) +(?:because|since) .*")
_LABEL_WORDS = 18


def _label(before: str, result: str, after: str) -> str:
    """It must not give the result away, which would teach the reasoner to calculate."""
    before = re.sub(rf"\$?(?<![\d.]){re.escape(result)}(?!\d)", "", _CALCULATION.sub("", before))
    is_only_a_unit = len(after.split()) == 1 and len(before.split()) > 2
    words = re.sub(r"[:=]|\$(?!\d)", " ", _REASON.sub("", before if is_only_a_unit else f"{before} {after}")).split()
    label = _FILLER.sub("", " ".join(words[-_LABEL_WORDS:]).strip(" .,-")).strip(" .,-$")
    return label[:1].upper() + label[1:]


def _spaced(calculation: str, question: str) -> str:
    def written(found: re.Match[str]) -> str:
        text = found[0]
        if text[-1].isdigit() and text not in question:
            return " / ".join(format_number(Fraction(number)) for number in text.split("/"))
        return f" {text} " if text in "+-*/" else text

    return re.sub(r"\d+/\d+(?![.\d])|\d*\.?\d+|[-+*/]", written, re.sub(r"^\+|[ ,]", "", calculation))


def lines_of_rationale(rationale: str, question: str) -> list[str]:
    """Sentences without a calculation are left out."""
    steps, _, answer = rationale.rpartition("####")
    lines = [
        f"{_label(*found.group('before', 'result', 'after'))}: {_spaced(found['calculation'], question)} ="
        for line in steps.splitlines()
        for found in _MARKED.finditer(line)
        if re.search(r"\d.*[-+*/]", found["calculation"])
    ]
    return [*lines, f"Answer: {answer.strip().replace(',', '')}"]
