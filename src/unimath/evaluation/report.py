"""The result of scoring a task."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..processing.records import Problem, Solution
from ..processing.solving_evidence import Evidence
from ..tasks import Split, Task

THRESHOLDS = (0.0, 0.5, 0.7, 0.9, 0.95)


@dataclass(frozen=True)
class Scored:
    problem: Problem
    solution: Solution
    outputs: list[str]
    verdicts: dict[str, bool]
    evidence: Evidence | None = None
    trained_on: bool = False
    # Whether the model was right with no other writer.
    alone: bool | None = None

    @property
    def correct(self) -> bool:
        return self.verdicts["accuracy"]

    def to_record(self) -> dict[str, Any]:
        """A line of a predictions file, which `evaluate --predictions` and `vote` read back."""
        record = {
            **self.solution.to_record(),
            "id": self.problem.id,
            "output": self.solution.program or self.solution.answer,
        }
        record |= {"beams": self.outputs, "gold": self.problem.answer, "correct": self.correct}
        return record | ({"trained_on": True} if self.trained_on else {})


def wilson_interval(correct: int, count: int, z: float = 1.96) -> tuple[float, float]:
    if not count:
        return 0.0, 1.0
    centre = (correct + z * z / 2) / (count + z * z)
    half = z * math.sqrt(correct * (count - correct) / count + z * z / 4) / (count + z * z)
    return round(max(0.0, centre - half), 4), round(min(1.0, centre + half), 4)


def tally(verdicts: list[bool]) -> dict[str, Any]:
    count, correct = len(verdicts), sum(verdicts)
    accuracy = correct / count if count else 0.0
    return {"count": count, "correct": correct, "accuracy": accuracy, "interval": wilson_interval(correct, count)}


def coverage_table(rows: list[Scored]) -> list[dict[str, Any]]:
    """How often the answers that reach each confidence are right, and what share of all problems they cover."""
    table = []
    for threshold in THRESHOLDS:
        kept = [row.verdicts.get("voted", row.correct) for row in rows if row.solution.confidence >= threshold]
        table.append({"confidence": threshold, "coverage": len(kept) / max(1, len(rows)), **tally(kept)})
    return table


def by_writers(rows: list[Scored]) -> dict[str, Any]:
    """The model alone, and the share of the answers that each set of writers gave."""
    alone, groups = [row.alone for row in rows if row.alone is not None], defaultdict(list)
    for row in rows:
        groups[" and ".join(sorted(row.solution.solved_by)) or "none"].append(row.correct)
    shares = {name: tally(verdicts) | {"share": len(verdicts) / len(rows)} for name, verdicts in sorted(groups.items())}
    return {"model_alone": tally(alone), "by_writer": shares} if alone else {}


@dataclass
class Report:
    task: Task
    split_name: str
    split: Split
    rows: list[Scored]
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def unseen(self) -> list[Scored]:
        """The rows that the model was not trained on. Every figure is of these, but `trained_on`."""
        return [row for row in self.rows if not row.trained_on]

    @property
    def accuracy(self) -> float:
        return tally([row.correct for row in self.unseen])["accuracy"]

    def summary(self) -> dict[str, Any]:
        measures, categories = defaultdict(list), defaultdict(list)
        trained = [row.correct for row in self.rows if row.trained_on]
        for row in self.unseen:
            for name, verdict in row.verdicts.items():
                measures[name].append(verdict)
            for category in self.task.categories(row.problem):
                categories[category].append(row.correct)
        has_confidence = any(row.solution.confidence for row in self.unseen)
        return {
            "task": self.task.name,
            **tally(measures.pop("accuracy", [])),
            "split": self.split_name,
            "protocol": self.task.protocol,
            "measures": {name: tally(verdicts) for name, verdicts in measures.items()},
            **by_writers(self.unseen),
            "by_type": {name: tally(verdicts) for name, verdicts in sorted(categories.items())},
            "by_confidence": coverage_table(self.unseen) if has_confidence else [],
            "unanswered": sum(row.solution.answer is None for row in self.unseen),
            **({"trained_on": tally(trained)} if trained else {}),
            "files": self.split.files,
            "skipped": self.split.skip_counts,
            "settings": self.settings,
        }


def format_tally(counted: dict[str, Any]) -> str:
    low, high = counted["interval"]
    return (
        f"{counted['accuracy']:6.1%}  {counted['correct']} of {counted['count']}, 95% interval {low:.1%} to {high:.1%}"
    )


def format_coverage(table: list[dict[str, Any]]) -> list[str]:
    return [
        f"  confidence ≥ {row['confidence']:.2f} covers {row['coverage']:6.1%}: {format_tally(row)}" for row in table
    ]


def format_summary(summary: dict[str, Any]) -> str:
    lines = [
        f"{summary['task']} ({summary['split']}: {', '.join(summary['files'])})",
        f"Protocol: {summary['protocol']}",
    ]
    sections = {"Accuracy": summary} | ({"Model alone": summary["model_alone"]} if "model_alone" in summary else {})
    sections |= summary["measures"] | {f"  {k}": v for k, v in summary["by_type"].items()}
    width = max(map(len, sections))
    lines += [f"{name:<{width}} {format_tally(counted)}" for name, counted in sections.items()]
    for name, counted in summary.get("by_writer", {}).items():
        lines.append(f"  solved by {name:<18} {counted['share']:6.1%}: {format_tally(counted)}")
    lines += format_coverage(summary["by_confidence"])
    if trained := summary.get("trained_on"):
        lines.append(
            f"The model was trained on {trained['count']} rows, scored apart: {format_tally(trained).lstrip()}"
        )
        lines.append(f"The figures above are of the other {summary['count']} rows.")
    lines += [f"Skipped {count}: {reason}" for reason, count in summary["skipped"].items()]
    lines.append("Settings: " + ", ".join(f"{name}={value}" for name, value in summary["settings"].items()))
    return "\n".join(lines)
