import pytest
from openpyxl import Workbook

from unimath import InputError
from unimath.processing import pipeline_unimath
from unimath.processing.pipeline_unimath import MathReasoningPipeline


def test_the_pipeline_takes_the_options_of_a_table(checkpoint, tmp_path, monkeypatch):
    book, read = Workbook(), []
    book.active.append(["Cover", "page"])
    sheet = book.create_sheet("March")
    for row in (["Day", "Cost"], ["03/04/2025", "1.250"], ["05/04/2025", "2.500"]):
        sheet.append(row)
    book.save(path := tmp_path / "costs.xlsx")
    monkeypatch.setattr(pipeline_unimath, "attempt_all", lambda problems, *_: read.extend(problems) or [])
    solve = MathReasoningPipeline(checkpoint[0], processor=checkpoint[1], device="cpu")
    with pytest.raises(InputError, match="--dates"):
        solve(["Total cost?"], table=path, sheet="March")
    solve(["Total cost?"], table=path, sheet="March", dates="day-first", decimal=",", beams=1)
    assert read[0].table.body == (("2025-04-03", "1250"), ("2025-04-05", "2500"))
