"""What is said to a chat model, as a teacher, as a solver and in fine-tuning data."""

from typing import Any

from ...processing.answer_reading import ANSWER_LEAD, final_answer
from ...processing.input_articles import date_as_sentence
from ...processing.records import Problem
from ...processing.tables import flatten

Message = dict[str, str]

_ROLE = {"role": "system", "content": "You are an assistant who reasons carefully about numbers."}
_ENDING = f'End with "{ANSWER_LEAD} X.", where X is the answer alone.'


def statement(problem: Problem) -> str:
    parts = [f"Article: {date_as_sentence(problem.context)}"] if problem.context else []
    parts += [f"Table:\n{flatten(problem.table)}"] if problem.table else []
    parts.append(f"{'Headline with a blank to fill' if problem.kind == 'headline' else 'Question'}: {problem.question}")
    return "\n\n".join(parts + ([f"Choices: {' | '.join(problem.choices)}"] if problem.choices else []))


def teacher_messages(problem: Problem) -> list[Message]:
    request = (
        f"The answer is {problem.answer}. In one paragraph, show how to reach it: start from the sentences that "
        f"matter, then go through the steps. {_ENDING}"
    )
    return [_ROLE, {"role": "user", "content": f"{statement(problem)}\n\n{request}"}]


def solver_messages(problem: Problem) -> list[Message]:
    return [_ROLE, {"role": "user", "content": f"{statement(problem)}\n\nWork it out briefly. {_ENDING}"}]


def with_ending(explanation: str, answer: str | None) -> str:
    text = " ".join(explanation.split())
    if answer is None or final_answer(text) is not None:
        return text
    return f"{text} {ANSWER_LEAD} {answer.rstrip('.')}.".strip()


def as_conversation(problem: Problem) -> dict[str, Any]:
    """A line of chat fine-tuning data. It has the solver's prompt, which does not give the answer away."""
    reply = with_ending(problem.explanation or "", problem.answer)
    return {"messages": [*solver_messages(problem), {"role": "assistant", "content": reply}]}
