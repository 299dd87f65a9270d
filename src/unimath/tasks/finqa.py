"""FinQA: calculations on a table from an annual report, and the sentences around it.

    what was the percentage change in rent from 2006 to 2007?   |   rent | $ 80 | $ 92   |   0.15

Scored by FinQA's execution accuracy. Its percentages are mostly fractions; ours are trained as 15 and scored as 0.15.
"""

import re
from dataclasses import replace
from typing import Any

from ..data.canonical_form import to_tree
from ..files.json_lines import read_records
from ..processing.errors import ProgramError
from ..processing.program_syntax import Binary, Call, Neg, Node, Num, Ref, Text, parse
from ..processing.records import Problem
from ..processing.solving_vote import Candidate, read_output
from ..processing.tables import Table
from ..processing.values import Number, format_value
from ..tokenization.text_cleaning import clean_text
from .downloads import DataFolder
from .financial_copies import FinancialTask
from .financial_programs import HUNDRED, Constant, is_close, on_cells, value_of
from .notation import program_text, restore_spacing
from .table_task import table_key
from .task import Split

_OPERATORS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "exp": "^", "greater": ">"}
_AGGREGATES = {"table_sum": "sum", "table_average": "mean", "table_max": "max", "table_min": "min"}
_STEP = re.compile(r"(\w+)\((.+?), ([^,()]+)\)(?:, |$)")
_ASKS_FOR_PERCENT = re.compile(
    r"(?i)percent|per cent|%(?! \w*(?:notes|bonds))|^(?!.*\b(?:ratio|times)\b).*\b(?:growth|roi|return|margin|rate)\b"
)
# Some annotators averaged three numbers by adding 3 and halving.
_FALSE_MEAN = re.compile(r"add\(#\d, const_\d\), divide\(#\d, const_2\)")
# Characters were replaced by their code points: 2019 is an apostrophe, 201c and 201d are quotes, 2013 and 2014 dashes.
_REPAIRS = (
    (r"\\+n|\\+$", " "),
    (r" 2019(s|t)\b", r"'\1"),
    (r"\b(\w+holders|employees|years|companies) 2019 (?=[a-z])", r"\1' "),
    (r"\b201c", '"'),
    (r" ?\b201d\b", '"'),
    (r" 201[34](?=[a-z])", "-"),
    (r"^2022 (?=[a-z])", ""),
    (r"(-?[\d.]+%?) \( [\d.]+ ?%? \)", r"\1"),
    (r"\$ -", "-$"),
    (r"\b((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?: \.)? [0-3]?\d)((?:19|20)\d\d)\b", r"\1, \2"),
    (r"(?<=[a-z])- (?=[a-z])(?!and |or |to )", ""),
)


def repaired(text: str) -> str:
    """
    >>> repaired("the firm 2019s loss at dec . 312008 was $ -3.5 ( 3.5 ) .")
    "the firm's loss at dec. 31, 2008 was -$3.5."
    """
    for damage, repair in _REPAIRS:
        text = re.sub(damage, repair, text)
    return clean_text(restore_spacing(text))


def _table(rows: list[list[str]]) -> Table:
    """Among amounts, 2014 is a dash. It stays a year in a column of years."""
    width = max(map(len, rows))
    header, *body = ([repaired(cell) for cell in row] + [""] * (width - len(row)) for row in rows)
    for place in range(1, width):
        amounts = [row[place] for row in body if not re.fullmatch(r"\$?201[34]%?", row[place])]
        if not any(re.fullmatch(r"20[012]\d", amount) for amount in amounts):
            for row in body:
                row[place] = row[place] if row[place] in amounts else "-"
    has_header = not all(re.fullmatch(r"-?\$[\d.]+|[\d.]+%", name) for name in header[1:])
    return Table(tuple(map(tuple, (header, *body))), has_header)


def _passage(sentences: list[str]) -> str | None:
    """Without the table's rows in words, which would crowd out the rest. Capitals show where sentences start."""
    kept = [repaired(sentence) for sentence in sentences if not re.search(r"\bthe .* of .* is .*;$", sentence.strip())]
    return " ".join(sentence[:1].upper() + sentence[1:] for sentence in kept) or None


def _operand(token: str, keeps_percent: bool) -> Node:
    if token.startswith("#") and token[1:].isdecimal():
        return Ref(int(token[1:]) + 1)
    match = re.fullmatch(r"(const_)?([-m])?(\d*\.?\d+)(%)?", token)
    if match is None:
        raise ProgramError("the program has an unknown operand")
    number: Node = (Constant if match[1] else Num)(re.sub(r"^\.", "0.", match[3]))
    number = Neg(number) if match[2] else number
    return Binary("/", number, Constant("100")) if match[4] and keeps_percent else number


def from_finqa(program: str, keeps_percent: bool = True) -> Node:
    """Without `keeps_percent`, `5%` is 5."""
    steps: list[Node] = []
    for name, first, second in _STEP.findall(program.strip()):
        if name in _AGGREGATES:
            steps.append(Call(_AGGREGATES[name], (Call("row", (Text(repaired(first)),)),)))
        elif name in _OPERATORS:
            steps.append(Binary(_OPERATORS[name], _operand(first, keeps_percent), _operand(second, keeps_percent)))
        else:
            raise ProgramError("the program has an unknown operator")
    if not steps:
        raise ProgramError("the program has no steps")
    return to_tree(tuple(steps))


def _is_fraction(tree: Node) -> bool:
    """Whether the result is one amount over another, and not an average or a change of scale."""
    match tree:
        case Binary("/", _, divisor):
            return not isinstance(divisor, Constant) or divisor.text == "100"
        case Binary("-" | "+", left, right):
            return _is_fraction(left) or _is_fraction(right)
    return False


def _is_growth(tree: Node) -> bool:
    match tree:
        case Binary("/", Binary("-", _, old), base):
            return old == base
    return False


def _is_in_percent(tree: Node) -> bool:
    match tree:
        case Call("growth") | Binary("*", _, Num("100")):
            return True
    return False


def _program(source: str, table: Table, question: str, answer: object) -> str | None:
    try:
        tree, bare = from_finqa(source), from_finqa(source, keeps_percent=False)
    except ProgramError:
        return None
    value = value_of(tree, table)
    result = format_value(value) if isinstance(value, bool) else value
    if _FALSE_MEAN.search(source) or not is_close(result, answer, 1e-5):
        return None
    is_in_points = not re.search("multiply|divide", source)
    if is_in_points or value_of(bare, table) == value:
        tree = bare
    if _is_growth(tree) or (_ASKS_FOR_PERCENT.search(question) and _is_fraction(tree)):
        tree = Binary("*", tree, HUNDRED)
    return on_cells(tree, table, question)


def _problem(name: Any, row: dict[str, Any], task: str = "finqa") -> Problem:
    question, answer = repaired(row["question"]), row["answer"]
    return Problem(
        question[:1].upper() + question[1:],
        name,
        table=_table(row["table"]),
        context=_passage(row["context"]),
        task=task,
        answer=answer if isinstance(answer, str) else f"{answer:.5f}",
        category="1 step" if (steps := len(_STEP.findall(row["program"]))) < 2 else f"{min(steps, 3)} steps",
    )


class FinQA(FinancialTask):
    name = "finqa"
    licence = "MIT"
    protocol = (
        "FinQA execution accuracy (equal at 5 decimals), with a result in percent (a program that ends in `growth` "
        "or `* 100`, or an answer that ends in %) divided by 100; the context is already selected"
    )
    official_training_rows = 6251
    instructions = (
        "Write FinQA's rows (https://github.com/czyssrs/FinQA) as JSON Lines of question, table (a list of rows), "
        "context (a list of sentences), program and answer."
    )

    def _training_problem(self, name: str, row: dict[str, Any]) -> Problem:
        problem = _problem(name, row, self.task_of(table_key(row["table"])))
        answer = row["answer"] if isinstance(row["answer"], str) else float(row["answer"])
        return replace(problem, program=_program(row["program"], _table(row["table"]), problem.question, answer))

    def read_training(self, folder: DataFolder) -> Split:
        file = folder.file("train.jsonl", "dev.jsonl")
        rows = ((f"{file.stem}-{n}", row) for n, row in enumerate(read_records(file)))
        return Split().read(file, rows, self._training_problem)

    def read_test(self, folder: DataFolder) -> Split:
        file = folder.file("test.jsonl")
        return Split().read(file, enumerate(read_records(file)), _problem)

    def read_prediction(self, output: str, problem: Problem) -> Candidate:
        """A program in FinQA's own notation is already on its scale."""
        if not re.match(rf"\s*(?:{'|'.join([*_OPERATORS, *_AGGREGATES])})\(", output):
            return super().read_prediction(output, problem)
        try:
            program = program_text(from_finqa(output))
        except ProgramError as error:
            return Candidate(output, 1.0, error=str(error))
        return replace(read_output(program, 1.0, "program", problem), output=output, program=None)

    def is_correct(self, candidate: Candidate, problem: Problem) -> bool:
        value = candidate.value
        if isinstance(value, bool) or not isinstance(value, Number):
            return (candidate.answer or "").lower() == problem.answer
        if candidate.program is None:
            is_in_percent = (candidate.answer or "").endswith("%")
        else:
            is_in_percent = _is_in_percent(parse(candidate.program)[-1])
        return f"{round(float(value / 100 if is_in_percent else value), 5) + 0:.5f}" == problem.answer
