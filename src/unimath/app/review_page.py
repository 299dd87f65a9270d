"""The routes behind the page for stepping through drafts, to edit, accept or reject each."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response
from pydantic import BaseModel

from ..data.teacher.drafts import Drafts
from ..data.teacher.review import Review, View
from ..processing.errors import InputError
from ..processing.input_images import load_image
from .page import STATIC
from .views import picture_address


class Edit(BaseModel):
    """The browser sends the row with its text, so a late edit can never land on the next row."""

    token: str
    text: str


class Decision(Edit):
    status: Literal["accepted", "rejected"] | None = None
    move: Literal[-1, 1, "undecided"]


class _PageReview(Review):
    def next_undecided(self, token: str, text: str) -> View:
        """Goes round to the start, if it must."""
        view = self.decide(token, text, None, 0)
        records = self.drafts.read()
        keys, here = list(records), self._seen(view.token).key
        if view.warning or here not in records:
            return view
        others = keys[keys.index(here) + 1 :] + keys[: keys.index(here)]
        key = next((key for key in others if records[key]["status"] == "draft"), None)
        return self.show(key) if key else replace(view, warning="No other row is undecided.")

    def reply(self, view: View) -> Response:
        image, shown = self.drafts.read().get(self._seen(view.token).key, {}).get("image"), asdict(view)
        try:
            shown["diagram"] = image and picture_address(load_image(self.drafts.path.parent / str(image)))
        except InputError as error:
            shown["warning"] = f"{view.warning} {error}".strip()
        return Response(json.dumps(shown), media_type="application/json")


def build_review_page(path: Path) -> APIRouter:
    if not path.is_file() or not Drafts(path).read():
        raise InputError(f"There are no drafts in {path}. Make them with `unimath annotate`.")
    review, router = _PageReview(Drafts(path)), APIRouter(include_in_schema=False)

    @router.get("/")
    def page() -> Response:
        return FileResponse(STATIC / "review.html")

    @router.post("/review/show")
    def show() -> Response:
        return review.reply(review.show())

    @router.post("/review/edit")
    def edit(change: Edit) -> Response:
        return Response(json.dumps(review.edit(change.token, change.text)), media_type="application/json")

    @router.post("/review/decide")
    def decide(click: Decision) -> Response:
        if click.move == "undecided":
            return review.reply(review.next_undecided(click.token, click.text))
        return review.reply(review.decide(click.token, click.text, click.status, click.move))

    return router
