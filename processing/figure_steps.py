"""The working of a construction: the facts that it used, and what follows from them on the way to the goal."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from .figure_building import Building
from .figure_clues import Clue
from .figure_exact import exact
from .figure_measures import Amount, angle_of, length_of
from .figure_syntax import POINT
from .surds import Surd
from .values import Number, format_number

_MAX_FINDINGS = 6
_SOURCES = {"text": "from the text", "picture": "from the picture", "assumed": "assumed, as it is drawn so"}


def written(value: Number) -> str:
    """With its sign: `= 5√2`, or `≈ 7.0711`."""
    if isinstance(value, Surd):
        return f"= {value.exact_form()}"
    return f"{'=' if isinstance(value, Fraction) else '≈'} {format_number(value)}"


def _parts(building: Building, points: set[int]) -> Iterator[tuple[tuple[int, ...], Amount]]:
    """The segments and angles of the figure between these points."""
    scene = building.scene
    pairs = {pair for line in scene.sketch.lines for pair in pairwise(p for p in line if p in points)} | scene.apart
    segments = sorted({(min(pair), max(pair)) for pair in pairs if points.issuperset(pair)})
    yield from ((segment, length_of(*segment)) for segment in segments)
    for one, other in combinations(segments, 2):
        for vertex in set(one) & set(other):
            corner = (sum(one) - vertex, vertex, sum(other) - vertex)
            yield corner, angle_of(*corner)


def _findings(building: Building, needed: Sequence[Clue], name: dict[int, str], goal_value: float) -> list[str]:
    scene = building.scene
    given = [building.points_of.get(clue, set()) for clue in needed if clue.has_number and clue.text[-1].isdigit()]
    points = building.goal_points.union(*(building.points_of.get(clue, set()) for clue in needed)) & name.keys()
    about_angles = building.goal.is_angle or all("angle" in c.text or "arc" in c.text for c in needed if c.has_number)
    listed: list[tuple[int, ...]] = []
    found = []
    for part, amount in _parts(building, points):
        is_known = set(part) in given or any(scene.is_same(part, other) for other in listed)
        fixed = None if is_known else building.fixed_value(amount.formula)
        if fixed and not (amount.is_angle and not 0.01 < fixed[0] < 179.99):
            listed.append(part)
            value, label = exact(*fixed), "angle " * amount.is_angle + "".join(name[point] for point in part)
            is_goal = set(part) == building.goal_points and abs(fixed[0] - goal_value) < 1e-6
            # Simple values of the goal's own kind, and next to it, are the likeliest stepping stones.
            rank = (amount.is_angle != about_angles, type(value) is float, -len(set(part) & building.goal_points))
            if (
                not is_goal
                and not (rank[0] and rank[1])
                and not any(scene.is_same(part, p) for p in scene.labelled if not scene.labelled[p])
            ):
                found.append((rank, f"{label} {written(value)}{'°' * amount.is_angle}"))
    return [text for _, text in sorted(found, key=lambda pair: pair[0])[:_MAX_FINDINGS]][::-1]


def working(building: Building, needed: Sequence[Clue], goal: str, value: Number) -> list[str]:
    scene = building.scene
    name = {point: letter for letter, point in scene.names.items()}
    # A shape that is only named sets no condition, but says what the rest is about.
    named = [c for c, own in building.conditions.items() if not own and c.source == "text" and " on " not in c.text]
    facts = {clue.text: clue for clue in reversed(building.conditions) if clue.text and clue in (*needed, *named)}
    steps = [f"{text} ({_SOURCES[clue.source]})" for text, clue in reversed(facts.items())]
    used = set(re.findall(POINT, " ".join(facts)))
    if unprinted := sorted(used & scene.unprinted):
        steps.insert(0, f"points with no name in the picture are called {', '.join(unprinted)}")
    for letter in scene.unknowns:
        if letter != goal and (fixed := building.fixed_value(scene.unknown(letter))):
            steps.append(f"so {letter} {written(exact(*fixed))}")
    steps += [f"so {finding}" for finding in _findings(building, needed, name, float(value))]
    return [*steps, f"so {goal} {written(value)}{'°' * building.goal.is_angle}"]


def in_words(steps: Sequence[str], answer: str) -> str:
    given = "; ".join(step for step in steps if step.endswith(tuple(f"({source})" for source in _SOURCES.values())))
    found = ", ".join(step.removeprefix("so ") for step in steps if step.startswith("so "))
    return f"Draw a figure in which {given}. In every such figure, {found}. The answer is {answer}."
