"""The facts that a text states, in its own order and names, from its notation and from a data set's annotations.

Annotations also hold what only the picture shows, and name things their own way. A row whose numbers and key words
are not all accounted for is left out, since it would teach the model to drop facts.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ...processing.errors import ProgramError
from ...processing.figure_syntax import CORNERS, POINT, parse_facts, unparse_facts
from ...tokenization.text_cleaning import clean_text
from .annotations import Respeller
from .stated import NOTATION, as_expression, simplified, stated_facts

NUMBER = re.compile(r"(?<![\d.])(?<!angle )(?<![∠^_l])(?<![∠^] )\d+(?:\.\d+)?")
_MOVES = r"fold|rotat|translat|symmetr|reflect|coincide"
# By relation: words that state it, and those of them that are never said idly.
_CUES = {
    "parallel": (r"parallel\b|translat", r"∥|parallel\b"),
    "perpendicular": (r"perpendicular|vertical|height|altitude|distance from|right", r"⊥"),
    "midpoint": (r"mid|bisect|median", r"midpoint"),
    "tangent": (r"tangen|inscribed circle|incircle", r"tangent"),
    "diameter": (r"diameter", ""),
    "bisects": (rf"bisect|{_MOVES}", r"bisects|(?<!perpendicular )(?<!vertical )bisector"),
    "bisector": (rf"bisect|{_MOVES}", r"(?:perpendicular|vertical) bisector"),
    "similar": (r"similar|homothe", r"∼"),
    "congruent": (rf"congruent|{_MOVES}", _MOVES),
    "median": (r"median|mid", r"median"),
    "midsegment": (r"median|mid", r"midsegment"),
    "altitude": (r"height|altitude|high", ""),
    "inscribed": (r"scrib", r"inscribed in|circumscrib"),
    "centroid": (r"centroid|gravity", r"centroid|gravity"),
    "incenter": (r"center|inner|heart|bisect", r"incenter|inner center"),
    "circumcenter": (r"center|outer", r"circumcenter|outer center"),
}
_STAND_INS = {
    "midpoint": ("midsegment", "median"),
    "median": ("midsegment", "midpoint"),
    "bisects": ("incenter", "bisector", "midpoint"),
    "congruent": ("bisects", "bisector"),
}


class NoGoal(ProgramError):
    """The text asks for something that it gives no name, such as the height of a tree."""


def compact(text: str) -> str:
    """`A B C` becomes `ABC`."""
    text = re.sub(r"(?<=[A-Z]) (?=')", "", clean_text(text).replace("\u200b", ""))
    return re.sub(r"(?<![A-Za-z])([A-Z]'?)((?: [A-Z]'?(?![A-Za-z]))+)", lambda m: m[0].replace(" ", ""), text)


def _respeller(text: str, lines: Sequence[str]) -> Respeller:
    names = re.findall(r"(?<![A-Za-z])(?<!angle )[A-Z]{2,}(?![a-z'])", text)
    angles = re.findall(r"(?:angle |sin|cos|tan) ?([A-Z]+)(?![a-z'])", text)

    def same_ray(vertex: str, one: str, other: str) -> bool:
        return one == other or any(
            {vertex, one, other} <= set(line)
            and (line.index(one) < line.index(vertex)) == (line.index(other) < line.index(vertex))
            for line in lines
        )

    def same_angle(name: str, other: str) -> bool:
        return (
            len(other) == 3
            and other[1] == name[1]
            and any(
                same_ray(name[1], name[0], first) and same_ray(name[1], name[2], last)
                for first, last in ((other[0], other[2]), (other[2], other[0]))
            )
        )

    def respell(kind: str, name: str) -> str:
        if kind == "a":
            matches = [other for other in angles if same_angle(name, other)] + [name[1]] * (name[1] in angles)
        else:
            matches = [other for other in names if sorted(other) == sorted(name)]
        if kind == "l":
            matches += [o for line in lines for o in names if len(o) == 2 and set(name + o) <= set(line)]
        return matches[0] if matches else name

    return respell


def _numbers(text: str) -> set[float]:
    return set(map(float, NUMBER.findall(text)))


def _points(text: str) -> set[str]:
    return set(re.findall(rf"{POINT}(?![a-z])", text))


def _key(fact: str) -> tuple[str, frozenset[str]]:
    (parsed,) = parse_facts(fact)
    things = parsed.things[: 2 if parsed.relation in ("parallel", "perpendicular") else 1]
    return parsed.relation, frozenset(point for thing in things for point in thing.points or thing.label)


def _place(fact: str, text: str, stated: Sequence[str]) -> int | None:
    """Where the text states an annotated fact that its notation does not, if it does."""
    (parsed,) = parse_facts(fact)
    if not _points(fact) <= _points(text):
        return None
    if parsed.relation == "=":
        unused = _numbers(fact) & _numbers(text) - _numbers(" ".join(stated))
        if unused and _numbers(fact) <= _numbers(text) | {2}:
            return next(match.start() for match in NUMBER.finditer(text) if float(match[0]) in unused)
        cue = None if _numbers(fact) else re.search(rf"{_MOVES}|midpoint|bisect|equal(?! to)", text)
        is_told = any(re.search("midpoint|bisect", known) for known in stated) or fact in stated
        return cue.start() if cue and not is_told else None
    if parsed.relation == "is":
        (thing,) = parsed.things
        words = (*thing.adjectives, thing.kind)
        is_new = not any(all(word in known for word in words) and _points(fact) <= _points(known) for known in stated)
        if thing.kind in CORNERS and is_new and all(word[:7] in text for word in words):
            return text.index(words[0][:7])
        return None
    if _key(fact) in map(_key, stated) or parsed.relation not in _CUES:
        return None
    is_told = any(_key(known)[0] == parsed.relation for known in stated)
    if is_told and parsed.relation in ("parallel", "perpendicular", "similar", "congruent", "inscribed"):
        return None
    cue = re.search(_CUES[parsed.relation][0], text)
    return cue.start() if cue else None


def _goal(text: str, annotated: str) -> str:
    for last in list(NOTATION.finditer(text))[-1:]:
        asked = as_expression(last[0])
        is_asked = re.fullmatch(r"(?: is| equals?| to| of| degrees?)* ?\( ?\)\W*", text[last.end() :])
        is_whole = not re.search(
            r"(?:area|perimeter|circumference|distance|ratio|\band)\b[^,.]*$", text[: last.start()]
        )
        if is_asked and is_whole and re.match(r"angle|sin|cos|tan|[α-ω]|[A-Z]{2}\b", asked) and "=" not in asked:
            return f"find {asked}"
    if ends := re.search(r"distance (?:between|from) ([A-Z]) (?:and|to) ([A-Z])\b[^,.]*\W*$", text):
        return f"find {ends[1]}{ends[2]}"
    if not annotated or not _points(annotated) <= _points(text):
        raise NoGoal("the text does not name the goal")
    if re.fullmatch(r"find [A-Z]{2}", annotated) and annotated[5:] not in text:
        if not (word := re.search(r"(radius|diameter)[^,.]*$", text)):
            raise NoGoal("the text does not name the goal")
        return f"find {word[1]} circle"
    return annotated


def _says_more(other: str, fact: str) -> bool:
    """`AB diameter circle O` leaves no need for `AB diameter circle`, nor `area square ABCD = 9` for `square ABCD`."""
    if (on := re.fullmatch(r"(\S+) on (\S+)", fact)) and other.endswith(f"meets {on[2]} at {on[1]}"):
        return True
    is_shape = parse_facts(fact)[0].relation == "is"
    return other != fact and (fact in other if is_shape else "=" not in fact and other.startswith(f"{fact} "))


def transcribed(
    text: str, forms: Iterable[str], convert: Callable[[str, Respeller], str], lines: Sequence[str] = ()
) -> str:
    """The facts of a `compact` text. `lines` are the figure's collinear points. Raises `ProgramError`."""
    text = simplified(text)
    placed, respell, goal = stated_facts(text), _respeller(text, lines), ""
    for form in sorted(filter(str.strip, forms), key=lambda form: form.startswith("Equal")):
        with suppress(ProgramError):
            fact = convert(form, respell)
            if fact.startswith("find"):
                goal = fact
            elif (place := _place(fact, text, [known for _, known in placed])) is not None:
                placed.append((place, fact))
    facts = [*dict.fromkeys(fact for _, fact in sorted(placed, key=lambda pair: pair[0])), _goal(text, goal)]
    facts = [
        fact
        for n, fact in enumerate(facts)
        if not any(_says_more(other, fact) for other in (facts if "circle" in fact else facts[max(0, n - 2) : n + 2]))
    ]
    program = unparse_facts(parse_facts("; ".join(facts)))
    if _numbers(re.sub(r"(?:figure|nearest|to) \d\S*", "", text)) - _numbers(program):
        raise ProgramError("a number of the text is in no fact")
    for relation, (_, sure) in _CUES.items():
        if (
            sure
            and re.search(sure, text)
            and not any(f" {r} " in program for r in (relation, *_STAND_INS.get(relation, ())))
        ):
            raise ProgramError("a relation of the text is in no fact")
    return program
