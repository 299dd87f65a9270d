import base64
import json
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import urlopen

import pandas as pd
import pytest
from support.data_sets import write_jsonl
from support.documents import words, write_pdf
from support.servers import free_port, serving_app, wait_for_port
from support.tiny import LEARNED, diagram

from unimath import Problem, Solution

pytest.importorskip("gradio")

from unimath.app.batcher import Batcher
from unimath.app.page import _solve, _solve_file
from unimath.app.server import build_app


@pytest.fixture(scope="module")
def address(solver):
    with serving_app(build_app(solver)) as address:
        yield address


def post(address, body, route="solve"):
    try:
        with urlopen(
            f"{address}/api/{route}", body if isinstance(body, bytes) else json.dumps(body).encode()
        ) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, json.load(error)


def test_eight_concurrent_clients_get_their_own_correct_replies(address):
    def client(n):
        return [post(address, {"id": n, "question": LEARNED[n]["question"]})[1] for _ in range(4)]

    with ThreadPoolExecutor(8) as pool:
        for n, replies in enumerate(pool.map(client, range(8))):
            assert [(reply["id"], reply["answer"]) for reply in replies] == [(n, LEARNED[n]["answer"])] * 4


def test_requests_that_wait_are_solved_together_and_one_fault_spares_the_rest(solver):
    sizes, release = [], threading.Event()

    class Slow:
        batch_size = 32

        def attempts(self, problems, explain):
            sizes.append(len(problems))
            release.wait()
            return solver.attempts(problems, explain)

    batcher = Batcher(Slow())
    with ThreadPoolExecutor(6) as pool:
        futures = [
            pool.submit(batcher.solve, [Problem(question)]) for question in (*[LEARNED[0]["question"]] * 5, None)
        ]
        while not sizes or sizes[0] + batcher._waiting.qsize() < 6:
            release.wait(0.01)
        release.set()
    assert max(sizes) > 1
    assert [future.result()[0].answer for future in futures[:5]] == ["53"] * 5
    assert isinstance(futures[5].exception(), AttributeError)


def test_the_api_takes_lists_and_pictures_but_no_paths(address, trained):
    question = {"question": "Find the angle next to 70°."}
    status, replies = post(
        address,
        [
            question | {"image": base64.b64encode(diagram()).decode()},
            question | {"image": {"path": str(trained.parent / "diagram.png")}},
            5,
        ],
    )
    assert (status, [reply["answer"] for reply in replies]) == (200, ["110", None, None])
    assert [post(address, body)[0] for body in (b"{", {"question": ""}, [{}] * 1001)] == [400, 422, 413]


def test_the_api_takes_a_worksheet(address, tmp_path):
    sheet = write_pdf(tmp_path / "a.pdf", [words(60, 100, "1. 45 + 38 = 83"), words(60, 130, "2. 6 × 7 = 48")])
    _, records = post(address, sheet.read_bytes(), "solve-file?name=a.pdf")
    assert [(record["verdict"], record["page"]) for record in records] == [("agrees", 1), ("disagrees", 1)]
    status, refusal = post(address, b"%PDF", "solve-file?name=a.pdf")
    assert (status, refusal["detail"][:21]) == (422, "upload.pdf is damaged")


def test_the_api_keeps_the_callers_fields_and_survives_bad_ones(address):
    question = {"question": "Find the angle next to 70°.", "pupil": "Ann", "error": "none", "answer": 110}
    damaged = diagram()[:8] + bytes(4) + diagram()[12:]
    fields = [
        {"image": base64.encodebytes(diagram()).decode()},
        {"image": base64.b64encode(damaged).decode()},
        {"image": "?"},
        {"choices": "[" * 50_000},
    ]
    status, replies = post(address, [question | more for more in fields])
    assert (status, [reply["answer"] for reply in replies]) == (200, ["110", None, None, None])
    assert {(r["pupil"], r["given_error"], r["given"], "image" in r) for r in replies} == {
        ("Ann", "none", "110", False)
    }


def test_the_pages_download_keeps_the_users_columns(solver, tmp_path):
    pd.DataFrame({"Pupil": ["Ann", "Bo"], "Question": [LEARNED[0]["question"], None], "Age": [9, 10]}).to_excel(
        tmp_path / "in.xlsx", index=False
    )
    download = _solve_file(Batcher(solver), SimpleNamespace(name=tmp_path), str(tmp_path / "in.xlsx"))[2]
    assert pd.read_excel(download, dtype=object)[["Pupil", "Age"]].to_numpy().tolist() == [["Ann", 9], ["Bo", 10]]


@pytest.mark.parametrize(
    ("solution", "steps"),
    [
        (Solution(answer="12", program="12"), "The model gave this answer without a calculation."),
        (Solution(error="No answer was found."), ""),
    ],
)
def test_the_page_says_when_an_answer_has_no_steps(solution, steps):
    batcher = SimpleNamespace(solve=lambda problems, explain: [solution])
    assert _solve(batcher, "Town Plants ____ Trees", [], None, "It planted 12 trees.", False)[2] == steps


@pytest.mark.browser
def test_the_page_solves_a_word_problem_a_table_a_diagram_and_a_file(address, browser_page, trained, tmp_path):
    from playwright.sync_api import expect

    page = browser_page

    def solve(question, answer):
        page.get_by_label("Question").fill(question)
        page.get_by_role("button", name="Solve", exact=True).click()
        expect(page.get_by_label("Answer", exact=True)).to_have_value(answer)

    page.goto(address)
    solve(LEARNED[8]["question"], "5")
    expect(page.get_by_label("Steps")).to_have_value("1. 9 - 4 = 5")
    page.locator("input[type=file][accept*=image]").set_input_files(trained.parent / "diagram.png")
    expect(page.locator(".image-frame img")).to_be_visible()
    solve("Find the angle next to 70°.", "110")
    page.get_by_role("button", name="Remove Image").click()
    (tmp_path / "damaged.png").write_bytes(diagram()[:8] + bytes(4) + diagram()[12:])
    page.locator("input[type=file][accept*=image]").set_input_files(tmp_path / "damaged.png")
    expect(page.locator(".image-frame img")).to_be_attached()
    solve("Find the angle next to 70°.", "")
    expect(page.get_by_label("Notes")).to_have_value(re.compile("The image cannot be read"))
    page.get_by_role("button", name="Table", exact=True).click()
    expect(page.get_by_label("Question")).to_have_value("How much do 3 pens and a ruler cost?")
    expect(page.get_by_label("Answer", exact=True)).to_be_empty()
    solve("What do 2 pens cost?", "$2.40")

    page.get_by_role("tab", name="A file of problems").click()
    file = write_jsonl(tmp_path / "in.jsonl", [{"id": "<b id=bold>x</b>", "question": LEARNED[0]["question"]}])
    page.get_by_role("tabpanel").locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text(".jsonl").first).to_be_visible()
    page.get_by_role("button", name="Solve the file").click()
    expect(page.get_by_label("Summary")).to_have_value("1 problems, 0 with an error.")
    expect(page.get_by_text("<b id=bold>x</b>").last).to_be_visible()
    assert page.locator("#bold").count() == 0


def test_a_written_space_serves_from_its_own_copy(cli, trained, tmp_path):
    cli("app", "--write-space", tmp_path, "--model", trained)
    port = free_port()
    environment = os.environ | {"GRADIO_SERVER_NAME": "127.0.0.1", "GRADIO_SERVER_PORT": str(port)}
    assert "transformers" in (tmp_path / "requirements.txt").read_text()
    with subprocess.Popen([sys.executable, "app.py"], cwd=tmp_path, env=environment) as space:
        try:
            wait_for_port(port, space)
            assert post(f"http://127.0.0.1:{port}", {"question": LEARNED[0]["question"]})[1]["answer"] == "53"
        finally:
            space.terminate()
