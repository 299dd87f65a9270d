"""When the reasoner is asked, how its programs are pooled with the model's, and what the user is told."""

import json

import pytest
from huggingface_hub import constants
from support.data_sets import write_jsonl

import unimath
from unimath import Problem, Solver
from unimath.checkpoints.storage import load, save
from unimath.evaluation.confidence_fit import Fit, Part
from unimath.evaluation.incomplete import without_a_needed_sentence
from unimath.evaluation.remembering import RememberingReasoner
from unimath.processing.decoding_settings import Decoding
from unimath.processing.solving_confidence import confidence
from unimath.processing.solving_evidence import oddities
from unimath.processing.solving_model import ModelWriter
from unimath.processing.solving_path import attempt_all
from unimath.processing.solving_vote import read_output
from unimath.processing.solving_writers import Draft
from unimath.reasoner.cascade import Cascade
from unimath.reasoner.identity import ReasonerName
from unimath.reasoner.search import Sample
from unimath.reasoner.vote import JOINT_WEIGHTS
from unimath.tasks import get_task

pytestmark = pytest.mark.usefixtures("brief")

QUESTION = "Ada has 30 figs and eats 12. How many are left?"


class Model(ModelWriter):
    def __init__(self, programs):
        self.programs, self.decoding = programs, Decoding()

    def write(self, problems):
        return [Draft(p, [read_output(*entry, "program", p) for entry in self.programs.items()]) for p in problems]

    def confidence(self, evidence):
        return confidence(evidence, None)


class Scripted:
    """A reasoner that writes the given programs in turn, for as long as it is asked."""

    def __init__(self, *programs):
        self.samples, self.written = [Sample(program, "", 0, 0) for program in programs], 0

    def write(self, briefs, more):
        self.briefs, self.written = briefs, 1
        while added := more(0, self.samples[: self.written]):
            self.written += added
        yield 0, self.samples[: self.written]


def solved(programs, reasoner, question=QUESTION, **fields):
    problems = [Problem.from_record({"question": question, **fields})]
    return attempt_all(problems, [Model(programs)], review=Cascade(reasoner, None, 0.5))[0].solution


@pytest.mark.parametrize(
    ("model", "prompt"),
    [({"x + 12 = 30; x": 0.3, "30 * 12": 0.2}, "algebra"), ({"x + 12 = 30; x": 0.2, "30 * 12": 0.3}, "word")],
)
def test_the_reasoner_is_shown_equations_where_the_model_leans_to_them(model, prompt):
    reasoner = Scripted(*["30 - 12"] * 3)
    solved(model, reasoner)
    assert [brief.prompt for brief in reasoner.briefs] == [prompt]


@pytest.mark.parametrize(
    ("model", "reasoner", "answer", "solved_by", "written"),
    [
        ({"30 - 12": 0.99}, [], "18", ["model"], 0),
        ({"30 - 12": 0.8}, ["left = 30 - 12"], "18", ["model", "reasoner"], 1),
        ({"30 + 12": 0.2}, ["30 - 12"] * 3, "18", ["reasoner"], 3),
        ({"30 + 12": 0.3, "30 - 12": 0.2}, ["30 - 12", "30 * 12", "30 - 12"], "18", ["model", "reasoner"], 3),
        ({"30 - 12": 0.9}, [None, "30 / 0", "12 - 30"], "18", ["model"], 3),
        ({"30 / 0": 0.9}, ["30 - 12"] * 3, "18", ["reasoner"], 3),
        ({"none": 0.9}, [], None, [], 0),
    ],
)
def test_the_reasoner_writes_only_while_there_is_doubt(model, reasoner, answer, solved_by, written):
    reasoner = Scripted(*reasoner)
    solution = solved(model, reasoner)
    assert (solution.answer, solution.solved_by, reasoner.written) == (answer, solved_by, written)


def test_agreement_raises_the_confidence_and_disagreement_lowers_it():
    agreed, opposed = (solved({"30 - 12": 0.8}, Scripted(*[program] * 3)) for program in ("30 - 12", "30 + 12"))
    assert opposed.confidence < 0.8 < agreed.confidence
    assert {opposed.answer, opposed.alternatives[0].answer} == {"18", "42"}


def test_the_reasoner_is_not_asked_about_a_headline():
    reasoner = Scripted()
    assert solved({"12": 0.3}, reasoner, "Ada Eats ____ Figs", context="Ada ate 12 figs.").answer == "12"
    assert reasoner.written == 0


@pytest.mark.parametrize(
    ("question", "program", "sign"),
    [
        ("Ada has 30 figs, eats 12 and sells 7. How many are left?", "30 - 12", "unused_numbers"),
        ("Ada has 30 figs and eats 12. How many are left?", "30 + 12 - 17", "own_constants"),
        ("Ada has 30 figs and eats 12. How many are left?", "12 - 30", "negative"),
        ("Ada shares 30 figs among 12 boys. How many does each get?", "30 / 12", "broken_count"),
        ("A bag has 3 red and 8 blue beads. What is the probability of blue?", "8 / 3", "past_the_whole"),
        ("A rod of 3 m is joined to one of 40 cm. How long are they?", "3 + 40", "units_clash"),
        ("Ada has 30 figs and Ben has 12. How many do Ada and Cleo have?", "30 + 12", "names_left_out"),
        ("She eats 12 and sells 7. How many are left?", "12 - 7", "opens_midway"),
    ],
)
def test_a_misreading_leaves_a_sign(question, program, sign):
    def signs(question, program):
        return oddities(Problem(question), read_output(program, 1, "program", Problem(question)))

    assert signs(question, program)[sign] > 0 == signs(QUESTION, "30 - 12")[sign]


def test_only_a_sentence_that_the_program_needs_is_removed():
    problem = Problem("Ada is 9. She has 30 figs. How many are left if she eats 12?", program="30 - 12")
    assert without_a_needed_sentence(problem).question == "Ada is 9. How many are left if she eats 12?"


def naming(reasoner, trained, folder):
    model, processor = load(trained)
    # With these weights the model is always in doubt.
    processor.reasoner, processor.calibration = {"model": str(reasoner), "revision": None}, {"bias": 0.5}
    save((model, processor), folder)
    return folder


@pytest.fixture(scope="module")
def with_reasoner(llama, trained, tmp_path_factory):
    return naming(llama, trained, tmp_path_factory.mktemp("with_reasoner"))


def test_the_whole_cascade_runs_on_a_random_model(with_reasoner):
    problems = [Problem("Bo has 21 and wins 32?"), Problem("2 + 3")]
    problems += [Problem.from_record({"question": "What do 2 pens cost?", "table": "Item | Price\npen | $1.50"})]
    assert [attempt.is_reviewed for attempt in Solver(with_reasoner).attempts(problems)] == [True, False, True]
    assert not any(attempt.is_reviewed for attempt in Solver(with_reasoner, quick=True).attempts(problems))


def test_offline_the_quick_answer_comes_with_a_note(cli, trained, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    folder = naming("nobody/reasoner", trained, tmp_path)
    default, quick = (
        json.loads(cli("solve", "Bo has 21 and wins 32?", "--model", folder, "--json", *flags).out)
        for flags in ((), ("--quick",))
    )
    assert default["notes"][0].startswith("The reasoner was not used. nobody/reasoner could not be downloaded")
    assert (default | {"notes": []}, quick["answer"]) == (quick, "53")
    assert unimath.solve("Bo has 21 and wins 32?", model=folder, quick=True).notes == []


def test_evaluate_reports_the_model_alone_and_each_writer(cli, with_reasoner, tmp_path):
    rows = [{"question": "Bo has 21 and wins 32?", "answer": "53"}, {"question": "17 × 19 - 3", "answer": "320"}]
    file = write_jsonl(tmp_path / "rows.jsonl", rows)
    summary = json.loads(cli("evaluate", "--task", file, "--model", with_reasoner, "--json").out)
    assert (summary["correct"], summary["model_alone"]["correct"]) == (2, 1)
    assert {name: row["share"] for name, row in summary["by_writer"].items()} == {"model": 0.5, "parser": 0.5}


def test_evaluate_goes_on_from_the_outputs_that_it_kept(cli, with_reasoner, tmp_path):
    rows = [{"question": f"Bo has {n} and wins 32?", "answer": n + 32} for n in (21, 22)]
    command = ("evaluate", "--task", write_jsonl(tmp_path / "rows.jsonl", rows), "--model", with_reasoner, "--json")
    cli(*command, "--keep", tmp_path / "kept", "--limit", 1)
    begun = {file: file.stat().st_mtime_ns for file in (tmp_path / "kept").rglob("*.json")}
    assert cli(*command, "--keep", tmp_path / "kept").out == cli(*command).out
    assert {file: file.stat().st_mtime_ns for file in begun} == begun
    assert (len(begun), len(list((tmp_path / "kept").rglob("*.json")))) == (2, 4)


def test_a_finetuned_model_keeps_the_reasoner_and_counts_validation_in_its_minutes(cli, with_reasoner, tmp_path):
    rows = [
        {"question": f"{name * 2} has 7 and wins 9?", "program": "7 + 9", "answer": "16"} for name in "abcdefghijkl"
    ]
    flags = ("--output-dir", tmp_path / "run", "--max-steps", 1, "--minutes", 5)
    done = cli("finetune", write_jsonl(tmp_path / "rows.jsonl", rows), "--model", with_reasoner, *flags)
    assert load(tmp_path / "run")[1].reasoner == load(with_reasoner)[1].reasoner
    assert 4 < json.loads((tmp_path / "run" / "run.json").read_text())["recipe"]["training"]["minutes"] < 5
    assert "Validating the trained model" in done.err


def test_the_fit_distrusts_a_model_that_is_wrong_and_needs_the_reasoner_once(llama, with_reasoner, tmp_path):
    def fitted(reasoner):
        solver = Solver(with_reasoner)
        solver.reasoner = reasoner
        problems = [Problem(f"Bo has {a} and wins {a + 11}?", answer="0.37") for a in (21, 22)]
        part = Part(solver, get_task("svamp"), problems, reasoned=2)
        return Fit([part], {"bias": 0.5}).weights()

    first, second = (RememberingReasoner(ReasonerName(str(llama)), "cpu", tmp_path) for _ in range(2))
    second.load = None
    weights = fitted(first)
    assert weights == fitted(second)
    assert weights["joint_model_first"] < JOINT_WEIGHTS["joint_model_first"]
