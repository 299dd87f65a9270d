import csv
import json

import pytest
import torch
from PIL import Image
from support.data_sets import NAMES, write_jsonl
from support.tiny import as_flags, save_resnet, tiny_settings

from unimath import InputError
from unimath.checkpoints.storage import load, save
from unimath.modeling_unimath.configuration_unimath import IMAGE_ENCODERS
from unimath.training.batches import plan_batches
from unimath.training.mixture import build_mixture
from unimath.training.recipe import load_recipe, recipe_names
from unimath.training.reproduction import published_score
from unimath.training.run import train
from unimath.training.starting_point import starting_point

MADE_UP = ("written", "written_sheets", "generated", "generated_everyday", "generated_headlines", "generated_sheets")
WITHOUT_FIXTURES = ("algebra", "paramawps", "tatqa", "finqa", "wikitablequestions", "figure_facts")
SMALL_MIX = {
    "generated": {"tasks.generated.rows": 20},
    "release": {f"tasks.{name}.rows": 20 for name in MADE_UP}
    | {f"tasks.{name}.weight": 0 for name in WITHOUT_FIXTURES},
    "svamp_generated": {"tasks.generated_words.rows": 20},
    "finetune": {"tasks": {"svamp": {}}},
    "numhg_cot": {"decoding.max_tokens": 200},
}


@pytest.mark.parametrize("name", [name for name in recipe_names() if name != "vqvae"])
def test_every_recipe_trains_and_evaluates(name, backbone, data_dir, tmp_path):
    recipe = load_recipe(name, tiny_settings(backbone, decoding__max_tokens=60) | SMALL_MIX.get(name, {}))
    run = train(recipe, tmp_path, data_dir)
    assert run["steps"] == 2
    tasks = {task for task, mix in recipe.tasks.items() if mix.weight}
    assert {use["task"] for use in run["data"]} == tasks
    assert {score["task"] for score in run["scores"] if score["count"]} == tasks - {"drop"}
    assert load(tmp_path)[1].target == recipe.target
    assert len(list(csv.DictReader((tmp_path / "logs" / "curves.csv").open()))) == 2


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        *(("--symbols", value) for value in ("none", "arithmetic", "both")),
        *(("--explanations", value) for value in ("none", "joint")),
        *(("--image-encoder", value) for value in IMAGE_ENCODERS[1:]),
    ],
)
def test_every_switch_trains_and_evaluates(cli, flag, value, backbone, data_dir, tmp_path):
    resnet = save_resnet(tmp_path / "resnet")
    settings = tiny_settings(
        backbone, model__resnet_weights=str(resnet), decoding__max_tokens=50, training__batch_size=16
    )
    assert (
        cli(
            "train", "paper", flag, value, "--data-dir", data_dir, "--output-dir", tmp_path / "run", *as_flags(settings)
        ).status
        == 0
    )
    model, processor = load(tmp_path / "run")
    assert value in (processor.tokenizer.symbol_names, processor.explanations, model.config.image_encoder)
    assert len(json.loads((tmp_path / "run" / "run.json").read_text())["scores"]) == 3
    if "resnet" in value:
        start = starting_point(load_recipe("paper", settings | {"model.image_encoder": value})).model
        same = all(map(torch.equal, start.vision.features.parameters(), model.vision.features.parameters()))
        assert same == (value == "resnet_frozen")


@pytest.mark.parametrize(
    ("recipe", "changes", "prompt", "target"),
    [
        ("paper_svamp", {}, "word problem: Anra has N_0 figs and eats N_1.", "N_0 - N_1"),
        ("paper_svamp", {"model.symbols": "both"}, "word problem:", "N_0 cal_minus N_1"),
        ("paper_geoqa", {}, "geometry: Anra marks angle A = N_0", "180 - N_0"),
        ("paper_tabmwp", {}, "table problem:", "5"),
        ("paper_tabmwp", {}, "explain:", "Add the two prices. So the answer is 5."),
        ("paper_tabmwp", {"explanations": "joint"}, "table problem:", "Add the two prices. So the answer is 5."),
        ("numhg", {}, "fill in the blank: ____K Trees context: Published on 13 February 2013.", "12"),
        ("paper_proving", {}, "prove:", "R_1 E_0 + E_1"),
        ("paper_proving", {"target": "program"}, "prove:", "R_1 angle A + angle B"),
        ("paper_proving", {"target": "program", "prompt_version": 1}, "prove:", "R_1 E_0 + E_1"),
        ("tabmwp", {}, "solve:", 'cell(" cap")+ cell(" mug")'),
    ],
)
def test_prompts_and_targets(recipe, changes, prompt, target, backbone, data_dir, tmp_path, monkeypatch):
    monkeypatch.setattr("unimath.tasks.task.Task.is_validation", lambda self, problem: False)
    monkeypatch.setattr("unimath.tasks.tabmwp.TabMWP.is_validation", lambda self, problem: False)
    recipe = load_recipe(recipe, tiny_settings(backbone) | changes)
    processor = starting_point(recipe).processor
    rows = build_mixture(recipe, processor, data_dir, tmp_path)[0]
    pairs = [
        processor.tokenizer.batch_decode([row["input_ids"], row["labels"]], skip_special_tokens=True) for row in rows
    ]
    assert any(text.startswith(prompt) and label == target for text, label in pairs), pairs[0]


def test_mixing_weights_set_how_often_rows_are_seen(backbone, data_dir, tmp_path):
    tasks = {"svamp": {"weight": 2, "rows": 10}, "gsm8k": {"weight": 0.5, "rows": 10}}
    recipe = load_recipe("svamp", tiny_settings(backbone, tasks=tasks, training__max_steps=None, training__epochs=1))
    dataset = build_mixture(recipe, starting_point(recipe).processor, data_dir, tmp_path)[0]
    seen = [dataset[row]["task"] for batch in plan_batches(dataset, recipe) for row in batch]
    assert (seen.count("svamp"), seen.count("gsm8k")) == (20, 5)


def test_image_share_sets_how_many_rows_keep_their_diagram(backbone, data_dir, tmp_path):
    shares = []
    for share in (0, 0.5, 1):
        recipe = load_recipe("svamp", tiny_settings(backbone, tasks={"geoqa": {"image_share": share}}))
        processor = starting_point(recipe).processor
        rows = build_mixture(recipe, processor, data_dir, tmp_path / str(share))[0]
        placeholder = processor.tokenizer.convert_tokens_to_ids("<image>")
        assert all((placeholder in row["input_ids"]) == bool(row["image_path"]) for row in rows)
        shares.append(sum(bool(row["image_path"]) for row in rows) / len(rows))
    assert 0 == shares[0] < shares[1] < shares[2] == 1


def test_rows_per_wording_thins_only_rows_that_differ_in_nothing_but_numbers(backbone, tmp_path):
    twins = [{"id": f"twin {n}", "question": f"What is twice {n}?", "program": f"{n} * 2"} for n in range(20, 40)]
    sums = [{"id": f"sum {n}", "question": f"{n} + 3", "program": f"{n} + 3"} for n in range(3)]
    tables = [
        {"id": item, "question": "What is the count?", "table": f"Item | Count\n{item} | 4", "program": "4"}
        for item in ("pens", "cups", "hats")
    ]
    write_jsonl(tmp_path / "own.jsonl", twins + sums + tables)
    kept = []
    for seed in (0, 1):
        tasks = {str(tmp_path / "own.jsonl"): {"rows_per_wording": 2}}
        recipe = load_recipe("svamp", tiny_settings(backbone, tasks=tasks, seed=seed))
        kept.append(set(build_mixture(recipe, starting_point(recipe).processor, None, tmp_path / str(seed))[0]["id"]))
        assert sum(name.startswith("twin") for name in kept[-1]) == 2
        assert kept[-1] >= {row["id"] for row in sums + tables}
    assert kept[0] != kept[1]


def test_a_model_trained_on_keeps_its_prompts_unless_the_recipe_names_others(checkpoint, tmp_path):
    checkpoint[1].prompt_version = 1
    save(checkpoint, tmp_path)
    for changes, version in (({}, 1), ({"prompt_version": 2}, 2)):
        recipe = load_recipe("svamp", {"start_from": str(tmp_path)} | changes)
        assert starting_point(recipe).processor.prompt_version == version


def test_a_task_without_programs_is_named_as_skipped(cli, backbone, data_dir, tmp_path):
    hopeless = write_jsonl(
        tmp_path / "hopeless.jsonl", [{"question": f"Who is {name}?", "answer": "me"} for name in NAMES]
    )
    settings = tiny_settings(backbone, tasks={"svamp": {}, str(hopeless): {}}, validation_rows=0)
    done = cli("train", "svamp", "--data-dir", data_dir, "--output-dir", tmp_path / "run", *as_flags(settings))
    assert "hopeless.jsonl is skipped" in done.err
    assert "the row has no program" in done.err


def test_the_vqvae_trains_alone_and_a_lora_run_after_it_is_an_adapter(cli, backbone, data_dir, tmp_path):
    settings = tiny_settings(backbone, training__max_steps=30, images=str(data_dir / "geoqa" / "images"))
    run = train(load_recipe("vqvae", settings), tmp_path / "vqvae")
    assert run["reconstruction"]["codes_used"] > 1
    assert (
        cli(
            "reconstruct", data_dir / "geoqa" / "images", "--model", tmp_path / "vqvae", "--output", tmp_path / "r.png"
        ).status
        == 0
    )
    assert Image.open(tmp_path / "r.png").size == (4 * (2 * 64 + 8), 4 * (64 + 8))  # 16 pairs, each in a margin
    for start, stage in (("vqvae", "one"), ("one/adapter", "two")):
        run = train(
            load_recipe("svamp", tiny_settings(backbone, start_from=str(tmp_path / start))), tmp_path / stage, data_dir
        )
        cli("export", tmp_path / f"{stage}-exported", "--model", tmp_path / stage / "adapter")
        torch.testing.assert_close(
            load(tmp_path / f"{stage}-exported")[0].state_dict(), load(tmp_path / stage)[0].state_dict(), rtol=0, atol=0
        )
    assert run["inherited_data"] == ["diagrams", "svamp"]


def test_reproduce_prints_our_table_and_marks_partial_data(cli, backbone, data_dir, tmp_path):
    arguments = (
        "reproduce",
        "paper_svamp",
        "--seeds",
        0,
        1,
        "--data-dir",
        data_dir,
        "--output-dir",
        tmp_path,
        *as_flags(tiny_settings(backbone, validation_rows=0)),
    )
    first, again = cli(*arguments), cli(*arguments)
    assert "| paper_svamp | svamp | 2 | 0.0 ± 0.0 * | - |" in first.out
    assert (again.out, "step 1" in first.err, "step 1" in again.err) == (first.out, True, False)
    assert published_score("paper", load_recipe("paper"), "google/flan-t5-base", "tabmwp") == 66.5
    assert published_score("paper_svamp", load_recipe("paper_svamp"), "google-t5/t5-base", "svamp") == 29.8


def test_a_misspelt_setting_is_named():
    with pytest.raises(InputError, match=r"training\.epocs"):
        load_recipe("svamp", {"training.epocs": 1})


def test_finetune_goes_from_answers_to_a_better_model(cli, trained, tmp_path):
    rows = [
        {"question": f"{name} has 7 bags of {n % 3 + 3}. How many?", "answer": 7 * (n % 3 + 3)}
        for n, name in enumerate(NAMES)
    ]
    file = write_jsonl(
        tmp_path / "own.jsonl",
        [
            *rows,
            {"id": "odd", "question": "Who is 5?", "answer": "Bo"},
            {"id": "odder", "question": "Is 5 who?", "answer": "Bo"},
        ],
    )
    flags = as_flags(
        {
            "training.max_steps": 80,
            "training.learning_rate": 1e-2,
            "tasks.generated.weight": 0,
            "training.precision": "fp32",
        }
    )
    done = cli("finetune", file, "--model", trained, "--output-dir", tmp_path / "run", "--json", *flags)
    outcome = json.loads(done.out)
    assert outcome["after"]["accuracy"] > outcome["before"]["accuracy"] + 0.4
    assert outcome["after"]["by_confidence"][0]["coverage"] == 1
    assert "odd" in outcome["rows_without_program"]
    assert "will take about" in done.err


def test_commercial_finetuning_starts_from_the_backbone_and_other_starts_are_announced(
    cli, backbone, data_dir, tmp_path
):
    file = write_jsonl(
        tmp_path / "own.jsonl", [{"question": f"{name} adds 7 and 9?", "answer": 16} for name in NAMES[:8]]
    )
    flags = as_flags(tiny_settings(backbone, tasks__generated__rows=20, decoding__max_tokens=40))
    assert not json.loads(
        cli("finetune", file, "--commercial", "--output-dir", tmp_path / "free", "--json", *flags).out
    )["non_commercial"]
    train(
        load_recipe("svamp", tiny_settings(backbone, validation_rows=0, decoding__max_tokens=40)),
        tmp_path / "svamp",
        data_dir,
    )
    assert (
        "non-commercial"
        in cli("finetune", file, "--model", tmp_path / "svamp", "--output-dir", tmp_path / "bound", *flags).err
    )
