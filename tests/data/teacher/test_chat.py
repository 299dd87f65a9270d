import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.data_sets import read_jsonl, write_jsonl
from support.servers import serving

from unimath import InputError, Problem
from unimath.data.teacher.replies import Reply
from unimath.tasks import get_task

pytest.importorskip("openai")

from unimath.data.teacher.chat import ChatModel
from unimath.data.teacher.drafting import draft_explanations

KEY = "sk-kept-secret"
ROWS = [{"id": n, "question": f"What is {n} plus 0?", "answer": str(n)} for n in (37, 52, 68)]
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("UNIMATH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    for name in ("http_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@contextmanager
def endpoint(*script, error=None, location=""):
    """Plays a step for each request: a status code, `slow`, or a reply. Yields its address and the requests."""
    requests = []

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            key = self.headers["Authorization"]
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))) | {"key": key})
            step = script[len(requests) - 1]
            if step == "slow":
                return time.sleep(1)
            reply = step if isinstance(step, Reply) else Reply(step)
            choice = {"message": {"content": reply.content}, "finish_reason": "length" if reply.is_cut else "stop"}
            failing = isinstance(step, int)
            self.send_response(step if failing else 200)
            for header in {"Content-Type": "application/json", "Retry-After": "0", "Location": location}.items():
                self.send_header(*header)
            self.end_headers()
            body = {"error": {"message": error or key}} if failing else {"choices": [choice]}
            return self.wfile.write(json.dumps(body).encode())

    with serving(Endpoint) as address:
        yield address, requests


def at(address):
    return "--endpoint", address, "--endpoint-model", "m"


def test_a_busy_server_is_waited_out_and_only_unanswered_rows_are_asked_again(tmp_path):
    problems = list(map(Problem.from_record, ROWS[:2]))
    with endpoint(429, 503, None, "slow", None) as (address, requests):
        model = ChatModel(address, "teacher", timeout=0.5)
        assert draft_explanations(model, problems, tmp_path / "d.jsonl") == {"empty": 1, "failed": 1}
        assert draft_explanations(model, problems, tmp_path / "d.jsonl") == {"already drafted": 1, "empty": 1}
    assert len(requests) == 5
    assert [record["id"] for record in read_jsonl(tmp_path / "d.jsonl")] == [37, 52]


def test_the_key_stays_out_of_messages_and_files(cli, data_dir, tmp_path):
    with endpoint(None, *[429] * 5) as (address, _):
        done = cli(
            "annotate", "--task", "svamp", "--data-dir", data_dir, "--output", tmp_path / "d.jsonl", *at(address)
        )
    assert (done.status, "Bearer [key]" in done.err) == (2, True)
    assert KEY not in done.out + done.err + (tmp_path / "d.jsonl").read_text()


@pytest.mark.parametrize("host", ["teacher.invalid", "localhost.invalid", "127.0.0.1@teacher.invalid"])
def test_plain_http_to_another_host_is_refused_only_with_a_key(host, monkeypatch):
    with endpoint("Hi") as (proxy, requests):  # takes every request, so that none leaves this machine
        monkeypatch.setenv("http_proxy", proxy)
        with pytest.raises(InputError, match="unencrypted"):
            ChatModel(f"http://{host}/v1", "m").reply(HELLO)
        assert requests == []
        monkeypatch.delenv("OPENAI_API_KEY")
        assert ChatModel(f"http://{host}/v1", "m").reply(HELLO).text == "Hi"


def test_the_key_goes_through_no_proxy_and_follows_no_redirect(monkeypatch):
    with (
        endpoint("By proxy") as (proxy, proxied),
        endpoint("Hi") as (other, redirected),
        endpoint(307, location=other) as (address, requests),
    ):
        monkeypatch.setenv("http_proxy", proxy)
        assert ChatModel(address, "m").reply(HELLO).text == "Hi"
    assert (proxied, requests[0]["key"], redirected[0]["key"]) == ([], f"Bearer {KEY}", None)


def test_the_limit_is_renamed_once_for_a_model_that_asks():
    refusal = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    with endpoint(400, "One", "Two", error=refusal) as (address, requests):
        model = ChatModel(address, "m", max_tokens=9)
        assert [model.reply(HELLO).text for _ in range(2)] == ["One", "Two"]
    limits = [(request.get("max_tokens"), request.get("max_completion_tokens")) for request in requests]
    assert limits == [(9, None), (None, 9), (None, 9)]


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ("<think>The answer is 5.</think>So the answer is 23.", "23"),
        ("The answer is 5?\n</think>\n23", "23"),
        ("<think>The answer is 5.", None),
        ("So the answer is **23**.", "23"),
        ("**So the answer is 23.**\n\nAsk me 2 more!", "23"),
        ("**Answer:** `23`", "23"),
        ("### Final Answer\n\n$$\\boxed{1{,}023}$$", "1,023"),
        (r"We get \(\boxed{\frac{3}{4}}\)", "3/4"),
        (r"The final answer is $\$4.50$. Good luck.", "$4.50"),
        ("The answer is:\n\n*7:25 P.M.*", "7:25 P.M."),
    ],
)
def test_a_replys_answer_is_read_through_thinking_and_markup(content, answer):
    assert Reply(content).answer == answer


@given(
    st.lists(st.sampled_from(["2*3*4", "5 * 6", "2**3", "$5", "$1-$2", "$____M", "____", "a_b", "(1)*2"]), max_size=8)
)
def test_arithmetic_money_and_blanks_are_not_markup(words):
    assert Reply(" ".join(words)).text == " ".join(words)


@given(
    st.lists(st.sampled_from(["<think>", "</think>", "*", "$", "\\boxed{", "}", "answer:", "\n", " ", ".", "1", "A"]))
)
def test_no_reply_gives_thinking_as_its_answer(parts):
    assert "think>" not in (Reply("".join(parts)).answer or "")


def test_a_cut_reply_is_no_answer_and_no_sound_draft(cli, tmp_path):
    cut, task = Reply("So the answer is 37", is_cut=True), write_jsonl(tmp_path / "rows.jsonl", ROWS[:1])
    with endpoint(cut, cut, "<think>Is it 5?</think>Add **0**. The answer is **52**.") as (address, _):
        summary = json.loads(cli("evaluate", "--task", task, "--json", *at(address)).out)
        draft_explanations(ChatModel(address, "m"), list(map(Problem.from_record, ROWS[:2])), tmp_path / "d.jsonl")
    assert (summary["correct"], summary["unanswered"], summary["settings"]["cut_off"]) == (0, 1, 1)
    assert [(record["status"], record["explanation"]) for record in read_jsonl(tmp_path / "d.jsonl")] == [
        ("cut_off", "So the answer is 37"),
        ("draft", "Add 0. So the answer is 52."),
    ]


def test_a_stopped_evaluation_pays_for_no_reply_twice(cli, tmp_path):
    task = write_jsonl(tmp_path / "rows.jsonl", ROWS)
    with endpoint("37", 401, 500, "68", "52", "0", "0", "0") as (address, requests):
        runs = [cli("evaluate", "--task", task, "--json", *at(address)) for _ in range(4)]
    assert (runs[0].status, len(requests)) == (2, 8)
    assert [json.loads(run.out)["correct"] for run in runs[1:]] == [2, 3, 0]


def test_the_limit_counts_only_rows_that_need_a_draft(cli, tmp_path):
    rows = [{"question": f"Count to {n}.", "answer": "1", "explanation": "Add." * (n > 2)} for n in range(60)]
    task = write_jsonl(tmp_path / "rows.jsonl", rows)
    assert len(get_task(str(task)).load("train").problems) == 60
    with endpoint("A", "B") as (address, _):
        cli("annotate", "--task", task, "--limit", 2, "--output", tmp_path / "d.jsonl", *at(address))
    assert [record["explanation"] for record in read_jsonl(tmp_path / "d.jsonl")] == ["A", "B"]
