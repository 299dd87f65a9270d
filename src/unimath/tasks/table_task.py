"""Data sets with several questions on each table, which are therefore split by table."""

from collections.abc import Iterable

from ..processing.records import Problem
from .task import Task, is_held_out, wording


def table_key(rows: Iterable[Iterable[str]]) -> str:
    """A report's table comes again the next year, with other numbers."""
    return wording("".join(cell for row in rows for cell in row))


class TableTask(Task):
    def task_of(self, key: str) -> str:
        """For the `task` field of a row from the training files. `key` stands for its table."""
        return f"{self.name}_validation" if is_held_out(key, self.validation_share) else self.name

    def is_validation(self, problem: Problem) -> bool:
        return problem.task != self.name
