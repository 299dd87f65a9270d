"""Has a chat model solve problems, for scoring or a vote."""

import hashlib
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from ...files.json_lines import write_lines
from ...places import cache_folder, read_json
from ...processing.errors import InputError
from ...processing.records import Problem
from .chat import ChatModel, NoReply
from .chat_format import solver_messages
from .replies import Reply

logger = logging.getLogger(__name__)


def _kept_at(model: ChatModel, problem: Problem) -> Path:
    request = json.dumps([model.endpoint, model.name, model.max_tokens, solver_messages(problem)])
    return cache_folder("replies") / f"{hashlib.sha256(request.encode()).hexdigest()}.json"


@contextmanager
def replies_to(problems: Sequence[Problem], model: ChatModel) -> Iterator[dict[str, Reply]]:
    """Replies by id. Each is kept on the disk until a run has them all and ends well, so that none is paid for twice.

    They go then, since the model behind a name may change. The chat model sees no diagrams.
    """
    paths = [_kept_at(model, problem) for problem in problems]
    if kept := sum(path.exists() for path in paths):
        logger.info("Using %d replies of an unfinished run, from %s.", kept, cache_folder("replies"))
    replies, failed = {}, 0
    for problem, path in zip(tqdm(problems, "asking", unit="problem", disable=None, leave=False), paths, strict=True):
        try:
            if not path.exists():
                write_lines(path, [asdict(model.reply(solver_messages(problem)))])
            replies[str(problem.id)] = Reply(**read_json(path))
        except NoReply as error:
            logger.warning("Row %s got no reply, and will be tried on the next run: %s", problem.id, error)
            failed += 1
    if not replies:
        raise InputError("The endpoint answered no request. Check its URL and the model's name.")
    yield replies
    for path in [] if failed else paths:
        path.unlink(missing_ok=True)
