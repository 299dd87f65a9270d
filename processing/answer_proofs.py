"""A proof's elements by name, which a model can copy, and by their place in the problem's list."""

import re

_LIST = re.compile(r"\(Elements:([^()]*)\)")
_REASON = re.compile(r"\b(R_\d+)\b")
_PLACE = re.compile(r"\bE_(\d{1,3})\b")
# The `R` of a reason and the `C` of a constant are no points.
_POINTS = r"[A-Z](?![_a-z])(?: ?[A-Z](?![_a-z]))*"
_NAME = re.compile(rf"(?:(?P<sign>[∠△]|\b(?:tri)?angle) ?|\b)(?P<points>{_POINTS}|(?<=[∠e] )\d+|(?<=∠)\d+)")
_SIGNS = {"angle": "∠", "triangle": "△"}


def listed_elements(question: str) -> list[str]:
    """
    >>> listed_elements("Prove that A B ≅ B C . (Elements: A B , ∠ A B C , )")
    ['A B', '∠ A B C']
    """
    listed = _LIST.search(question)
    return [name for part in listed[1].split(",") if (name := part.strip())] if listed else []


def _spelling(name: re.Match[str]) -> tuple[str, str]:
    return _SIGNS.get(name["sign"], name["sign"] or ""), name["points"].replace(" ", "")


def _figure(sign: str, points: str) -> tuple[str, str]:
    """The same for each name of one figure. An angle keeps its vertex in the middle."""
    if points.isdecimal():
        return sign, points
    return sign, min(points, points[::-1]) if sign == "∠" else "".join(sorted(points))


def is_by_name(proof: str) -> bool:
    return bool(_REASON.search(proof)) and not _PLACE.search(proof)


def with_names(proof: str, question: str) -> str:
    """
    >>> with_names("R_14 E_1 congruent E_1", "(Elements: A B , ∠ A B C , )")
    'R_14 ∠ A B C congruent ∠ A B C'
    """
    names = dict(enumerate(listed_elements(question)))
    return _PLACE.sub(lambda place: names.get(int(place[1]), place[0]), proof)


def with_places(proof: str, question: str) -> str:
    """The reverse of `with_names`. A name that is not in the list stays as it is.

    >>> with_places("R_14 angle C B A congruent ∠ABC R_6 B A = X Y", "(Elements: A B , ∠ A B C , )")
    'R_14 E_1 congruent E_1 R_6 E_0 = X Y'
    """
    listed = [(_spelling(name), n) for n, e in enumerate(listed_elements(question)) if (name := _NAME.fullmatch(e))]
    places = {_figure(*spelling): n for spelling, n in reversed(listed)} | dict(reversed(listed))

    def place_of(name: re.Match[str]) -> str:
        place = places.get(_spelling(name), places.get(_figure(*_spelling(name))))
        return name[0] if place is None else f" E_{place} "

    return " ".join(_NAME.sub(place_of, proof).split())


def proof_steps(proof: str, question: str) -> list[str]:
    """A line for each reason.

    >>> proof_steps("R_14 E_0 congruent E_0 R_6 E_1 = C_2", "(Elements: A B , ∠ A B C , )")
    ['R_14: A B congruent A B', 'R_6: ∠ A B C = C_2']
    """
    parts = _REASON.split(with_names(proof, question))
    return [f"{reason}: {claim.strip()}" for reason, claim in zip(parts[1::2], parts[2::2], strict=True)]
