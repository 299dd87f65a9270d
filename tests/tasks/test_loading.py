import hashlib
import io
import os
import pickle
import re
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pandas as pd
import pytest
from support.data_sets import write_jsonl, write_official_unigeo
from support.servers import serving

from unimath import InputError, Problem, execute
from unimath.places import read_json
from unimath.tasks import Split, Task, get_task, register_task
from unimath.tasks.downloads import Download
from unimath.tasks.geoqa import WRITTEN_PROGRAMS
from unimath.tasks.svamp import Svamp
from unimath.tasks.task import wording
from unimath.tasks.unigeo_pickles import read_pickle


@pytest.mark.parametrize(
    ("name", "question", "program", "skipped"),
    [
        (
            "svamp",
            "Anra has 9 figs and eats 4. How many are left?",
            "9 - 4",
            {"the equation does not give the answer": 1},
        ),
        ("tabmwp", "What does Anra pay for a cap and a mug?", None, {}),
        ("geoqa", "Anra marks ∠A = 41. Then ∠B = ()", None, {}),
        (
            "mathqa",
            "Anra walks 20 km for 3 days. how far?",
            "20 * 3",
            {"the formula does not give the marked option": 1},
        ),
        ("gsm8k", "Anra reads 6 pages on 7 days and once more. How many?", "6 * 7 + 6", {}),
        ("drop", "How many goals? ____", None, {"the answer is not a number": 1}),
        (
            "numeval",
            "____K Trees",
            "thousands(12400); round(#1)",
            {"a rationale ends on another answer, and is not used": 1, "the calculation does not give the answer": 1},
        ),
    ],
)
def test_training_rows_are_read_and_skips_are_counted(data_dir, name, question, program, skipped):
    training, validation = (get_task(name).load(split, data_dir) for split in ("train", "validation"))
    assert (question, program) in [
        (problem.question, problem.program) for problem in training.problems + validation.problems
    ]
    assert training.skip_counts == skipped
    assert training.partial
    assert not {wording(p.context or p.question) for p in training.problems} & {
        wording(p.context or p.question) for p in validation.problems
    }


def test_the_proving_resplit_keeps_every_fifth_row_for_the_test(data_dir):
    task = get_task("unigeo_proving")
    assert [problem.id for problem in task.load("test", data_dir).problems] == list(range(0, 40, 5))
    assert all(problem.id % 5 for problem in task.load("train", data_dir).problems)


def test_the_official_unigeo_pickles_are_read(tmp_path):
    write_official_unigeo(tmp_path)
    geometry, proof = (get_task(name).load("test", tmp_path).problems[0] for name in ("geoqa", "unigeo_proving"))
    assert (geometry.program, geometry.image.shape, geometry.category) == ("180 - 41", (30, 40), "Angles")
    assert (proof.answer, proof.image.shape) == ("R_1 E_0 + E_1", (30, 40, 3))
    assert get_task("geoqa").load("train", tmp_path).files == ["calculation_train.pk", "calculation_val.pk"]


def test_a_pickle_that_is_not_plain_data_is_refused_unrun(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    (tmp_path / "rows.pk").write_bytes(pickle.dumps([{"id": MakesAFolder()}]))
    with pytest.raises(InputError, match="not plain data"):
        read_pickle(tmp_path / "rows.pk")
    assert not (tmp_path / "made").exists()


def test_a_public_set_downloads_once_and_is_then_cached(data_dir, tmp_path, monkeypatch):
    monkeypatch.setenv("UNIMATH_HOME", str(tmp_path / "home"))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.write(data_dir / "svamp" / "SVAMP.json", "inner/test.json")
    (tmp_path / "set.zip").write_bytes(archive.getvalue())
    with serving(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as address:
        downloads = {"train.csv": Download(f"{address}/gone.csv", None)}
        monkeypatch.setattr(Svamp, "downloads", downloads)
        downloads["SVAMP.json"] = Download(f"{address}/set.zip", hashlib.sha256(b"").hexdigest(), "inner/test.json")
        with pytest.raises(InputError, match="not the expected file"):
            get_task("svamp").load("test")
        assert not any((tmp_path / "home" / "data" / "svamp").iterdir())
        checksum = hashlib.sha256(archive.getvalue()).hexdigest()
        downloads["SVAMP.json"] = Download(f"{address}/set.zip", checksum, "inner/test.json")
        assert len(get_task("svamp").load("test").problems) == 5
        with pytest.raises(InputError, match=r"could not be downloaded .*404"):
            get_task("svamp").load("train")
    assert len(get_task("svamp").load("test").problems) == 5
    assert [file.name for file in (tmp_path / "home" / "data" / "svamp").iterdir()] == ["SVAMP.json"]


def test_every_public_address_is_pinned():
    sources = [
        source
        for name in ("svamp", "tabmwp", "mathqa", "gsm8k", "drop")
        for source in get_task(name).downloads.values()
    ]
    assert all(source.url.startswith("https://") for source in sources)
    assert all(re.search("/[0-9a-f]{40}/", source.url) for source in sources if "githubusercontent" in source.url)
    assert [source for source in sources if len(source.sha256 or "") != 64] == [Svamp.downloads["train.csv"]]


@pytest.mark.parametrize(("name", "source"), [("geoqa", "drive.google.com"), ("numeval", "Register")])
def test_other_sets_say_what_to_fetch_and_where_to_put_it(tmp_path, name, source):
    with pytest.raises(InputError, match=f"{source}.*Put it in {tmp_path / name}"):
        get_task(name).load("train", tmp_path)


def test_a_users_own_records_are_a_task(tmp_path):
    rows = [{"question": "What is 2 + 3?", "answer": "5"}, {"question": "", "answer": "1"}]
    pd.DataFrame(rows).to_csv(tmp_path / "own.csv", index=False)
    pd.DataFrame(rows).to_parquet(tmp_path / "own.parquet")
    write_jsonl(tmp_path / "hub" / "test.jsonl", rows)
    for name in (
        tmp_path / "own.csv",
        tmp_path / "own.parquet",
        write_jsonl(tmp_path / "own.jsonl", rows),
        f"hf:{tmp_path / 'hub'}",
    ):
        split = get_task(str(name)).load("test")
        assert split.problems == [Problem("What is 2 + 3?", 1, answer="5")]
        assert split.skipped == {"The question is empty. Type the question.": ["2"]}


def test_a_task_can_be_registered_from_outside(cli, tmp_path):
    class Doubles(Task):
        name = "doubles"

        def read_training(self, folder):
            return Split([Problem("Double 4.", "a", answer="8")])

        read_test = read_training

    register_task(Doubles())
    predictions = write_jsonl(tmp_path / "p.jsonl", [{"id": "a", "output": "4 * 2"}])
    assert "100.0%" in cli("evaluate", "--task", "doubles", "--predictions", predictions).out


def test_a_written_geoqa_program_is_used_only_where_it_gives_the_rows_answer(tmp_path, monkeypatch):
    monkeypatch.setattr("unimath.tasks.task.Task.is_validation", lambda self, problem: False)
    name, program = next(iter(read_json(WRITTEN_PROGRAMS).items()))
    value = float(execute(program).value)
    row = {"id": int(name), "English_problem": "Find the angle.", "numbers": []}
    (tmp_path / "geoqa").mkdir()
    write_jsonl(
        tmp_path / "geoqa" / "trainval_no_programs.jsonl", [row | {"target_number": n} for n in (value, value + 1)]
    )
    same, other = get_task("geoqa").training_rows(tmp_path, None, 0).problems
    assert (same.program, other.program) == (program, None)
    assert same.labelled_by.startswith("model-labelled")
