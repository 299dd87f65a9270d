import pytest
import torch
from support.tiny import LEARNED

from unimath import InputError, Problem, Solver, solve


@pytest.mark.parametrize(
    ("precision", "device"),
    [
        ("bf16", "cpu"),
        ("int8", "cpu"),
        pytest.param("auto", "cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")),
    ],
)
def test_every_back_end_gives_the_learned_programs(trained, precision, device):
    if precision == "int8":
        pytest.importorskip("ctranslate2")
    problems = [Problem.from_record(record, trained.parent) for record in LEARNED[:-1]]
    assert [s.program for s in Solver(trained, precision, device).solve_all(problems)] == [p.program for p in problems]


def test_int8_falls_back_to_the_constraint_when_no_beam_is_valid(trained):
    pytest.importorskip("ctranslate2")
    problems = [Problem("Bo has 7654 and wins 9876?")]
    (attempt,) = Solver(trained, "int8").attempts(problems)
    assert attempt.candidates
    assert attempt.candidates == Solver(trained, "fp32").attempts(problems)[0].candidates


def test_int8_gives_no_answer_when_every_beam_is_cut_off_unfinished(trained):
    pytest.importorskip("ctranslate2")
    solution = Solver(trained, "int8", beams=1, max_tokens=2).solve("Bo has 21 and wins 32?")
    assert (solution.answer, solution.error) == (None, "No answer was found. The model wrote no answer.")


def test_int8_keeps_the_order_of_batches_that_run_side_by_side(trained):
    pytest.importorskip("ctranslate2")
    problems = [Problem.from_record(record, trained.parent) for record in LEARNED[:-1]] * 3
    solutions = Solver(trained, "int8", batch_size=2).solve_all(problems)
    assert [s.program for s in solutions] == [p.program for p in problems]


def test_int8_leaves_the_torch_weights_as_they_were(trained):
    pytest.importorskip("ctranslate2")
    kept, original = (Solver(trained, precision).model.state_dict() for precision in ("int8", "fp32"))
    torch.testing.assert_close(kept, original, rtol=0, atol=0)


def test_solve_raises_on_unusable_input(trained):
    assert solve("Bo has 21 and wins 32?", model=trained).value == 53
    with pytest.raises(InputError, match="empty"):
        solve(" ", model=trained)
