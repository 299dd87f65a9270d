"""The parser of written maths as a writer. It needs no model, and answers only what it has understood in full."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from .answer_comparing import same_answer
from .answer_reading import ANSWER_LEAD
from .decoding_settings import Decoding
from .errors import InputError, ProgramError

# The unused names are imported to register their rules. The Hub loader follows only this form of import.
from .input_maths_comparisons import ordering  # noqa: F401
from .input_maths_notation import Notation, NotRead, keep_grouping, one_spelling
from .input_maths_readings import Reading, split_request
from .input_maths_requests import read_request
from .input_maths_rules import number_tasks
from .input_maths_sequences import later_terms  # noqa: F401
from .input_maths_tasks import conversion  # noqa: F401
from .input_maths_tokens import tokens
from .input_prompts import tidied
from .limits import MAX_WRITTEN_CHARACTERS
from .program_equations import SIGNS
from .program_syntax import Binary, Call, Node, Program, children, unparse, with_children
from .records import Problem, Solution
from .solving_choices import kind_of_choice, with_choice
from .solving_evidence import Evidence
from .solving_vote import Candidate, read_output
from .solving_writers import Draft
from .values import Scalar, Several, Statement

CONFIDENCE = 0.999
# An exam paper's `(2)` after a calculation is its marks, and not a factor.
_MAYBE_MARKS = re.compile(r"([^()]*[-+×÷*/=][^()]*\d) \([1-9]\)")


def _reading(problem: Problem, turned: str | None = None) -> tuple[Reading, list[str]]:
    """With the kinds of notation in it that have two readings."""
    if len(problem.question) > MAX_WRITTEN_CHARACTERS:
        tokens(problem.question, Notation())  # Maths that is too long gets an error here, and prose is passed on.
        raise NotRead
    text = one_spelling(problem.question)
    text, wanted = split_request(text, Notation.of(text).measures)
    notation = Notation.of(f"{text} to {wanted.unit}" if wanted.unit else text, turned)
    notation.measures |= wanted.unit is not None
    if (marks := _MAYBE_MARKS.fullmatch(text)) and notation.usual("marks"):
        text = marks[1]
    offered = tuple(choice for choice in problem.choices if not kind_of_choice(choice))
    reading = next(number_tasks(text, wanted, notation, offered), None)
    return reading or read_request(text, wanted, notation), notation.met


def _as_offered(result: Scalar, spellings: Mapping[Scalar, str]) -> str:
    """The values as the question writes them, though the executor may have changed their unit."""
    values = result.values if isinstance(result, Several) else (result,)
    texts = [text for value in values for offered, text in spellings.items() if same_answer(offered, value)]
    if len(texts) != len(values):
        raise NotRead
    return ", ".join(texts)


def _candidate(reading: Reading, plain: Problem, choices: Sequence[str]) -> Candidate:
    # The request goes last, in words that `present` is sure to read.
    asked = replace(plain, question=f"{plain.question.lower()}? {reading.wanted.request}", choices=())
    candidate = read_output(unparse(reading.program), 1.0, "program", asked)
    if candidate.answer is None or candidate.value is None:
        return candidate
    answer = _as_offered(candidate.result, reading.spellings) if reading.spellings else candidate.answer
    answer = reading.wording(candidate.value, answer) if reading.wording else answer
    if isinstance(candidate.value, bool) and answer != candidate.answer:
        candidate = replace(candidate, value=Statement(answer))
    candidate = replace(candidate, answer=answer, steps=candidate.steps or [f"{candidate.program} = {answer}"])
    return with_choice(candidate, reading, replace(asked, choices=plain.choices), choices) if choices else candidate


def _bracketed(node: Node) -> Node:
    """Each operation within another gets brackets, as a call without a name."""
    is_relation = isinstance(node, Binary) and node.operator not in "+-*/^"
    inner: list[Node] = [
        Call("", (_bracketed(child),))
        if isinstance(child, Binary) and not is_relation and not isinstance(node, Call)
        else _bracketed(child)
        for child in children(node)
    ]
    return with_children(node, inner)


def _spelled_out(program: Program) -> str:
    text = unparse(tuple(map(_bracketed, program[:-1] if len(program) > 1 and not children(program[-1]) else program)))
    return re.sub(r"(?<= )(?:[*/]|[<>]=)(?= )", lambda sign: SIGNS[sign[0]], text)


@dataclass
class ParserWriter:
    clean: Callable[[str], str]
    decoding: Decoding
    name: str = "parser"
    is_calibrated: bool = False

    def _draft(self, problem: Problem) -> Draft | None:
        if problem.table is not None or problem.image is not None or problem.context or problem.kind == "proof":
            return None
        try:
            plain = tidied(problem, self.clean)
            grouped = tidied(problem, lambda text: self.clean(keep_grouping(text)))
            if len(plain.choices) != len(grouped.choices):
                return None
            return self._read(plain, grouped)
        except (NotRead, InputError):  # The last writer reports input that is past a limit.
            return None
        except ProgramError as error:
            return Draft(problem, error=str(error))

    def _read(self, plain: Problem, grouped: Problem) -> Draft:
        reading, ambiguities = _reading(grouped)
        candidate = _candidate(reading, plain, grouped.choices)
        if candidate.answer is None:
            return Draft(plain, [candidate], error=candidate.error)
        for kind in ambiguities:
            other = _reading(grouped, kind)[0]
            second = _candidate(other, plain, grouped.choices)
            if second.value != candidate.value:
                taken, result = _spelled_out(reading.program), f", which gives {second.answer}" * bool(second.answer)
                doubt = f"This was read as {taken}. It may also mean {_spelled_out(other.program)}{result}."
                steps = [f"read as {taken}", *candidate.steps]
                return Draft(plain, [replace(candidate, steps=steps)], doubt=f"{doubt} Use brackets to say which.")
        return Draft(plain, [candidate])

    def write(self, problems: Sequence[Problem]) -> list[Draft | None]:
        return [self._draft(problem) for problem in problems]

    def confidence(self, evidence: Evidence) -> float:
        return CONFIDENCE

    def explained(self, problem: Problem, solution: Solution) -> Solution:
        leads = ["First", *["Then"] * len(solution.steps)] if len(solution.steps) > 1 else ["Work it out"]
        sentences = [f"{lead}: {step}." for lead, step in zip(leads, solution.steps, strict=False)]
        return replace(solution, explanation=" ".join([*sentences, f"{ANSWER_LEAD} {solution.answer}."]))
