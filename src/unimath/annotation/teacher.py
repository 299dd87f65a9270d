"""Has a chat model draft an explanation for each row."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ..processing.records import Problem
from ..tasks.rationales import ending_on
from .chat import ChatModel, NoReply
from .chat_format import teacher_messages
from .drafts import Drafts

logger = logging.getLogger(__name__)


def _key(problem: Problem) -> tuple[object, ...]:
    """A row is known by what it says, since a file's row numbers change when it is edited."""
    record = problem.to_record()
    return tuple(str(record.get(name)) for name in ("question", "context", "table", "choices", "answer"))


def draft_explanations(model: ChatModel, problems: Sequence[Problem], path: Path) -> Counter[str]:
    """Appends to `path`. Every reply is kept, even a useless one, so that no row is paid for twice."""
    drafts, counts = Drafts(path), Counter[str]()
    done = {_key(Problem.from_record(record)) for record in drafts.read()}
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
        sound = ending_on(reply, problem.answer or "")
        status = "draft" if sound else "wrong_answer" if reply else "empty"
        drafted = replace(
            problem, explanation=sound or reply, labelled_by=f"model-labelled: explanation drafted by {model.name}"
        )
        drafts.add(drafted.to_record(path.parent) | {"status": status})
        done.add(_key(problem))
        counts[status] += 1
    return counts
