"""What the reasoner reads: worked examples, which a language model wrote for it, and then the problem."""

import re
from pathlib import Path

from ..processing.input_prompts import with_plain_numbers
from ..processing.program_view import table_view
from ..processing.records import Problem


def prompt_name(problem: Problem) -> str:
    return "word" if problem.table is None else "table"


def examples(name: str) -> str:
    return (Path(__file__).with_name("examples") / f"{name}.txt").read_text(encoding="utf-8").rstrip()


def problem_text(problem: Problem) -> str:
    question = " ".join(filter(None, (problem.context, with_plain_numbers(problem).question)))
    labels = [choice for choice in problem.choices if not re.search(r"\d", choice)]
    question = " ".join(f"{question} {'Choices: ' * bool(labels)}{', '.join(labels)}".split())
    table = f"Table:\n{table_view(problem).text}\n\n" if problem.table else ""
    text = f"\n\n{table}Problem: {question}\n"
    return re.sub(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?!\d)", lambda match: match[0].replace(",", ""), text)
