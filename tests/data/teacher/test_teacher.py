import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from support.data_sets import read_jsonl, write_jsonl
from support.servers import free_port, serving_app, wait_for_port
from support.tiny import tiny_settings
from transformers import AutoModelForCausalLM, AutoTokenizer

from unimath import Problem
from unimath.training.recipe import load_recipe
from unimath.training.run import train

pytest.importorskip("openai")

from unimath.data.teacher.chat import ChatModel
from unimath.data.teacher.drafting import draft_explanations

TEACHER = "HuggingFaceTB/SmolLM2-135M-Instruct"
ROWS = [
    {"id": n, "question": f"{name} Plants ____ Trees", "context": f"{name} planted {n} trees.", "answer": str(n)}
    for n, name in ((37, "Ada"), (52, "Bo"))
]


@pytest.fixture(scope="module")
def teacher(cached_model, tmp_path_factory):
    """SmolLM2 or, where that cannot be had, distilgpt2 with a chat template."""
    if isinstance(try_to_load_from_cache(TEACHER, "model.safetensors"), str):
        return TEACHER
    name, folder = cached_model("distilbert/distilgpt2"), tmp_path_factory.mktemp("teacher")
    tokenizer = AutoTokenizer.from_pretrained(name)
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }} {% endfor %}The number of trees is"
    tokenizer.save_pretrained(folder)
    AutoModelForCausalLM.from_pretrained(name).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def endpoint(teacher):
    port = free_port()
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        teacher,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    with subprocess.Popen(command) as server:
        try:
            wait_for_port(port, server)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


@pytest.mark.real
@pytest.mark.browser
def test_a_draft_goes_from_a_real_teacher_through_the_page_into_training(
    endpoint, teacher, browser_page, backbone, tmp_path
):
    from playwright.sync_api import expect

    from unimath.app.review_page import build_review_page
    from unimath.app.server import mount

    path, page, model = tmp_path / "drafts.jsonl", browser_page, ChatModel(endpoint, teacher, max_tokens=40)
    draft_explanations(model, list(map(Problem.from_record, ROWS[:1])), path)
    assert draft_explanations(model, list(map(Problem.from_record, ROWS)), path)["already drafted"] == 1
    records = read_jsonl(path)
    assert all(record["explanation"] and record["labelled_by"].startswith("model-labelled") for record in records)
    write_jsonl(path, [record | {"status": "draft"} for record in records])

    corrected = "It says <b>37</b>. So the answer is 37."
    with serving_app(mount(build_review_page(path))) as address:
        page.goto(address)
        expect(page.get_by_label("Explanation")).to_have_value(records[0]["explanation"])
        page.get_by_label("Explanation").fill(corrected)
        deadline = time.monotonic() + 30
        while read_jsonl(path)[0]["explanation"] != corrected and time.monotonic() < deadline:
            page.wait_for_timeout(50)
    with serving_app(mount(build_review_page(path))) as address:
        page.goto(address)
        expect(page.get_by_label("Explanation")).to_have_value(corrected)
        page.get_by_role("button", name="Accept").click()
        expect(page.get_by_label("Right answer")).to_have_value("52")
        page.get_by_role("button", name="Reject").click()
        expect(page.get_by_label("Progress")).to_have_text(
            "Row 2 of 2 (id 52): rejected. In all: 1 accepted, 1 rejected."
        )

    settings = tiny_settings(
        backbone, tasks={str(path): {"require_explanation": True}}, training__max_steps=1, validation_rows=0
    )
    (use,) = train(load_recipe("numhg_cot", settings), tmp_path / "run")["data"]
    assert (use["rows"], use["labels"]) == (1, [records[0]["labelled_by"]])


@pytest.mark.real
def test_the_endpoint_solves_and_votes(cli, endpoint, teacher, tmp_path, monkeypatch):
    monkeypatch.setattr(ChatModel.__init__, "__defaults__", (120, 24))
    task = (
        "--task",
        write_jsonl(tmp_path / "rows.jsonl", ROWS[:1]),
        "--endpoint",
        endpoint,
        "--endpoint-model",
        teacher,
        "--json",
    )
    scored = json.loads(cli("evaluate", *task).out)
    assert (scored["settings"]["missing"], scored["unanswered"]) == (0, scored["settings"].get("cut_off", 0))
    voted = json.loads(cli("vote", write_jsonl(tmp_path / "p.jsonl", [{"id": 37, "output": "37"}]), *task).out)
    assert (voted["correct"], voted["settings"]["members"]) == (1, 2)
