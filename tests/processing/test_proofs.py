import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import Problem
from unimath.processing.answer_proofs import with_names, with_places
from unimath.processing.solving_vote import read_output

QUESTION = "Prove that A B ≅ C R . (Elements: A B , ∠ A B C , △ A B C , ∠R , C R , ∠ 1 , ∠ B A C , )"


def read(output, question=QUESTION):
    return read_output(output, 1.0, "proof", Problem(question, task="proof"))


@pytest.mark.parametrize(
    ("written", "proof"),
    [
        ("R_4 angle A B C congruent angle R", "R_4 E_1 congruent E_3"),
        ("R_4 ∠CBA congruent ∠ C A B", "R_4 E_1 congruent E_6"),
        ("R_1 triangle C A B similar △ A B C", "R_1 E_2 similar E_2"),
        ("R_6 B A = C R R_7 angle 1 + angle R = C_3", "R_6 E_0 = E_4 R_7 E_5 + E_3 = C_3"),
        ("R_4 angle A C B congruent X Y", "R_4 angle A C B congruent X Y"),
        ("R_4 E_1 congruent E_3", "R_4 E_1 congruent E_3"),
    ],
)
def test_names_become_places(written, proof):
    assert read(written).answer == proof


def test_the_steps_show_names():
    assert read("R_6 B A = C R R_7 angle R = C_2").steps == ["R_6: A B = C R", "R_7: ∠R = C_2"]


def test_a_problem_without_a_list_keeps_the_names():
    proof = read("R_14 A B congruent A B", "Prove that A B ≅ A B .")
    assert (proof.answer, proof.steps) == ("R_14 A B congruent A B", ["R_14: A B congruent A B"])


points = st.lists(st.sampled_from("ACERS"), min_size=1, max_size=3, unique=True).map(" ".join)
elements = st.builds("{}{}".format, st.sampled_from(["", "∠ ", "△ "]), points)


@given(st.lists(elements, min_size=1, max_size=12, unique=True), st.data())
def test_a_proof_survives_the_way_to_names_and_back(listed, data):
    place = st.integers(0, len(listed) - 1)
    step = st.builds("R_{} E_{} {} E_{}".format, st.integers(0, 36), place, st.sampled_from(["=", "similar"]), place)
    proof = " ".join(data.draw(st.lists(step, min_size=1, max_size=4)))
    question = f"Prove it . (Elements: {' , '.join(listed)} , )"
    named = with_names(proof, question)
    assert "E_" not in named
    assert with_places(named, question) == proof
