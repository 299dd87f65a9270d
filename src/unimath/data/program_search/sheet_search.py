"""Finds programs for questions on long or worded tables: a filter, and something picked or calculated under it.

A program costs more for each word of the question that it leaves unexplained, and for each column that it uses
unasked. One that costs too much reached the answer by chance, and is worse than none.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...processing.decoding_grammar import LANGUAGES
from ...processing.errors import ProgramError
from ...processing.program_executor import execute
from ...processing.program_labels import per_table
from ...processing.program_syntax import LANGUAGE_VERSION, parse
from ...processing.records import Problem
from ...processing.tables import Table
from ..canonical_form import canonical
from .found import Found
from .sheet import Sheet
from .sheet_cues import Cues
from .sheet_filters import Filters
from .sheet_picks import Picks
from .sheet_sums import Sums
from .sheet_target import Target

# An answer that many programs reach, such as 2 or `yes`, has the lower limit.
_MAX_COST, _MAX_COST_OF_LIKELY, _COST_WINDOW = 3.6, 2.8, 0.8
_MAX_PROGRAMS, _MAX_RUNS = 4, 12


@per_table
def _sheet(table: Table) -> Sheet:
    return Sheet(table)


def _proposals(sheet: Sheet, question: str, target: Target) -> Iterator[Found]:
    cues = Cues(question, sheet.table.header[: len(sheet.names)])
    filters = Filters(sheet, cues, question)
    picks, sums = Picks(sheet, cues, filters, target), Sums(sheet, cues, filters, target)
    for where in filters.all:
        proposals = [*picks.under(where), *(() if target.number is None else sums.under(where))]
        for found in proposals + list(sums.comparisons() if target.is_truth and not where.conditions else ()):
            cost = where.cost + found.cost + cues.unused_cost(where.words | found.words)
            yield Found(found.source, cost, f"{found.shape} {where.kind}")


def search_sheet(problem: Problem, table: Table, answer: str) -> list[Found]:
    """The cheapest programs that the executor confirms and that the model could write, for a cleaned problem."""
    if not table.data_rows:
        return []
    sheet = _sheet(table)
    target, found = Target(answer, sheet), list[Found]()
    is_in_sheet = target.columns or sheet.dated or target.places_among(sheet.names)
    if target.number is None and not target.is_truth and not is_in_sheet:
        return []
    limit = _MAX_COST_OF_LIKELY if target.is_small_number or target.is_truth else _MAX_COST
    proposals = sorted(_proposals(sheet, problem.question, target), key=lambda proposal: -proposal.cost)
    cheapest = sorted({one.program: one for one in proposals}.values(), key=lambda proposal: proposal.cost)
    for proposal in cheapest[:_MAX_RUNS]:
        if len(found) == _MAX_PROGRAMS or proposal.cost > min([limit, *(one.cost + _COST_WINDOW for one in found)]):
            break
        try:
            program = canonical(proposal.program)
            is_reached = target.is_reached_by(execute(program, table).value)
        except ProgramError:
            continue
        if is_reached and LANGUAGES[LANGUAGE_VERSION].can_write(parse(program), problem):
            found.append(replace(proposal, program=program))
    return found
