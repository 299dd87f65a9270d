import json
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from support.data_sets import read_jsonl, write_jsonl
from support.servers import free_port, serving, serving_app, wait_for_port
from support.tiny import tiny_settings
from transformers import AutoModelForCausalLM, AutoTokenizer

from unimath import Problem
from unimath.annotation.drafts import Drafts
from unimath.tasks import get_task
from unimath.training.recipe import load_recipe
from unimath.training.run import train

pytest.importorskip("openai")

from unimath.annotation.chat import ChatModel
from unimath.annotation.teacher import draft_explanations

KEY = "sk-kept-secret"
TEACHER = "HuggingFaceTB/SmolLM2-135M-Instruct"
ROWS = [
    {"id": n, "question": f"{name} Plants ____ Trees", "context": f"{name} planted {n} trees.", "answer": str(n)}
    for n, name in ((37, "Ada"), (52, "Bo"))
]


def faulty_endpoint(script):
    """Plays one fault for each request: a status code, `slow`, or an empty reply."""

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            fault = script.pop(0)
            if fault == "slow":
                return time.sleep(1)
            body = (
                {"choices": [{"message": {"content": None}}]}
                if fault == "empty"
                else {"error": {"message": self.headers["Authorization"]}}
            )
            self.send_response(200 if fault == "empty" else fault)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After", "0")
            self.end_headers()
            return self.wfile.write(json.dumps(body).encode())

    return serving(Endpoint)


def test_rate_limits_are_waited_out_and_only_unanswered_rows_are_asked_again(tmp_path):
    problems, script = list(map(Problem.from_record, ROWS)), [429, 429, "empty", "slow", "empty"]
    with faulty_endpoint(script) as address:
        model = ChatModel(address, "teacher", timeout=0.5)
        assert draft_explanations(model, problems, tmp_path / "d.jsonl") == {"empty": 1, "failed": 1}
        assert draft_explanations(model, problems, tmp_path / "d.jsonl") == {"already drafted": 1, "empty": 1}
    assert not script
    assert [record["id"] for record in read_jsonl(tmp_path / "d.jsonl")] == [37, 52]


def test_the_key_stays_out_of_messages_and_files(cli, data_dir, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with faulty_endpoint(["empty", *[429] * 5]) as address:
        done = cli(
            "annotate",
            "--task",
            "svamp",
            "--data-dir",
            data_dir,
            "--output",
            tmp_path / "d.jsonl",
            "--endpoint",
            address,
            "--endpoint-model",
            "m",
        )
    assert (done.status, "Bearer [key]" in done.err) == (2, True)
    assert KEY not in done.out + done.err + (tmp_path / "d.jsonl").read_text()


def test_only_a_draft_that_ends_on_its_answer_is_accepted_and_trains(tmp_path):
    drafts = Drafts(write_jsonl(tmp_path / "d.jsonl", [row | {"status": "draft"} for row in ROWS]))
    assert drafts.update(0, "So the answer is 38.", "accepted")["status"] == "wrong_answer"
    assert drafts.update(1, "So the answer is 52.", "accepted")["status"] == "accepted"
    assert [problem.id for problem in get_task(str(drafts.path)).load("test").problems] == [52]
    assert drafts.update(1, "So the answer is 5.")["status"] == "wrong_answer"


def test_data_exports_as_chat_without_giving_the_answer_away(cli, data_dir, tmp_path):
    cli("export-chat", "--task", "gsm8k", "--data-dir", data_dir, "--output", tmp_path / "chat.jsonl")
    system, user, assistant = read_jsonl(tmp_path / "chat.jsonl")[0]["messages"]
    assert (system["role"], "48" in user["content"]) == ("system", False)
    assert assistant == {"role": "assistant", "content": "Pages: 42. Then 48. So the answer is 48."}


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

    from unimath.annotation.review_page import build_review_page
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
        expect(page.get_by_label("Progress")).to_have_value(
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
    assert json.loads(cli("evaluate", *task).out)["unanswered"] == 0
    voted = json.loads(cli("vote", write_jsonl(tmp_path / "p.jsonl", [{"id": 37, "output": "37"}]), *task).out)
    assert (voted["correct"], voted["settings"]["members"]) == (1, 2)
