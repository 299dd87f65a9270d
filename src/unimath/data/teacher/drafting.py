"""Has a chat model draft an explanation for each row."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ...processing.records import Problem
from ...tasks.draft_status import DRAFTED_BY
from ...tasks.rationales import ending_on
from .chat import ChatModel, NoReply
from .chat_format import teacher_messages
from .drafts import PROBLEM_FIELDS, Drafts

logger = logging.getLogger(__name__)


def _key(problem: Problem) -> tuple[object, ...]:
    """A row is known by what it says, since a file's row numbers change when it is edited."""
    record = problem.to_record()
    return tuple(str(record.get(name)) for name in PROBLEM_FIELDS)


def draft_explanations(model: ChatModel, problems: Sequence[Problem], path: Path) -> Counter[str]:
    """Appends to `path`. Every reply is kept, even a useless one, so that no row is paid for twice."""
    drafts, counts = Drafts(path), Counter[str]()
    done = {_key(Problem.from_record(record)) for record in drafts.read().values()}
    for problem in tqdm(problems, "drafting", unit="row", disable=None, leave=False):
        if _key(problem) in done:
            counts["already drafted"] += 1
            continue
        try:
            reply = model.reply(teacher_messages(problem))
        except NoReply as error:
            logger.warning("Row %s got no reply, and will be tried on the next run: %s", problem.id, error)
            counts["failed"] += 1
            continue
        sound = None if reply.is_cut else ending_on(reply.text, problem.answer or "")
        status = "cut_off" if reply.is_cut else "draft" if sound else "wrong_answer" if reply.text else "empty"
        drafted = replace(problem, explanation=sound or reply.text, labelled_by=f"{DRAFTED_BY} {model.name}")
        drafts.add(drafted.to_record(path.parent) | {"status": status})
        done.add(_key(problem))
        counts[status] += 1
    return counts
