"""How a task about numbers is matched: a pattern for the whole question, whose parts are expressions."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from .errors import ProgramError
from .input_maths_expressions import is_whole
from .input_maths_notation import Notation, NotRead
from .input_maths_phrases import read_expression
from .input_maths_readings import Reading, Wanted
from .input_maths_tokens import ASK
from .limits import MAX_CHOICES
from .program_executor import execute
from .program_syntax import Call, Node
from .values import Scalar

_OPENING = re.compile(rf"(?:(?:{ASK}|write(?: down)?|express|all(?: of)?|the):? )*", re.IGNORECASE)


@dataclass(frozen=True)
class Task:
    """A question, with the parts that its pattern found."""

    parts: dict[str, str]
    wanted: Wanted
    notation: Notation
    choices: tuple[str, ...]

    def node(self, part: str) -> Node:
        return read_expression(self.parts[part], self.notation)

    def whole(self, part: str) -> Node:
        if not is_whole(node := self.node(part)):
            raise NotRead
        return node

    def items(self, separator: str = r",? (?:and|or) |[,;] |;") -> dict[str, Node]:
        """Those that the question lists, or else its choices. A repeated one is told apart by spaces."""
        text = self.parts.get("items", "").strip(" ?:.,")
        texts = re.split(separator, text) if text else list(self.choices)
        if len(texts) == 1 and not re.search(r",\d{3}", text):
            texts = re.split("," if "," in text else r" (?!\d+/|\d{3})", text)
        if len(texts) < 2:
            raise NotRead
        found = {text + " " * n: read_expression(text, self.notation) for n, text in enumerate(texts)}
        if len(found) > MAX_CHOICES:
            raise ProgramError(f"The list has {len(found)} numbers; the limit is {MAX_CHOICES}. Make it shorter.")
        return found


Rule = Callable[[Task], Reading]
_RULES: list[tuple[re.Pattern[str], Rule]] = []


def reads(*patterns: str) -> Callable[[Rule], Rule]:
    """In a pattern, `<a>` stands for any text, as the part `a`."""

    def register(rule: Rule) -> Rule:
        for pattern in patterns:
            _RULES.append((re.compile(re.sub(r"(?<!\?P)<(\w+)>", r"(?P<\1>.+?)", pattern), re.IGNORECASE), rule))
        return rule

    return register


def value_of(node: Node) -> Scalar:
    return execute((node,)).value


def call(name: str, *arguments: Node) -> Call:
    return Call(name, arguments)


def plain(task: Task, *program: Node, wording: Callable[[Scalar, str], str] | None = None) -> Reading:
    if task.wanted != Wanted():
        raise NotRead
    return Reading(program, wording=wording)


def number_tasks(text: str, wanted: Wanted, notation: Notation, choices: tuple[str, ...]) -> Iterator[Reading]:
    """A reading for each rule that understands the whole text."""
    opening = _OPENING.match(text)
    for pattern, rule in _RULES:
        if match := pattern.fullmatch(text[opening.end() if opening else 0 :]) or pattern.fullmatch(text):
            parts = {name: part for name, part in match.groupdict().items() if part}
            with suppress(NotRead):
                yield rule(Task(parts, wanted, notation, choices))
