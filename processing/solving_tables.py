"""Checks a table program against its question."""

from .program_syntax import Program, parse
from .records import Problem
from .solving_table_names import (
    ignored_columns,
    ignored_dates,
    ignored_values,
    unasked_filters,
    unknown_names,
    unnamed_rows,
)
from .solving_table_numbers import doubted_columns, possible_totals, unlike_units
from .solving_table_operations import (
    backward_changes,
    idle_operations,
    missing_totals,
    other_aggregates,
    other_kinds,
    other_limits,
)
from .solving_table_reading import Reading
from .solving_table_words import unknown_measures, unknown_values

_CHECKS = (
    *(unknown_names, ignored_values, ignored_dates, ignored_columns, unnamed_rows, unasked_filters),
    *(other_aggregates, missing_totals, other_limits, other_kinds, unknown_values, unknown_measures),
    *(doubted_columns, unlike_units, possible_totals, idle_operations, backward_changes),
)
_OF_PLOTS = (other_aggregates, other_limits)
# A name or a date that the table lacks may be the passage's.
_BESIDE_A_PASSAGE = (
    *(ignored_values, ignored_columns, other_aggregates),
    *(doubted_columns, unlike_units, idle_operations, backward_changes),
)


def table_doubt(problem: Problem, program: str | Program) -> str | None:
    """Why a program does not answer what was asked of the table, if so."""
    if problem.table is None:
        return None
    reading = Reading(problem, problem.table, parse(program) if isinstance(program, str) else program)
    checks = _OF_PLOTS if problem.table.is_plot else _BESIDE_A_PASSAGE if problem.context else _CHECKS
    return next((doubt for check in checks for doubt in check(reading)), None)
