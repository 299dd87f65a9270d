"""Moves points until conditions on them hold, by damped least squares.

Points are complex numbers. Every array has a last axis of trials, so one pass gives a value and all its slopes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

Array = Any
EXACT = 1e-7
_NUDGE, _MAX_STEPS = 1e-7, 50


class Figure(NamedTuple):
    """Points and radii are of about unit size. `scale` turns them into the problem's lengths."""

    points: Array
    radii: Array
    unknowns: Array
    scale: Array


# Gives one row, or several. As a condition, it is zero where it holds.
Formula = Callable[[Figure], Array]


@dataclass
class Budget:
    """Passes over the conditions, shared by all the fits for one problem."""

    passes: int


@dataclass(frozen=True)
class System:
    point_count: int
    circle_count: int
    conditions: Sequence[Formula]

    def figure(self, states: Array) -> Figure:
        n, m = self.point_count, self.circle_count
        points = states[:n] + 1j * states[n : 2 * n]
        return Figure(
            points,
            states[2 * n : 2 * n + m],
            states[2 * n + m : -1],
            np.exp(np.minimum(np.maximum(states[-1], -40), 40)),
        )

    def rows(self, state: Array, formulas: Sequence[Formula]) -> list[Array]:
        """For each formula, its rows: the value, then the value with each unknown nudged."""
        trials = state[:, None] + np.eye(len(state), len(state) + 1, 1) * _nudges(state)[:, None]
        figure, blank = self.figure(trials), np.zeros((1, len(state) + 1))
        with np.errstate(all="ignore"):
            return [formula(figure) + blank for formula in formulas]

    def value(self, state: Array, formula: Formula) -> float:
        with np.errstate(all="ignore"):
            return float(np.ravel(formula(self.figure(state[:, None])))[0])

    def fit(self, state: Array, budget: Budget, points_fixed: bool = False) -> tuple[Array, float]:
        """The nearest state that meets the conditions, or else comes closest, and by how much it misses."""
        misses, slopes = linearised(state, self.rows(state, self.conditions))
        # A letter in a label gives way more readily than the drawing does.
        first = 2 * self.point_count + self.circle_count
        ease = np.full(len(state), 0.0 if points_fixed else 1.0)
        ease[first:] = 3 / np.maximum(np.linalg.norm(slopes[:, first:], axis=0), 1e-4)
        ease[-1] = 1.0
        miss, damping, stalls = float(np.linalg.norm(misses)), 0.3, 0
        for _ in range(min(_MAX_STEPS, budget.passes)):
            if miss < 1e-13 or stalls >= (2 if points_fixed or miss < EXACT else 4):
                break
            budget.passes -= 1
            eased = slopes * ease
            normal = eased.T @ eased
            normal.flat[:: len(state) + 1] += damping * min(miss, 1.0) + 1e-11
            trial = state - ease * np.linalg.solve(normal, eased.T @ misses)
            trial_misses, trial_slopes = linearised(trial, self.rows(trial, self.conditions))
            trial_miss = float(np.linalg.norm(trial_misses))
            stalls = stalls + (1 if trial_miss < miss else 0.6) if trial_miss > 0.98 * miss else 0  # type: ignore[assignment]
            if trial_miss < miss:
                state, misses, slopes, miss, damping = trial, trial_misses, trial_slopes, trial_miss, damping / 4
            else:
                damping = max(damping, 0.02) * 8
        return state, miss


def _nudges(state: Array) -> Array:
    return _NUDGE * np.maximum(1.0, np.abs(state))


def linearised(state: Array, rows: Sequence[Array]) -> tuple[Array, Array]:
    """Values and their slopes. What has no value, as a root of less than zero, misses by far."""
    stacked = np.concatenate(rows)
    if not np.abs(stacked).max(initial=0) < 1e9:
        stacked = np.clip(np.nan_to_num(stacked, nan=1e3), -1e9, 1e9)
    return stacked[:, 0], (stacked[:, 1:] - stacked[:, :1]) / _nudges(state)


def cross(u: Array, v: Array) -> Array:
    return (np.conj(u) * v).imag


def turn(u: Array, v: Array) -> Array:
    """The direction of `v` against `u`, as a number of size 1: its real part is the cosine, its imaginary the sine."""
    product = np.conj(u) * v
    return product / (np.abs(product) + 1e-30)


def offset(point: Array, a: Array, b: Array) -> Array:
    """The signed distance from the line through `a` and `b`."""
    return cross(b - a, point - a) / (np.abs(b - a) + 1e-30)


def signed_area(corners: Array) -> Array:
    return cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0) / 2


def sides_of(corners: Array) -> Array:
    return np.abs(np.roll(corners, -1, axis=0) - corners)


def parts(*numbers: Array) -> Array:
    """The rows that say that complex numbers are zero."""
    return np.vstack([part for number in numbers for part in (number.real, number.imag)])
