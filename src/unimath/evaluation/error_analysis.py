"""Where a model goes wrong: its error rate by operation or problem type, a chart, and the worst cases."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from ..files.json_lines import write_lines
from ..places import write_json
from .report import Report

WORST_CASES = 25


def error_rates(report: Report) -> list[dict[str, Any]]:
    """A row counts under each of its operations. `tolerant` forgives the way in which a right value is written."""
    groups = defaultdict(list)
    for row in report.rows:
        for category in report.task.categories(row.problem):
            groups[category].append(row)
    return [
        {
            "operation": name,
            "count": len(rows),
            "strict_error_rate": sum(not row.correct for row in rows) / len(rows),
            "tolerant_error_rate": sum(not row.verdicts.get("tolerant", row.correct) for row in rows) / len(rows),
        }
        for name, rows in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _draw(rates: list[dict[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure  # slow to import

    figure = Figure(figsize=(7, 1.2 + 0.45 * len(rates)), layout="constrained")
    axes = figure.subplots()
    for offset, kind in ((-0.2, "strict"), (0.2, "tolerant")):
        widths = [100 * rate[f"{kind}_error_rate"] for rate in rates]
        axes.barh([place + offset for place in range(len(rates))], widths, height=0.4, label=kind)
    axes.set_yticks(range(len(rates)), [f"{rate['operation']} ({rate['count']})" for rate in rates], parse_math=False)
    axes.invert_yaxis()
    axes.set(xlabel="error rate, %", xlim=(0, 100))
    axes.legend()
    figure.savefig(path)


def write_error_analysis(report: Report, folder: Path) -> None:
    """The worst cases are the wrong answers given with most confidence."""
    rates = error_rates(report)
    write_json(folder / "error_rates.json", rates)
    _draw(rates[:30], folder / "error_rates.png")
    wrong = sorted((row for row in report.rows if not row.correct), key=lambda row: -row.solution.confidence)
    cases = ({"problem": row.problem.to_record(), "solution": row.solution.to_record()} for row in wrong[:WORST_CASES])
    write_lines(folder / "worst_cases.jsonl", cases)
