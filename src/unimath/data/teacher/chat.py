"""A chat model behind any OpenAI-compatible endpoint."""

import os
import time
from ipaddress import ip_address
from json import JSONDecodeError
from typing import Any
from urllib.parse import urlsplit

import openai

from ...processing.errors import InputError, UniMathError
from .replies import Reply

_ATTEMPTS, _LONGEST_WAIT_SECONDS = 5, 60
# The server did no work on these, so that asking again costs nothing.
_BUSY = (429, 502, 503, 529)
# A reasoning model's thinking counts too.
_MAX_REPLY_TOKENS = 2048


class NoReply(UniMathError):
    """This request failed, but the next may not."""


def _check_address(endpoint: str) -> None:
    try:
        url = urlsplit(endpoint)
        is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise InputError("--endpoint must be a URL, such as https://HOST/v1 or http://localhost:8000/v1.")


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


class ChatModel:
    """The key comes from OPENAI_API_KEY alone, so that it is in no command line, log or file."""

    def __init__(self, endpoint: str, name: str, timeout: float = 120, max_tokens: int = _MAX_REPLY_TOKENS) -> None:
        self.endpoint, self.name, self.max_tokens = endpoint, name, max_tokens
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        # Older servers ignore `max_completion_tokens` in silence, while newer models refuse this name aloud.
        self._limit_name = "max_tokens"
        _check_address(endpoint)
        # The client would also retry a time-out, and a request that timed out may already have been paid for.
        self.client = openai.OpenAI(base_url=endpoint, api_key=self._key or "none", timeout=timeout, max_retries=0)
        url = self.client.base_url
        if url.scheme == "http" and _is_this_machine(url.host):
            # HTTP_PROXY would carry the key off this machine. A redirect cannot: the client drops the key there.
            self.client = self.client.with_options(http_client=openai.DefaultHttpxClient(trust_env=False))
        elif url.scheme == "http" and self._key:
            raise InputError(
                f"OPENAI_API_KEY would travel unencrypted to {url.host}. Use https, or unset the key if none is needed."
            )

    def _cause(self, error: Exception) -> str:
        """Servers quote the key in their errors."""
        return (str(error).replace(self._key, "[key]") if self._key else str(error))[:300]

    def _ask(self, messages: Any) -> Reply:
        limit: dict[str, Any] = {self._limit_name: self.max_tokens}
        try:
            completion = self.client.chat.completions.create(model=self.name, messages=messages, **limit)
        except openai.BadRequestError as error:
            if self._limit_name != "max_tokens" or "max_completion_tokens" not in str(error):
                raise
            self._limit_name = "max_completion_tokens"
            return self._ask(messages)
        choices = getattr(completion, "choices", None)
        if not choices:
            return Reply("")
        return Reply(choices[0].message.content or "", choices[0].finish_reason in ("length", "content_filter"))

    def _wait(self, error: openai.APIStatusError, attempt: int) -> None:
        if attempt == _ATTEMPTS:
            raise InputError(
                f"The endpoint keeps refusing: {self._cause(error)}. Run the command again later."
            ) from None
        wait = error.response.headers.get("retry-after", "")
        time.sleep(min(float(wait) if wait.replace(".", "", 1).isdecimal() else 2**attempt, _LONGEST_WAIT_SECONDS))

    def reply(self, messages: Any) -> Reply:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                return self._ask(messages)
            except (openai.APIError, JSONDecodeError) as error:
                if isinstance(error, openai.APIStatusError) and error.status_code in _BUSY:
                    self._wait(error, attempt)
                elif isinstance(
                    error,
                    openai.APITimeoutError | openai.InternalServerError | openai.BadRequestError | JSONDecodeError,
                ):
                    raise NoReply(self._cause(error)) from None
                else:
                    raise InputError(
                        f"The endpoint failed: {self._cause(error)} Check its URL, the model's name and OPENAI_API_KEY."
                    ) from None
        raise AssertionError("the last attempt returns or raises")
