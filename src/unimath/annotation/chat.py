"""A chat model behind any OpenAI-compatible endpoint."""

import logging
import os
import time
from collections.abc import Sequence
from typing import Any

import openai
from tqdm import tqdm

from ..processing.candidates import final_answer
from ..processing.errors import InputError, UniMathError
from ..processing.records import Problem
from .chat_format import solver_messages

logger = logging.getLogger(__name__)

_ATTEMPTS, _LONGEST_WAIT_SECONDS = 5, 60
_MAX_REPLY_TOKENS = 400


class NoReply(UniMathError):
    """This request failed, but the next may not."""


class ChatModel:
    """The key comes from OPENAI_API_KEY alone, so that it is in no command line, log or file."""

    def __init__(self, endpoint: str, name: str, timeout: float = 120, max_tokens: int = _MAX_REPLY_TOKENS) -> None:
        self.name, self.max_tokens = name, max_tokens
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        # The client would also retry a time-out, and a request that timed out may already have been paid for.
        self.client = openai.OpenAI(base_url=endpoint, api_key=self._key or "none", timeout=timeout, max_retries=0)

    def _cause(self, error: openai.APIError) -> str:
        """Servers quote the key in their errors."""
        return (str(error).replace(self._key, "[key]") if self._key else str(error))[:300]

    def reply(self, messages: Any) -> str:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                completion = self.client.chat.completions.create(
                    model=self.name, messages=messages, max_tokens=self.max_tokens
                )
            except openai.RateLimitError as error:
                if attempt == _ATTEMPTS:
                    raise InputError(
                        f"The endpoint keeps refusing: {self._cause(error)}. Run the command again later."
                    ) from None
                wait = error.response.headers.get("retry-after", "")
                time.sleep(
                    min(float(wait) if wait.replace(".", "", 1).isdecimal() else 2**attempt, _LONGEST_WAIT_SECONDS)
                )
            except (openai.APITimeoutError, openai.InternalServerError, openai.BadRequestError) as error:
                raise NoReply(self._cause(error)) from None
            except openai.APIError as error:
                raise InputError(
                    f"The endpoint failed: {self._cause(error)} Check its URL, the model's name and OPENAI_API_KEY."
                ) from None
            else:
                choices = getattr(completion, "choices", None)
                return (choices[0].message.content or "").strip() if choices else ""
        raise AssertionError("the last attempt returns or raises")


def solve_by_chat(model: ChatModel, problems: Sequence[Problem]) -> dict[str, dict[str, Any]]:
    """Prediction records by id. The chat model sees no diagrams."""
    predictions = {}
    for problem in tqdm(problems, "asking", unit="problem", disable=None, leave=False):
        try:
            reply = model.reply(solver_messages(problem))
        except NoReply as error:
            logger.warning("Row %s got no reply: %s", problem.id, error)
        else:
            predictions[str(problem.id)] = {"output": final_answer(reply) or reply}
    if not predictions:
        raise InputError("The endpoint answered no request. Check its URL and the model's name.")
    return predictions
