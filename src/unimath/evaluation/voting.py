"""A vote among several models' answers."""

from collections.abc import Sequence
from dataclasses import replace

from ..processing.answer_comparing import same_answer
from .report import Report, Scored


def _elect(ballots: Sequence[Scored]) -> Scored:
    """The answer with most votes. A tie goes to the one that the earliest member gave."""
    answered = [ballot for ballot in ballots if ballot.solution.answer is not None]
    if not answered:
        return ballots[0]
    # A program's written answer may be rounded, so its value stands for it.
    results = [s.value if s.program and s.value else s.answer or "" for s in (ballot.solution for ballot in answered)]
    votes = [sum(same_answer(result, other) for other in results) for result in results]
    winner = answered[votes.index(max(votes))]
    return replace(winner, solution=replace(winner.solution, confidence=max(votes) / len(ballots)), evidence=None)


def vote_reports(members: Sequence[Report]) -> Report:
    """Members come best first, as judged on other data: ranking them here would tune the vote on its own test."""
    rows = [
        replace(_elect(ballots), alone=None, trained_on=any(ballot.trained_on for ballot in ballots))
        for ballots in zip(*(member.rows for member in members), strict=True)
    ]
    accuracies = [round(member.accuracy, 4) for member in members]
    return replace(members[0], rows=rows, settings={"members": len(members), "member_accuracies": accuracies})
