"""Tells a teacher's drafts, of which only the accepted ones are data, from rows with a `status` of the user's own."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

Status = Literal["draft", "accepted", "rejected", "wrong_answer", "cut_off", "empty"]
DRAFTED_BY = "model-labelled: explanation drafted by"


def _is_draft(record: Mapping[str, Any]) -> bool:
    if str(record.get("labelled_by")).startswith(DRAFTED_BY):
        return "status" in record
    return "explanation" in record and record.get("status") in get_args(Status)


def holds_drafts(records: Iterable[object]) -> bool:
    return any(isinstance(record, Mapping) and _is_draft(record) for record in records)


def is_unaccepted(record: Mapping[str, Any], among_drafts: bool) -> bool:
    """Among drafts, a status that we do not know is no acceptance."""
    status = record.get("status", "accepted")
    return status != "accepted" and (among_drafts or status in get_args(Status))
