"""A vote among several models' answers."""

from collections.abc import Sequence
from dataclasses import replace

from ..processing.answer_comparing import same_answer
from .report import Report, Scored


def _agree(a: Scored, b: Scored) -> bool:
    x, y = a.solution, b.solution
    if x.value is not None and y.value is not None and x.program and y.program:
        return same_answer(x.value, y.value)  # The written answers may be rounded.
    return same_answer(x.answer or "", y.answer or "")


def _elect(ballots: Sequence[Scored]) -> Scored:
    """The answer with most votes. A tie goes to the one that the earliest member gave."""
    answered = [ballot for ballot in ballots if ballot.solution.answer is not None]
    if not answered:
        return ballots[0]
    votes = [sum(_agree(ballot, other) for other in answered) for ballot in answered]
    winner = answered[votes.index(max(votes))]
    return replace(winner, solution=replace(winner.solution, confidence=max(votes) / len(ballots)), evidence=None)


def vote_reports(members: Sequence[Report]) -> Report:
    """Members come best first, as judged on other data: ranking them here would tune the vote on its own test."""
    rows = [
        replace(_elect(ballots), trained_on=any(ballot.trained_on for ballot in ballots))
        for ballots in zip(*(member.rows for member in members), strict=True)
    ]
    accuracies = [round(member.accuracy, 4) for member in members]
    return replace(members[0], rows=rows, settings={"members": len(members), "member_accuracies": accuracies})
