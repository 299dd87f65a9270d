"""The ways in which a problem can be taken, and the conditions that each sets."""

import copy
import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .diagrams import AngleSize, Diagram, Length, NumberedAngle, RightAngle
from .errors import ProgramError
from .figure_building import Building, lay_out
from .figure_clues import Clue, clue_of, conventions, picture_clues
from .figure_fitting import Budget, System
from .figure_naming import all_names, as_the_text_has_it, matchings, text_names
from .figure_scene import MAX_POINTS, Scene
from .figure_sketch import Sketch
from .figure_syntax import Fact

STARTS = 5


@dataclass(frozen=True)
class Reading:
    """One way to take the problem. Clues are given by their place in the list."""

    weight: float
    matching: int = 0
    picks: tuple[tuple[str, int], ...] = ()
    dropped: tuple[int, ...] = ()
    swapped: tuple[int, ...] = ()
    conventions: tuple[int, ...] = ()
    # Starts after the first are shaken, and free of the turns that the drawing has.
    start: int = 0
    without_picture: bool = False


class Setting:
    """A problem's facts and picture."""

    def __init__(self, facts: Sequence[Fact], diagram: Diagram | None) -> None:
        goals = [fact for fact in facts if fact.relation == "find"]
        if len(goals) != 1 or not re.search(r"[^\d\W]|\?", goals[0].text.removeprefix("find")):
            raise ProgramError("The facts must ask for one thing, with `find`.")
        if diagram and len(diagram.points) > MAX_POINTS:
            raise ProgramError(f"The picture has {len(diagram.points)} points; the limit is {MAX_POINTS}.")
        self.facts, self.goal = facts, goals[0].sides[0]
        self.stated = [clue_of(fact) for fact in facts if fact.relation != "find"]
        self.sketch, self.diagram = Sketch(), Diagram((0, 0), ())
        if diagram and diagram.points:
            self.sketch = Sketch.of(diagram)
            self.diagram = as_the_text_has_it(diagram, self.sketch, facts)
        self.matchings = matchings(facts, self.diagram, self.sketch) if self.sketch.drawn else [(0.0, {})]
        self.seen: dict[int, list[Clue]] = {}

    def names(self, reading: Reading) -> list[str]:
        return all_names(self.diagram, self.matchings[reading.matching][1], text_names(self.facts))

    def clues(self, reading: Reading) -> list[Clue]:
        if reading.matching not in self.seen:
            self.seen[reading.matching] = picture_clues(self.diagram, self.sketch, self.names(reading))
        return self.stated + self.seen[reading.matching] * (not reading.without_picture)

    def scene(self, reading: Reading) -> Scene:
        rng, words = random.Random(reading.start), frozenset(re.findall("[a-z]+", " ".join(f.text for f in self.facts)))
        if reading.without_picture:
            return Scene(Sketch(), {}, rng, dict(reading.picks), roles=words)
        sketch = replace(self.sketch, places=list(self.sketch.places), circles=copy.deepcopy(self.sketch.circles))
        scene = Scene(
            sketch, {name: n for n, name in enumerate(self.names(reading))}, rng, dict(reading.picks), roles=words
        )
        scene.unprinted = frozenset(scene.names) - {point.name for point in self.diagram.points}
        scene.named_lines = {line.name: (line.points[0], line.points[-1]) for line in self.diagram.lines if line.name}
        for fact in sorted(self.diagram.facts, key=lambda fact: -fact.doubt):
            if isinstance(fact, NumberedAngle):
                scene.numbered[fact.text] = fact.corner
            elif isinstance(fact, Length | AngleSize | RightAngle):
                part = fact.segment if isinstance(fact, Length) else fact.corner
                scene.labelled[part] = bool(re.search(r"[a-zα-οθ?]", getattr(fact, "text", "")))
                if isinstance(fact, AngleSize) and fact.is_reflex:
                    scene.labelled_reflex.add(part)
        return scene

    def laid_out(self, reading: Reading) -> Building:
        clues = [
            clue.runner_up if n in reading.swapped and clue.runner_up else clue
            for n, clue in enumerate(self.clues(reading))
            if n not in reading.dropped
        ]
        if reading.conventions:
            assumed = list(conventions(self.sketch, self.names(reading)))
            clues += [clue for level in reading.conventions for clue in assumed[level]]
        return lay_out(self.scene(reading), clues, self.goal)

    def drawn_misfit(self, reading: Reading) -> float:
        """How far the text's facts are from holding in the drawing, which tells apart like ways to match names."""
        try:
            building = lay_out(self.scene(reading), self.stated, self.goal)
        except ProgramError:
            return 5.0
        sizes = len(building.scene.sketch.places), len(building.scene.sketch.circles)
        formulas = [formula for own in building.conditions.values() for formula in own]
        return (
            System(*sizes, formulas).fit(building.first_state(), Budget(6), points_fixed=True)[1] if formulas else 0.0
        )

    def first_readings(self) -> list[Reading]:
        if not self.sketch.drawn:
            return [Reading(1.0, start=start) for start in range(STARTS)]
        near = [Reading(1.0, n) for n, (cost, _) in enumerate(self.matchings[:12]) if cost < self.matchings[0][0] + 2.5]
        costs = [self.matchings[r.matching][0] + (2 * self.drawn_misfit(r) if near[1:] else 0) for r in near]
        return [replace(r, weight=math.exp(1.5 * (min(costs) - cost))) for r, cost in zip(near, costs, strict=True)]
