"""The licence stays with the weights, and the user's data stays at home."""

import json
import shutil
from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from support.data_sets import write_jsonl
from support.tiny import LEARNED, tiny_settings
from transformers import AutoModel, AutoProcessor

from unimath.app.space import write_space
from unimath.checkpoints.storage import export, load, read_run, read_terms, save
from unimath.modeling_unimath.terms import Terms, terms_of_backbone, terms_of_run
from unimath.training.recipe import load_recipe
from unimath.training.run import train

FIXTURES = Path(__file__).parents[1] / "fixtures"
SHARE_ALIKE = Terms("cc-by-nc-sa-4.0", non_commercial=True, private=False)


def text_of(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix not in (".safetensors", ".py"))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def old_checkpoint(folder, **changes):
    shutil.copytree(FIXTURES / "5a5e656" / "checkpoint", folder)
    (folder / "run.json").write_text(json.dumps(read_run(folder) | changes))
    return folder


@pytest.fixture(scope="module")
def on_tabmwp(backbone, data_dir, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tabmwp")
    train(load_recipe("tabmwp", tiny_settings(backbone)), folder, data_dir)
    return folder


def test_the_model_card_comes_from_the_run(on_tabmwp):
    card = ModelCard.load(on_tabmwp / "README.md")
    assert card.data.license == "cc-by-nc-sa-4.0"
    assert [(r.dataset_name, r.dataset_split, r.metric_value) for r in card.data.eval_results] == [
        ("tabmwp", "validation", 100 * read_run(on_tabmwp)["scores"][0]["accuracy"])
    ]
    assert all(text in card.text for text in ("problems_train.json", "partial copy", "model-labelled", "learning_rate"))


def test_the_card_says_calibrated_only_of_a_calibrated_model(on_tabmwp, tmp_path):
    model, processor = load(on_tabmwp)
    assert (processor.calibration, "calibrated" in (on_tabmwp / "README.md").read_text()) == (None, False)
    processor.calibration = {"probability": 0.5}
    save((model, processor), tmp_path, read_run(on_tabmwp))
    assert "is calibrated" in (tmp_path / "README.md").read_text()


def test_the_licence_survives_saving_exporting_and_training(on_tabmwp, backbone, tmp_path):
    for part in load(on_tabmwp / "adapter"):
        part.save_pretrained(tmp_path / "saved")
    export(tmp_path / "exported", tmp_path / "saved")
    assert ModelCard.load(tmp_path / "exported" / "README.md").data.license == SHARE_ALIKE.licence
    settings = tiny_settings(backbone, start_from=str(tmp_path / "saved"), tasks={"generated": {"rows": 8}})
    train(load_recipe("generated", settings | {"validation_rows": 0}), tmp_path / "further")
    assert read_terms(tmp_path / "further") == read_terms(None) == SHARE_ALIKE
    bare = shutil.copytree(on_tabmwp / "adapter", tmp_path / "bare", ignore=shutil.ignore_patterns("run.json"))
    assert load(bare)[0].terms == SHARE_ALIKE


def test_an_adapter_can_be_read_by_whoever_can_read_its_settings(on_tabmwp):
    assert len({file.stat().st_mode for file in (on_tabmwp / "adapter").iterdir()}) == 1


def test_an_old_checkpoint_gets_its_licence_from_its_run(tmp_path):
    old = old_checkpoint(tmp_path / "old", licence="cc-by-nc-sa-4.0", non_commercial=True)
    AutoModel.from_pretrained(old).save_pretrained(tmp_path / "saved")
    assert read_terms(tmp_path / "saved") == Terms("cc-by-nc-sa-4.0", non_commercial=True, private=True)


def test_an_unknown_licence_is_never_called_permissive(tmp_path):
    old = old_checkpoint(tmp_path / "old", licence="apache-2.0", data=[])
    assert terms_of_run(read_run(old) | {"backbone": "google/flan-t5-base"}) == Terms("apache-2.0", private=False)
    assert terms_of_run(read_run(old) | {"backbone": "saved/released"}).licence == "unknown"
    assert terms_of_backbone("ada/flan-t5-base").licence == "unknown"
    (old / "run.json").unlink()
    export(tmp_path / "exported", old)
    assert ModelCard.load(tmp_path / "exported" / "README.md").data.license == "unknown"
    assert read_terms(tmp_path / "exported").private


def test_training_by_hand_makes_weights_private(on_tabmwp, tmp_path):
    model = AutoModel.from_pretrained(on_tabmwp)
    model.train()(**AutoProcessor.from_pretrained(on_tabmwp)("What is 1 and 2?", text_target="1 + 2"))
    model.save_pretrained(tmp_path)
    assert read_terms(tmp_path) == Terms("cc-by-nc-sa-4.0", non_commercial=True, private=True)


def test_nothing_of_the_users_is_recorded_or_published(backbone, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pupils").mkdir()
    rows = [
        LEARNED[0] | {"question": f"Bo has 21 and wins 32, {name}?"} for name in ("Al", "Bo", "Cy", "Di", "Ed", "Flo")
    ]
    rows += [row | {name: "pupils/Wilhelmina.csv"} for row in rows for name in ("labelled_by", "table", "image")]
    write_jsonl(Path("pupils/marks.jsonl"), rows)
    train(load_recipe("svamp", tiny_settings(backbone, tasks={"pupils/marks.jsonl": {}})), Path("run"))
    secrets = ("Wilhelmina", "pupils", str(backbone.parent))
    assert "Wilhelmina" in Path("run/logs/skipped.json").read_text()
    recorded = Path("run/run.json").read_text() + Path("run/README.md").read_text()
    assert [secret for secret in secrets if secret in recorded] == []

    settings = tiny_settings(backbone, start_from="run", tasks={"generated": {"rows": 8}}, validation_rows=0)
    train(load_recipe("generated", settings), Path("further"))
    export(Path("exported"), "further")
    Path("run/notes.txt").write_text("Wilhelmina")
    write_space(Path("space"), "run")
    for folder in (Path("exported"), Path("space/model")):
        assert read_terms(folder).private
        assert [secret for secret in (*secrets, "marks.jsonl") if secret in text_of(folder)] == []
        assert {file.name for file in folder.iterdir() if file.suffix != ".py"} == {
            *("README.md", "config.json", "generation_config.json", "model.safetensors", "run.json"),
            *("processor_config.json", "tokenizer.json", "tokenizer_config.json"),
        }


@pytest.mark.parametrize("stored", ["ec74a07/checkpoint", "5a5e656/adapter"])
def test_an_old_record_is_published_without_the_users_cells(stored, tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    old, run = shutil.copytree(stored, tmp_path / "old"), read_run(stored)
    run["data"][0]["skipped"] = {"There is no table at Wilhelmina.csv": 1}
    (old / "run.json").write_text(json.dumps(run))
    secrets = ["Wilhelmina", "pupils", "marks.jsonl"]
    assert [secret for secret in secrets if secret in text_of(old)] == secrets
    export(tmp_path / "exported", old)
    assert [secret for secret in secrets if secret in text_of(tmp_path / "exported")] == []
    assert read_terms(tmp_path / "exported").private


@pytest.mark.parametrize(("number", "message"), [(99, "newer UniMath"), ("1", "not the record")])
def test_a_record_of_another_format_is_refused(cli, tmp_path, number, message):
    old = old_checkpoint(tmp_path / "old", format=number)
    outcome = cli("export", tmp_path / "exported", "--model", old)
    assert (outcome.status, message in outcome.err, (tmp_path / "exported").exists()) == (2, True, False)
