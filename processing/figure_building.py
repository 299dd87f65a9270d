"""Builds one figure from a set of clues, and sees whether they fix the goal."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import Literal

import numpy as np

from .errors import ProgramError
from .figure_clues import Clue
from .figure_fitting import EXACT, Array, Budget, Figure, Formula, System, linearised, turn
from .figure_measures import Amount, amount
from .figure_scene import Scene
from .figure_syntax import Expression

Status = Literal["fixed", "open", "contradicted"]
_SHAKE, _FIRST_UNKNOWN = 0.02, 7.0
_MAX_TRIALS = 16


def _one_of(options: Sequence[Formula]) -> Formula:
    def nearest(figure: Figure) -> Array:
        rows = [np.atleast_2d(option(figure)) for option in options]
        return min(rows, key=lambda row: float(np.abs(row[:, 0]).sum()))

    return nearest


def _layout_bounds(scene: Scene, keeps_turns: bool) -> Formula:
    """Points stay apart and in their order. With `keeps_turns`, each corner also turns the way that it is drawn."""
    sketch = scene.sketch
    pairs = sorted(scene.apart | {pair for line in sketch.lines for pair in pairwise(line)})
    runs = [line[n : n + 3] for line in sketch.lines for n in range(len(line) - 2)]
    corners = [
        (u[-1], vertex, v[-1])
        for vertex in range(sketch.drawn)
        for u, v in combinations(sketch.rays(vertex), 2)
        if 4 < abs(sketch.angle(u[-1], vertex, v[-1])) < 170 and keeps_turns
    ]
    for circle in sketch.circles:
        ring = [point for point in circle.points if scene.is_drawn(point)]
        ring.sort(key=lambda point: np.angle(sketch.places[point] - sketch.places[circle.centre]))
        corners += [(ring[n - 2], ring[n - 1], ring[n]) for n in range(len(ring) * (len(ring) > 2))]
    signs = np.array([math.copysign(1, sketch.angle(*corner)) for corner in corners])[:, None]
    (a, b), (c, d, e), (p, q, r) = (
        np.array(group, dtype=int).reshape(-1, size).T for group, size in ((pairs, 2), (runs, 3), (corners, 3))
    )

    def bounds(figure: Figure) -> Array:
        z = figure.points
        ahead = (np.conj(z[d] - z[c]) * (z[e] - z[d])).real / (np.abs(z[e] - z[c]) + 1e-30)
        turns = signs * turn(z[p] - z[q], z[r] - z[q]).imag
        return np.vstack([np.abs(z[a] - z[b]) - 0.002, ahead - 0.002, turns - 0.005, figure.radii - 0.002])

    return bounds


def _spread(figure: Figure) -> Array:
    points = figure.points
    return np.log((np.abs(points - points.mean(axis=0)) ** 2).sum(axis=0) + (figure.radii**2).sum(axis=0) + 1e-30) / 2


@dataclass
class Building:
    """`state` is the figure, and `twin` another that meets the same clues: what they share, the clues fix."""

    scene: Scene
    goal: Amount
    conditions: dict[Clue, list[Formula]]
    points_of: dict[Clue, set[int]]
    goal_points: set[int]
    # Clues about what the figure lacks, each with the reason.
    skipped: dict[Clue, str]
    status: Status = "contradicted"
    miss: float = math.inf
    state: Array = None
    twin: Array = None
    system: System = field(default_factory=lambda: System(0, 0, ()))

    def fixed_value(self, formula: Formula) -> tuple[float, float] | None:
        """A value and its precision, if the clues fix it."""
        value, again = (self.system.value(state, formula) for state in (self.state, self.twin))
        size = max(abs(value), 1e-2)
        is_fixed = abs(value - again) <= (1e-6 if self.miss < 1e-12 else 2e-5 + 10 * math.sqrt(self.miss)) * size
        return (value, max(abs(value - again), size * max(self.miss, 1e-12))) if is_fixed else None

    def misses(self) -> dict[Clue, float]:
        return {clue: float(np.abs(rows[:, 0]).max()) for clue, rows in self._rows.items()}

    @cached_property
    def _rows(self) -> dict[Clue, Array]:
        rows = iter(self.system.rows(self.state, [f for own in self.conditions.values() for f in own]))
        return {clue: np.concatenate([next(rows) for _ in own]) for clue, own in self.conditions.items() if own}

    def reliance(self) -> tuple[list[Clue], set[Clue]]:
        """The clues that the goal depends on, and those that other clues bear out."""
        if not self._rows:
            return [], set()
        owners = [clue for clue, rows in self._rows.items() for _ in rows]
        slopes = linearised(self.state, list(self._rows.values()))[1]
        goal = linearised(self.state, self.system.rows(self.state, [self.goal.formula]))[1][0]
        left, sizes, right = np.linalg.svd(slopes)
        rank = int((sizes > 3e-5).sum())
        pulls = np.abs(left[:, :rank] @ (right[:rank] @ goal / sizes[:rank]))
        spare = np.abs(left[:, rank:]).sum(axis=1)
        needed = [clue for clue, pull in zip(owners, pulls, strict=True) if pull > 2e-4 * pulls.max()]
        return list(dict.fromkeys(needed)), {clue for clue, part in zip(owners, spare, strict=True) if part > 1e-2}

    def with_only(self, clues: Collection[Clue]) -> "Building | None":
        """The same figure with a twin that meets just these clues, if they fix the goal."""
        own = [formula for clue, formulas in self.conditions.items() if clue in clues for formula in formulas]
        system = replace(self.system, conditions=[*self.system.conditions[:2], *own])
        fewer = replace(self, system=system)
        fewer._shake(Budget(60))
        return replace(fewer, system=self.system) if fewer.status == "fixed" else None

    def _shake(self, budget: Budget) -> None:
        """Twice, since a goal at its greatest or least hardly moves under some shakes."""
        self.status, found = "contradicted", 0
        for size in (_SHAKE, _SHAKE, _SHAKE / 2, _SHAKE / 4):
            allowed = Budget(30)
            twin, miss = self.system.fit(self._shaken(self.state, size), allowed)
            budget.passes -= 30 - allowed.passes
            if miss < EXACT:
                self.twin, self.miss, found = twin, max(self.miss, miss), found + 1
                self.status = "open" if self.fixed_value(self.goal.formula) is None else "fixed"
            if self.status == "open" or found == 2 or (found and budget.passes < 0):
                return

    def sufficient(self, needed: Sequence[Clue]) -> tuple[list[Clue], "Building"]:
        """Slopes miss a clue that matters only in the second order, as a right angle does to a triangle's area."""
        if fewer := self.with_only(needed):
            return list(needed), fewer
        kept, fewer = [clue for clue, own in self.conditions.items() if own], self
        for clue in [clue for clue in reversed(kept) if clue not in needed][:_MAX_TRIALS]:
            rest = [other for other in kept if other is not clue]
            if without := self.with_only(rest):
                kept, fewer = rest, without
        return kept, fewer

    def first_state(self) -> Array:
        sketch = self.scene.sketch
        places, radii = np.array(sketch.places), [circle.radius for circle in sketch.circles]
        return np.array([*places.real, *places.imag, *radii, *[_FIRST_UNKNOWN] * len(self.scene.unknowns), 2.0])

    def _shaken(self, state: Array, size: float) -> Array:
        noise = np.array([self.scene.rng.gauss(0, size) for _ in state])
        first = 2 * self.system.point_count + self.system.circle_count
        noise[first:-1] *= np.maximum(1, np.abs(state[first:-1]))
        return state + noise

    def fit(self, budget: Budget, keeps_turns: bool = True, shake: float = 0.0) -> None:
        scene, state = self.scene, self.first_state()
        sizes = len(scene.sketch.places), len(scene.sketch.circles)
        spread = System(*sizes, ()).value(state, _spread)
        bounds = [*scene.bounds, _layout_bounds(scene, keeps_turns)]
        held: list[Formula] = [
            lambda f: _spread(f) - spread,
            lambda f: np.minimum(0, np.vstack([bound(f) for bound in bounds])),
        ]
        own = [(clue, formula) for clue, formulas in self.conditions.items() for formula in formulas]
        self.system = System(*sizes, [*held, *(formula for _, formula in own)])
        if equations := [formula for clue, formula in own if "=" in clue.text]:
            state = System(*sizes, equations).fit(state, budget, points_fixed=True)[0]
        state = self._shaken(state, shake) if shake else state
        # Which sides of an isosceles triangle are equal is settled last, since the other clues may say.
        plain = [formula for _, formula in own if formula.__name__ != "nearest"]
        if len(plain) < len(own):
            state = System(*sizes, [*held, *plain]).fit(state, Budget(12))[0]
        self.state, self.miss = self.system.fit(state, budget)
        if self.miss < EXACT:
            self._shake(budget)


def lay_out(scene: Scene, clues: Sequence[Clue], goal: Expression) -> Building:
    """Turns clues into conditions. Raises `ProgramError` if the figure lacks what the goal speaks of."""
    conditions, points_of, skipped = {}, {}, {}
    for clue in clues:
        scene.conditions, scene.eithers, scene.used = [], [], set()
        try:
            clue.add(scene)
        except ProgramError as error:
            skipped[clue] = str(error)
            continue
        conditions[clue] = scene.conditions + [_one_of(o) if o[1:] else o[0] for o in scene.eithers]
        points_of[clue] = scene.used
    scene.conditions, scene.eithers, scene.used = [], [], set()
    wanted = amount(scene, goal)
    # `the area of the rectangle` also says that it is one.
    if implied := scene.conditions + list(map(_one_of, scene.eithers)):
        conditions[Clue("", "text", lambda _: None)] = implied
    if not scene.sketch.places:
        raise ProgramError("The facts speak of no figure.")
    return Building(scene, wanted, conditions, points_of, scene.used, skipped)
