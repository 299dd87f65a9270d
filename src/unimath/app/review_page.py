"""A page for stepping through drafts, to edit, accept or reject each."""

from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from ..data.teacher.drafts import Drafts
from ..data.teacher.review import Review, View
from ..processing.errors import InputError
from ..tasks.draft_status import Status

# The next row may be on show before a double click's second half, so only the browser can tell that it is one.
_IGNORE_DOUBLE_CLICKS = """() => document.addEventListener("click", event => {
    const button = event.target.closest(".decision");
    if (!button) return;
    if (event.detail > 1 || button.ariaDisabled) return event.stopImmediatePropagation();
    button.ariaDisabled = "true";
    setTimeout(() => button.ariaDisabled = null, 500);
}, true)"""


def _draw(view: View) -> tuple[Any, ...]:
    if view.warning:
        gr.Warning(view.warning)
    unsaved = gr.update(value=view.unsaved, visible=bool(view.unsaved))
    return view.token, view.progress, view.problem, view.answer, view.explanation, unsaved


def build_review_page(path: Path) -> gr.Blocks:
    if not path.is_file() or not Drafts(path).read():
        raise InputError(f"There are no drafts in {path}. Make them with `unimath annotate`.")
    review = Review(Drafts(path))

    def edit(token: str, text: str) -> Any:
        """Redraws as little as it can, since its reply may arrive after that of a later click."""
        return (token and review.edit(token, text)) or gr.skip()

    def decide(status: Status | None, step: int, token: str, text: str) -> tuple[Any, ...]:
        return _draw(review.decide(token, text, status, step) if token else review.show())

    with gr.Blocks(title="Review drafts", analytics_enabled=False) as page:
        gr.Markdown("# Review drafts\nEvery edit is saved at once. Only accepted rows train.")
        # The browser sends the row with its text, so a late edit can never land on the next row.
        token = gr.Textbox("", visible=False)
        progress = gr.Textbox(label="Progress", interactive=False)
        with gr.Row():
            source = gr.Textbox(label="Problem", lines=16, interactive=False, autoscroll=False)
            with gr.Column():
                answer = gr.Textbox(label="Right answer", interactive=False)
                text = gr.Textbox(label="Explanation", lines=11, interactive=True)
                unsaved = gr.Textbox(label="Your text, not saved", lines=3, interactive=False, visible=False)
        shown = [token, progress, source, answer, text, unsaved]
        actions: list[tuple[str, Status | None, int]] = [
            ("Previous", None, -1),
            ("Reject", "rejected", 1),
            ("Accept", "accepted", 1),
            ("Next", None, 1),
        ]
        with gr.Row():
            for label, status, step in actions:
                variant = "primary" if status == "accepted" else "secondary"
                button = gr.Button(label, variant=variant, elem_classes=["decision"] if status else [])
                button.click(
                    partial(decide, status, step), [token, text], shown, concurrency_id="drafts", show_progress="hidden"
                )
        # Gradio's `input` event misses text that is not typed key by key, such as a paste.
        # Edits skip the queue: when two queued events overlap, the page can lose the second one's reply.
        text.change(edit, [token, text], progress, trigger_mode="always_last", queue=False, show_progress="hidden")
        page.load(None, js=_IGNORE_DOUBLE_CLICKS)
        page.load(lambda: _draw(review.show()), None, shown)
    return page
