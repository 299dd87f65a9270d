"""A solution as text for people."""

import re
from typing import Any


def printable(text: object) -> str:
    """Users' text must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", str(text))


def describe_confidence(solution: dict[str, Any]) -> str:
    percent = min(99, round(100 * solution["confidence"]))
    return f"{percent}%" + (" (the model is unsure: check the steps)" if solution["unsure"] else "")


def describe(solution: dict[str, Any]) -> str:
    lines = [f"Error: {solution['error']}"] if solution["error"] else [f"Answer: {solution['answer']}"]
    if solution.get("verdict"):
        lines.insert(0, f"{solution['verdict'].capitalize()}: the given answer is {solution['given']}")
    if solution["steps"]:
        lines += ["Steps:", *(f"  {number}. {step}" for number, step in enumerate(solution["steps"], 1))]
    lines += [f"Program: {solution['program']}"] if solution["program"] else []
    lines += [f"Explanation: {solution['explanation']}"] if solution["explanation"] else []
    lines += [] if solution["error"] else [f"Confidence: {describe_confidence(solution)}"]
    return printable("\n".join(lines + [f"Note: {note}" for note in solution["notes"]]))
