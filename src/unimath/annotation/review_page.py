"""A page for stepping through drafts, to edit, accept or reject each."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from ..processing.errors import InputError
from ..processing.records import Problem
from .chat_format import statement
from .drafts import Drafts, Status


def _progress(records: list[dict[str, Any]], place: int) -> str:
    counts = ", ".join(f"{count} {status}" for status, count in sorted(Counter(r["status"] for r in records).items()))
    return (
        f"Row {place + 1} of {len(records)} (id {records[place]['id']}): {records[place]['status']}. In all: {counts}."
    )


def build_review_page(path: Path) -> gr.Blocks:
    drafts = Drafts(path) if path.is_file() else None
    if drafts is None or not drafts.read():
        raise InputError(f"There are no drafts in {path}. Make them with `unimath annotate`.")

    def show(place: int | None = None) -> tuple[int, str, str, str, str]:
        records = drafts.read()
        if place is None:
            place = next((n for n, record in enumerate(records) if record["status"] == "draft"), 0)
        place = min(max(place, 0), len(records) - 1)
        record = records[place]
        return (
            place,
            _progress(records, place),
            statement(Problem.from_record(record)),
            record["answer"],
            record.get("explanation", ""),
        )

    def edit(place: int, text: str) -> Any:
        """Redraws only a status that it changed, since its reply may arrive after that of a later click."""
        before = drafts.read()[int(place)]["status"]
        changed = drafts.update(int(place), text)["status"] != before
        return _progress(drafts.read(), int(place)) if changed else gr.skip()

    def decide(status: Status | None, step: int, place: int, text: str) -> tuple[int, str, str, str, str]:
        if drafts.update(int(place), text, status)["status"] != status == "accepted":
            gr.Warning("Saved, but not accepted: the explanation must end by stating the right answer.")
            step = 0
        return show(int(place) + step)

    with gr.Blocks(title="Review drafts", analytics_enabled=False) as page:
        gr.Markdown("# Review drafts\nEvery edit is saved at once. Only accepted rows train.")
        # The browser sends the row with its text, so a late edit can never land on the next row.
        place = gr.Number(0, precision=0, visible=False)
        progress = gr.Textbox(label="Progress", interactive=False)
        with gr.Row():
            source = gr.Textbox(label="Problem", lines=16, interactive=False, autoscroll=False)
            with gr.Column():
                answer = gr.Textbox(label="Right answer", interactive=False)
                text = gr.Textbox(label="Explanation", lines=11, interactive=True)
        shown = [place, progress, source, answer, text]
        actions: list[tuple[str, Status | None, int]] = [
            ("Previous", None, -1),
            ("Reject", "rejected", 1),
            ("Accept", "accepted", 1),
            ("Next", None, 1),
        ]
        with gr.Row():
            for label, status, step in actions:
                button = gr.Button(label, variant="primary" if status == "accepted" else "secondary")
                button.click(
                    partial(decide, status, step), [place, text], shown, concurrency_id="drafts", show_progress="hidden"
                )
        # Gradio's `input` event misses text that is not typed key by key, such as a paste.
        # Edits skip the queue: when two queued events overlap, the page can lose the second one's reply.
        text.change(edit, [place, text], progress, trigger_mode="always_last", queue=False, show_progress="hidden")
        page.load(show, None, shown)
    return page
