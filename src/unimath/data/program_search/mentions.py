"""The rows, columns and numbers that a question names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...processing.program_syntax import quotable
from ...processing.quantities import Quantity, find_quantities
from .found import UNUSED_COST, Leaf

_WORD = re.compile(r"\d[\d,.]*\d|[^\W_]+")
# In ∠1, P2 and 1st the digit is part of a name.
_NAME_BEFORE, _NAME_AFTER = re.compile(r"(?:∠ ?|[A-Za-z_^]|\b[Ff]igure |\bangle )$"), re.compile(r"(?:st|nd|rd|th)\b")
_MEASURE = re.compile(
    r"(?:sin|cos|tan) ?∠? ?[A-Zα-ω]+"
    r"|(∠ ?\w*|\b(?:angles?|degrees?|rotat\w+)\b(?: (?:of|between) [^,=]*?(?= is|=|$)| [A-Z]+)?)"
    r"|\b(?:length|height|width|distance|radius|diameter|area|perimeter|circumference|value|ratio)\b|\b[A-Z]{2} ?="
)


@dataclass(frozen=True)
class Mention:
    label: str
    start: int
    end: int

    @property
    def source(self) -> str:
        return f'"{quotable(self.label)}"'


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w\w)(?:ies|ves|es|s|y|fe|f|e)$", "", word.lower())


def find_mentions(labels: Sequence[str], question: str) -> list[Mention]:
    """The labels whose words the question has, in the plural too, in the order of their last mention."""
    words = list(_WORD.finditer(question))
    stems = [_stem(word[0]) for word in words]
    owners = Counter(stem for label in labels for stem in set(map(_stem, _WORD.findall(label))))
    exact, loose = [], []
    for label in dict.fromkeys(labels):
        wanted = [_stem(word) for word in _WORD.findall(label)]
        if not wanted or list(labels).count(label) > 1:
            continue
        if starts := [n for n in range(len(stems)) if stems[n : n + len(wanted)] == wanted]:
            exact.append(Mention(label, words[starts[-1]].start(), words[starts[-1] + len(wanted) - 1].end()))
        elif found := [n for n, stem in enumerate(stems) if stem in wanted and len(stem) > 2 and owners[stem] == 1]:
            loose.append(Mention(label, words[found[-1]].start(), words[found[-1]].end()))
    outer = [m for m in exact if not any(o != m and o.start <= m.start and m.end <= o.end for o in exact)]
    # A label that is named only in part counts when too few are named in full to ask about.
    apart = [m for m in loose if not any(o.start <= m.start < o.end for o in outer)]
    return sorted(outer + (apart if len(outer) < 2 else []), key=lambda mention: mention.start)


def question_quantities(question: str) -> list[Quantity]:
    def is_name(found: Quantity) -> bool:
        return not found.in_words and bool(
            _NAME_BEFORE.search(question[max(0, found.start - 8) : found.start])
            or _NAME_AFTER.match(question, found.end)
        )

    return [found for found in find_quantities(question) if found.kind != "ordinal" and not is_name(found)]


def names_angle(text: str) -> bool:
    """Whether the last measure that the text names is an angle."""
    measures = _MEASURE.findall(text)
    return bool(measures) and bool(measures[-1])


def quantity_leaves(quantities: Sequence[Quantity], text: str) -> list[Leaf]:
    leaves = []
    for found in quantities:
        if not isinstance(found.value, Fraction):
            # Written like a time, 2:30 may be a ratio.
            leaves += [Leaf(part, float(part), 0.3) for part in found.literals if ":" not in part]
        elif text[found.start - 1 : found.start] == "√":
            leaves.append(Leaf(f"sqrt({found.source})", abs(float(found.value)) ** 0.5))
        elif found.kind == "percent":
            leaves += [
                Leaf(f"{found.source} / 100", float(found.value) / 100),
                Leaf(found.source, float(found.value), 0, 1.5),
            ]
        else:
            # A right angle is often given only to name the theorem, and `one` often counts nothing.
            is_optional = found.value == 90 or (found.in_words and found.value in (1, 2))
            is_angle = found.kind == "angle" or (found.value >= 10 and names_angle(text[: found.start]))
            weight = 0.1 if is_optional else UNUSED_COST
            leaves.append(Leaf(found.source, float(found.value), weight, 0.5 * is_optional, is_angle))
    return leaves
