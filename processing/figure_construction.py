"""Solves a geometry problem by building a figure that meets its facts, and measuring the goal on that figure.

A picture gives only a first guess at the places of points. If the facts leave the goal open or contradict each other,
other readings of the problem are tried, likeliest first, until the bound on the work is reached.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .diagrams import Diagram
from .errors import ProgramError
from .figure_building import Building
from .figure_clues import Clue, conventions
from .figure_fitting import Budget, turn
from .figure_readings import STARTS, Reading, Setting
from .figure_syntax import Fact, Operation

OPEN = "The facts do not fix the answer: figures that meet them all give different values."
CONTRADICTED = "The facts contradict each other: no figure meets them all."
NOT_FOUND = "No figure was found that meets the facts. It would be flat, or too thin to build."
MAX_PASSES = 900
# A clue that misses by less than this holds but for rounding.
_ROUNDING = 0.012
# A reading this much less likely than one that gave an answer is not tried.
_CUTOFF, _LEAST_WEIGHT = 0.25, 0.004
# The sine of the widest angle of a triangle that has collapsed.
_FLAT = 0.003
_CONVENTION_WEIGHTS = (0.8, 0.6, 0.5, 0.4)


@dataclass(frozen=True)
class Construction:
    """A figure on which the goal is fixed. `rounded` are the clues left out that hold but for rounding."""

    value: float
    precision: float
    weight: float
    building: Building
    reading: Reading
    left_out: Sequence[Clue] = ()
    rounded: Sequence[Clue] = ()
    naming_cost: float = 0.0


@dataclass
class Outcome:
    """The constructions, likeliest first, and what was wrong with the problem as it was first read, if anything."""

    constructions: list[Construction] = field(default_factory=list)
    fault: str | None = None


class _Search(Setting):
    def __init__(self, facts: Sequence[Fact], diagram: Diagram | None, budget: Budget) -> None:
        super().__init__(facts, diagram)
        self.budget = budget
        triangles = [corners for corners in self.sketch.polygons(3) if not self.sketch.line_through(*corners)]
        self.triangles = np.array(triangles, int).reshape(-1, 3).T

    def is_flat(self, building: Building) -> bool:
        """Labels that no figure can meet may still hold where a drawn triangle lies on one line."""
        if not building.scene.sketch.drawn:
            return False
        corners = building.system.figure(building.state).points[self.triangles]
        edges = np.roll(corners, 1, axis=0) - corners
        return bool((np.abs(turn(edges, np.roll(edges, 1, axis=0)).imag).max(axis=0) < _FLAT).any())

    def other_picks(self, reading: Reading, building: Building) -> Iterator[Reading]:
        for subject, weights in building.scene.forks.items():
            for pick, weight in enumerate(weights if subject not in dict(reading.picks) else ()):
                if pick:
                    yield replace(reading, weight=reading.weight * weight, picks=(*reading.picks, (subject, pick)))

    def repairs(self, reading: Reading, building: Building) -> Iterator[Reading]:
        clues, is_open = self.clues(reading), building.status == "open"
        misses = building.misses()
        worst = max(misses.values(), default=0.0)

        def weighed(factor: float, **changes: object) -> Reading:
            return replace(reading, weight=reading.weight * factor, **changes)  # type: ignore[arg-type]

        for n, clue in enumerate(clues):
            if n in reading.dropped + reading.swapped:
                continue
            blame = 1.0 if is_open else min(1.0, 8 * misses.get(clue, 0.0) / (worst or 1.0))
            if clue.runner_up:
                yield weighed(blame * min(0.8, clue.doubt + 0.04), swapped=tuple(sorted((*reading.swapped, n))))
            may_be_rounded = building.miss < _ROUNDING and clue.has_number and not reading.dropped
            if not is_open and (
                may_be_rounded or (self.sketch.drawn and not (clue.source == "text" and clue.has_number))
            ):
                odds = (0.6 if "." in clue.text else 0.14) if may_be_rounded else min(0.7, clue.doubt + 0.03)
                yield weighed(blame * odds, dropped=tuple(sorted((*reading.dropped, n))))
        if not self.sketch.drawn or reading.without_picture:
            return
        if not is_open and reading.start < 2 and not reading.dropped + reading.swapped:
            yield weighed(0.65, start=reading.start + 1)
            # A textbook may use one figure for several questions, with lengths and angles that cannot all hold.
            sizes = [
                (n, clue.text) for n, clue in enumerate(clues) if clue.has_number and not clue.text.endswith("= 90")
            ]
            unasked = tuple(n for n, text in sizes if text.startswith(("angle", "arc")) != building.goal.is_angle)
            # And a text that gives the numbers may need no label of the picture's.
            labels = tuple(n for n, clue in enumerate(clues) if clue.source == "picture" and not clue.is_incidence)
            groups = (unasked, labels * any(clue.has_number for clue in self.stated))
            yield from (weighed(0.15, dropped=group) for group in groups if group and not reading.start)
        for level, assumed in enumerate(conventions(self.sketch, self.names(reading)) if is_open else ()):
            if assumed and level > max(reading.conventions, default=-1):
                yield weighed(_CONVENTION_WEIGHTS[level], conventions=(*reading.conventions, level))

    def construction(self, reading: Reading, building: Building) -> Construction | None:
        value, precision = building.fixed_value(building.goal.formula) or (math.nan, 0.0)
        left_out = [self.clues(reading)[n] for n in reading.dropped]
        rounded = [clue for clue in left_out if clue.has_number and self.nearly_holds(reading, building, clue)]
        left_out = [clue for clue in left_out if clue not in rounded] + list(building.skipped)
        # A length or an angle of nothing comes from a figure that has collapsed.
        is_empty = (value < 1e-4 and not isinstance(self.goal, str | Operation)) or self.is_flat(building)
        if is_empty or not math.isfinite(value) or (set(left_out) - set(building.skipped) and not self.sketch.drawn):
            return None
        cost = 0.0 if reading.without_picture else self.matchings[reading.matching][0]
        return Construction(value, precision, reading.weight, building, reading, left_out, rounded, cost)

    def nearly_holds(self, reading: Reading, building: Building, clue: Clue) -> bool:
        scene = building.scene
        again = self.laid_out(replace(reading, dropped=()))
        if (len(scene.sketch.places), scene.unknowns) != (len(again.scene.sketch.places), again.scene.unknowns):
            return False
        states = (building.state, building.twin)
        rows = [row for state in states for row in building.system.rows(state, again.conditions.get(clue, []))]
        return all(np.abs(row[:, 0]).max() < _ROUNDING for row in rows)

    def run(self) -> Outcome:
        outcome, tried, best = Outcome(), set(), 0.0
        first = self.first_readings()
        first += [
            Reading(0.05, start=s, without_picture=True) for s in range(3 * bool(self.sketch.drawn and self.stated))
        ]
        queue = [(-reading.weight, order, reading) for order, reading in enumerate(first)]
        heapq.heapify(queue)
        order, statuses = len(queue), list[str | None]()
        while queue and self.budget.passes > 0 and -queue[0][0] >= max(_CUTOFF * best, _LEAST_WEIGHT):
            reading = heapq.heappop(queue)[2]
            if (key := replace(reading, weight=0.0)) in tried:
                continue
            tried.add(key)
            self.budget.passes -= 4
            try:
                building = self.laid_out(reading)
            except ProgramError as error:
                statuses.append(str(error))
                continue
            is_shaken = reading.start and building.scene.sketch.drawn
            building.fit(self.budget, not is_shaken, 0.15 * (reading.start - 1) if is_shaken else 0.0)
            lacking = next(iter(building.skipped.values()), OPEN)
            failure = NOT_FOUND if building.miss < 0.004 and not self.sketch.drawn else CONTRADICTED
            statuses.append({"fixed": None, "open": lacking, "contradicted": failure}[building.status])
            following = list(self.other_picks(reading, building))
            if building.status != "fixed":
                following += self.repairs(reading, building)
            elif found := self.construction(reading, building):
                outcome.constructions.append(found)
                best = max(best, found.weight)
            else:
                statuses[-1] = NOT_FOUND
            for order, other in enumerate(following, order + 1):  # noqa: B020
                heapq.heappush(queue, (-other.weight, order, other))
        outcome.fault = statuses[0] if statuses else CONTRADICTED
        if not self.sketch.drawn:
            # A start may miss a figure that exists. But if one figure leaves the goal open, it is open.
            ranks = {None: 1, NOT_FOUND: 2, CONTRADICTED: 3}
            outcome.fault = min(statuses[:STARTS], key=lambda fault: ranks.get(fault, 0), default=NOT_FOUND)
            outcome.constructions *= outcome.fault in ranks
            if any(not found.reading.dropped for found in outcome.constructions):
                outcome.fault = None
        return outcome


def construct(facts: Sequence[Fact], diagram: Diagram | None = None, budget: Budget | None = None) -> Outcome:
    """The same input always gives the same outcome.

    >>> from .figure_syntax import parse_facts
    >>> round(construct(parse_facts("right triangle; leg = 6; leg = 8; find hypotenuse")).constructions[0].value, 6)
    10.0
    """
    try:
        return _Search(facts, diagram, budget or Budget(MAX_PASSES)).run()
    except ProgramError as error:
        return Outcome(fault=str(error))
