import random
from fractions import Fraction

import pytest
from support.data_sets import write_json, write_jsonl
from support.tiny import diagram

from unimath import Problem, ProgramError
from unimath.data.figure_facts.annotations import from_cdl, from_logic_form
from unimath.data.figure_facts.copies import retold
from unimath.data.figure_facts.labels import compact, transcribed
from unimath.processing.solving_vote import Candidate
from unimath.tasks import get_task


def test_annotations_take_the_texts_names_and_lose_what_only_the_picture_shows():
    text = "PA touches ⊙O as a tangent, OC ⊥ AB, the radius of ⊙O is 5 and ∠P = 40. Then the degree of ∠ACB is ()"
    forms = [
        "Equal(MeasureOfAngle(OPA),40)",
        "Equal(LengthOfLine(BC),7)",
        "Equal(RadiusOfCircle(O),5)",
        "IsTangentOfCircle(AP,O)",
        "PerpendicularBetweenLine(AF,OF)",
        "Value(MeasureOfAngle(BCA))",
    ]
    assert transcribed(text, forms, from_cdl, ["AFB", "OFC"]) == (
        "PA tangent circle O; OC perpendicular AB; radius circle O = 5; angle P = 40; find angle ACB"
    )


def test_a_row_whose_facts_miss_a_number_is_refused():
    with pytest.raises(ProgramError, match="number"):
        transcribed("A pole is 12 high and AB = 5. Find BC.", ["Value(LengthOfLine(BC))"], from_cdl)


def test_logic_forms_are_converted():
    text = compact("K L M N is a rhombus, and m \\angle K = 2 x + 4. Find its area.")
    facts = transcribed(text, ["Find(AreaOf(Rhombus(K,L,M,N)))"], lambda form, _: from_logic_form(form))
    assert facts == "rhombus KLMN; angle K = 2x + 4; find area rhombus KLMN"


def test_a_copy_changes_the_text_and_the_facts_alike():
    problem = Problem("BC = 17 and ∠1 = 90. Find CD.", program="BC = 17; angle 1 = 90; find CD")
    copies = [retold(problem, random.Random(seed)) for seed in range(20)]
    assert len({copy.question for copy in copies}) > 15
    for copy in copies:
        assert copy.program == copy.question.replace(" and ∠", "; angle ").replace(". Find", "; find").removesuffix(".")


@pytest.fixture
def sets(tmp_path):
    records = []
    for part, name, letters in (("train", 0, "AB"), ("val", 2101, "VW")):
        folder = tmp_path / "geometry3k" / part / str(name)
        row = {"choices": ["3", "5", "7", "9"], "precise_value": [3, 5, 7, 9], "answer": "B", "problem_type_goal": []}
        write_json(folder / "data.json", row | {"problem_text": f"Work on {part}. Find {' '.join(letters)}."})
        write_json(folder / "logic_form.json", {"text_logic_form": [f"Find(LengthOf(Line({','.join(letters)})))"]})
        (folder / "img_diagram.png").write_bytes(diagram(0.5))
        record = {"construction_cdl": [], "text_cdl": [], "goal_cdl": f"Value(LengthOfLine({letters}))"}
        records.append(
            record | {"source": f"Geometry3k-{name}", "problem_text_en": f"Reworded {part}: find {letters}."}
        )
    write_jsonl(tmp_path / "formalgeo7k" / "problems.jsonl", records)
    write_jsonl(tmp_path / "geoqa" / "trainval_no_programs.jsonl", [])
    return tmp_path


def test_no_wording_of_a_validation_row_is_trained_on(sets):
    rows = get_task("figure_facts").training_rows(sets, 100, 0).problems
    questions = " ".join(row.question for row in rows)
    assert len(rows) == 100
    assert "Work on train" in questions
    assert "Reworded train" in questions
    assert "Work on val" not in questions
    assert "Reworded val" not in questions


@pytest.mark.parametrize(
    ("value", "nearest", "itself"), [("5.04", True, True), ("5.9", True, False), ("6.1", False, False)]
)
def test_geometry3k_is_scored_with_and_without_its_choices(sets, value, nearest, itself):
    for name, expected in (("geometry3k", nearest), ("geometry3k_open", itself)):
        (problem,) = get_task(name).load("validation", sets).problems
        assert bool(problem.choices) == (name == "geometry3k")
        assert get_task(name).is_correct(Candidate("", 1.0, value, Fraction(value)), problem) == expected
        assert not get_task(name).is_correct(Candidate("", 1.0), problem)
