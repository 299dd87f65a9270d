"""More training rows from the few that there are: the same question on other rows, years and amounts."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_operands import CONSTANTS
from ..processing.program_syntax import Call, Node, Num, Text, parse, rewrite, unparse, walk
from ..processing.records import Problem
from ..processing.tables import Table
from ..processing.values import format_value
from .financial_programs import YEAR, row_names
from .financial_questions import new_question, spoken
from .table_task import TableTask
from .task import Split

_AMOUNT = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_TRIES_PER_COPY, _NEW_SHARE = 3, 0.45
_COPIES = "copies on other rows, years and amounts"
_NEW_QUESTIONS = "model-written templates on the training tables"


def _replaced(program: str, changes: Mapping[Node, Node]) -> str:
    return unparse(tuple(rewrite(step, lambda node: changes.get(node, node)) for step in parse(program)))


def _is_plain_label(label: str) -> bool:
    """An item's name, which says nothing of its place in the table."""
    return bool(re.fullmatch(r"[A-Za-z][A-Za-z ,&-]{3,50}", label)) and not re.search("(?i)total|balance|after", label)


def _rows_used(program: str) -> list[str]:
    calls = (node for node in walk(*parse(program)) if isinstance(node, Call) and node.name in ("cell", "row"))
    return list(dict.fromkeys(key.text for call in calls if isinstance(key := call.arguments[0], Text)))


def _on_another_row(problem: Problem, table: Table, program: str, rng: random.Random) -> Problem:
    """For a question that spells out a row's label, and whose program copies no amounts."""
    used = _rows_used(program)
    spelled = {row: rf"(?i)(?<!\w){re.escape(row)}(?!\w)" for row in used}
    named = [row for row in used if len(re.findall(spelled[row], problem.question)) == 1]
    copies_amounts = any(isinstance(node, Num) and node.text != "100" for node in walk(*parse(program)))
    others = [
        name
        for name, row in zip(row_names(table), table.body, strict=True)
        if name == row[0] and all(row) and name not in used and name.lower() not in problem.question.lower()
        if _is_plain_label(name)
    ]
    # A part may take the place of another part, but not of the whole.
    named = [row for row in named if _is_plain_label(row) or (len(used) == 1 and row.lower().startswith("total "))]
    if copies_amounts or not named or not others:
        return problem
    old, new = rng.choice(named), rng.choice(others)
    said = spoken(new) or new
    said = said if old in problem.question else said.lower()
    changed = _replaced(program, {Text(old): Text(new)})
    return replace(problem, question=re.sub(spelled[old], lambda _: said, problem.question), program=changed)


def _reordered(problem: Problem, table: Table, rng: random.Random) -> Problem:
    """Rows move only where no total, heading or repeated label gives their order a meaning."""
    body, labels = list(table.body), [row[0] for row in table.body]
    is_free = [all(row) and "total" not in row[0].lower() and labels.count(row[0]) == 1 for row in body]
    for place in range(len(body) - 2):
        if is_free[place] and is_free[place + 1] and rng.random() < 0.5:
            body[place], body[place + 1] = body[place + 1], body[place]
    rows = (table.header, *body) if table.has_header else tuple(body)
    is_listing = re.search(r"\+|mean\(cell", problem.program or "")  # Such cells go in the table's order.
    if all(YEAR.search(name) for name in table.header[1:]) and not is_listing and rng.random() < 0.4:
        rows = tuple((row[0], *row[:0:-1]) for row in rows)
    moved = replace(table, rows=rows)
    is_same = execute(problem.program or "", moved).value == execute(problem.program or "", table).value
    return replace(problem, table=moved) if is_same else problem


def _in_other_years(problem: Problem, shift: int) -> Problem:
    def move(text: str) -> str:
        return YEAR.sub(lambda year: str(int(year[0]) + shift), text)

    table = problem.table
    return replace(
        problem,
        question=move(problem.question),
        table=table and Table(tuple(tuple(map(move, row)) for row in table.rows), table.has_header, move(table.title)),
        context=problem.context and move(problem.context),
        program=move(problem.program or ""),
    )


def _with_another_label(problem: Problem, labels: Sequence[str], rng: random.Random) -> Problem:
    """A row that the question spells out takes a label from another table, so that no wording is learnt by heart."""
    table, program = problem.table, problem.program or ""
    for old in _rows_used(program):
        said, new = re.compile(rf"(?i)(?<!\w){re.escape(spoken(old))}(?!\w)"), rng.choice(labels)
        is_free = _is_plain_label(old) and table and old in table.texts(0) and new not in table.texts(0)
        if table and is_free and len(said.findall(problem.question)) == 1:
            rows = tuple((new, *row[1:]) if row[0] == old else row for row in table.rows)
            words = spoken(new) if spoken(old) in problem.question and old != old.lower() else spoken(new).lower()
            question = said.sub(words.replace("\\", ""), problem.question)
            program = _replaced(program, {Text(old): Text(new)})
            return replace(problem, question=question, table=replace(table, rows=rows), program=program)
    return problem


def _with_other_amounts(problem: Problem, rng: random.Random) -> Problem:
    """Amounts that the program copies from the text get other digits, and keep their size."""
    program, texts = problem.program or "", [problem.question, problem.context or ""]
    cells = " ".join(cell for row in problem.table.rows for cell in row) if problem.table else ""
    changes: dict[str, str] = {}
    for node in walk(*parse(program)):
        if isinstance(node, Num) and node.text not in CONSTANTS and not YEAR.fullmatch(node.text):
            changes[node.text] = node.text[0] + re.sub(r"[1-9]", lambda _: rng.choice("123456789"), node.text[1:])
    found = [{amount.replace(",", "") for amount in _AMOUNT.findall(text)} for text in (" ".join(texts), cells)]
    changes = {old: new for old, new in changes.items() if old in found[0] - found[1]}

    def change(amount: re.Match[str]) -> str:
        digits = iter(changes.get(plain := amount[0].replace(",", ""), plain))
        return "".join(sign if sign == "," else next(digits) for sign in amount[0])

    question, context = (_AMOUNT.sub(change, text) for text in texts)
    program = _replaced(program, {Num(old): Num(new) for old, new in changes.items()})
    return replace(problem, question=question, context=context or None, program=program)


def varied(problem: Problem, labels: Sequence[str], rng: random.Random) -> Problem | None:
    """A copy whose answer is its program's result, or None if the program then fails."""
    if problem.table is None or problem.program is None:
        return None
    try:
        copy = _reordered(_on_another_row(problem, problem.table, problem.program, rng), problem.table, rng)
        copy = _with_another_label(copy, labels, rng) if labels and rng.random() < 0.5 else copy
        copy = _in_other_years(_with_other_amounts(copy, rng), rng.randint(-7, 7))
        return replace(copy, answer=format_value(execute(copy.program or "", copy.table).value))
    except ProgramError:
        return None


def _grows_backwards(program: str) -> bool:
    match parse(program)[-1]:
        case Call("growth", (Call("cell") as old, Call("cell") as new)):
            before, after = (YEAR.findall(unparse((cell,))) for cell in (old, new))
            return len(before) == len(after) == 1 and before > after
    return False


class FinancialTask(TableTask):
    validation_share = 0.15

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        """The rows that have a program. A `count` above their number is made up with copies and new questions."""
        split, rng = self.load("train", data_dir), random.Random(seed)
        for problem in split.problems:
            if problem.program is None:
                split.skip(problem.id, "the answer is a passage's words, or its derivation is unsound")
            elif _grows_backwards(problem.program):
                split.skip(problem.id, "the derivation measures growth from the later year")
        rows = [row for row in split.problems if row.program is not None and not _grows_backwards(row.program)]
        rng.shuffle(rows)
        split.problems = rows[:count]
        labels = sorted(filter(_is_plain_label, {text for row in rows if row.table for text in row.table.texts(0)}))
        # Look-ups are soon learnt.
        rows += [row for row in rows if row.category == "arithmetic"]
        for turn in range(_TRIES_PER_COPY * (count or 0) if rows else 0):
            if len(split.problems) == count:
                break
            row, is_new = rows[turn % len(rows)], rng.random() < _NEW_SHARE
            if (source := new_question(row, rng) if is_new else row) and (copy := varied(source, labels, rng)):
                name, made_by = ("new", _NEW_QUESTIONS) if is_new else ("copy", _COPIES)
                split.problems.append(replace(copy, id=f"{copy.id}-{name}-{turn}", labelled_by=made_by))
        return split
