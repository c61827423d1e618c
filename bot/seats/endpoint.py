"""One call to an OpenAI-compatible endpoint. Only a whole answer from the pinned backend will do."""

import asyncio
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from bot.config.model import ModelConfig
from parsers.replies import MAX_REPLY_BYTES, cut_thinking
from relay.seats.events import Usage

# Status -> the mend. Trying again helps with none of these.
LASTING = {
    400: "Check the model's name, and `api.context_characters`.",
    401: "Check the key.",
    402: "Add credit to the account.",
    403: "Check what the key may use.",
    404: "Check the model's name, `provider` and `base_url`.",
}


@dataclass(frozen=True)
class Completion:
    text: str
    usage: Usage
    thinking_cut: int = 0


class CallError(Exception):
    """`refused` is an answer that came, was paid for, and cannot be used."""

    def __init__(
        self, why: str, refused: Completion | None = None, *, lasting: bool = False, retry_after: float = 0
    ) -> None:
        super().__init__(why)
        self.refused = refused or Completion("", Usage())
        self.lasting, self.retry_after = lasting, retry_after


class _Problem(BaseModel):
    code: int | str | None = None
    message: str = ""


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: _Problem | str | None = None


class _Details(BaseModel):
    reasoning_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    completion_tokens_details: _Details | None = None
    cost: float | None = Field(default=None, allow_inf_nan=False)


class _Body(BaseModel):
    """Hidden reasoning has no field here, so it is never kept."""

    id: str | None = None
    model: str | None = None
    provider: str | None = None
    choices: list[_Choice] = []
    usage: _Usage | None = None
    error: _Problem | str | None = None
    openrouter_metadata: dict[str, Any] | None = None

    @property
    def backend(self) -> str | None:
        endpoints = ((self.openrouter_metadata or {}).get("endpoints") or {}).get("available") or ()
        return next(
            (endpoint.get("provider") for endpoint in endpoints if endpoint.get("selected")), self.provider
        )


async def complete(model: ModelConfig, messages: Sequence[Mapping[str, str]], most_tokens: int) -> Completion:
    if model.key_variable and not model.key():
        raise CallError(f"Set the environment variable {model.key_variable}.", lasting=True)
    started = time.monotonic()
    response = await _post(model, messages, most_tokens)
    try:
        body = _Body.model_validate_json(response.content)
    except ValidationError:
        body = _Body()
    choice = body.choices[0] if body.choices else _Choice()
    text, cut = cut_thinking((choice.message.content or "").replace("\0", ""))
    answer = Completion(text.strip(), _usage(model, body, time.monotonic() - started), cut)

    if (
        problem := body.error
        or choice.error
        or (None if response.is_success else response.reason_phrase or "an error")
    ):
        raise _error(model, response, problem, answer)
    if not _is_pinned(model, body):
        raise CallError(
            f"{body.backend} answered as {body.model}, not the pinned {model.provider}. If that is the same "
            "backend, set `provider_name`.",
            answer,
        )
    if choice.finish_reason == "length":
        raise CallError("The answer was cut off. Raise `api.answer_tokens`.", answer)
    if choice.finish_reason in ("error", "content_filter"):
        raise CallError(f"The answer ended with {choice.finish_reason!r}.", answer)
    if not answer.text or len(answer.text.encode()) > MAX_REPLY_BYTES:
        raise CallError(
            "The answer was empty, too long, or not a chat completion.", Completion("", answer.usage)
        )
    return answer


async def _post(
    model: ModelConfig, messages: Sequence[Mapping[str, str]], most_tokens: int
) -> httpx.Response:
    request: dict[str, object] = {"model": model.name, "messages": messages, "max_tokens": most_tokens}
    headers = {"Authorization": f"Bearer {model.key()}"} if model.key() else {}
    if model.provider:
        # Only a router knows these fields, and some other endpoints refuse what they do not know.
        pinned = [model.provider]
        request["provider"] = {
            "order": pinned,
            "only": pinned,
            "allow_fallbacks": False,
            "require_parameters": True,
        }
        request["reasoning"] = {"exclude": True}
        headers["X-OpenRouter-Metadata"] = "enabled"
    url = f"{str(model.base_url).rstrip('/')}/chat/completions"
    try:
        # One limit on the whole call, since a router keeps a slow one alive with white space.
        async with asyncio.timeout(model.timeout_seconds), await asyncio.to_thread(_client, url) as client:
            return await client.post(url, json=request, headers=headers)
    except TimeoutError:
        raise CallError(
            f"No answer came in {model.timeout_seconds:g} seconds. Raise `timeout_seconds`."
        ) from None
    except (httpx.HTTPError, UnicodeError) as error:
        raise CallError(
            f"{model.base_url.host} cannot be reached ({type(error).__name__}). Check `base_url`."
        ) from None


def _client(url: str) -> httpx.AsyncClient:
    # Loading the trusted certificates is slow, and plain HTTP has no use for them.
    return httpx.AsyncClient(timeout=None, verify=url.startswith("https"))


def _error(
    model: ModelConfig, response: httpx.Response, problem: _Problem | str, answer: Completion
) -> CallError:
    problem = _Problem(message=problem) if isinstance(problem, str) else problem
    status = problem.code if response.is_success and isinstance(problem.code, int) else response.status_code
    said = problem.message.replace(model.key(), "[key]") if model.key() else problem.message
    wait = response.headers.get("Retry-After", "")
    return CallError(
        f"The endpoint said {status}: {said[:200].rstrip('.')}. {LASTING.get(status, '')}".strip(),
        answer,
        lasting=status in LASTING,
        retry_after=float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else 0,
    )


def _usage(model: ModelConfig, body: _Body, seconds: float) -> Usage:
    told = body.usage or _Usage()
    sent, got = told.prompt_tokens, told.completion_tokens
    return Usage(
        model=body.model,
        backend=body.backend,
        request=body.id,
        prompt_tokens=sent,
        completion_tokens=got,
        reasoning_tokens=told.completion_tokens_details.reasoning_tokens
        if told.completion_tokens_details
        else None,
        cost=model.price(sent, got)
        if told.cost is None and sent is not None and got is not None
        else told.cost,
        seconds=round(seconds, 3),
    )


def _is_pinned(model: ModelConfig, body: _Body) -> bool:
    """A router names a backend for people ("xAI") and pins it by slug ("xai/fp8"). It may name none."""

    def plain(name: str) -> str:
        return re.sub(r"[^a-z0-9]", "", name.lower()).removesuffix("ai")

    if model.provider is None:
        return True
    same_backend = body.backend is None or plain(body.backend) == plain(
        model.provider_name or model.provider.split("/")[0]
    )
    same_maker = (
        body.model is None or "/" not in body.model or body.model.split("/")[0] == model.name.split("/")[0]
    )
    return same_backend and same_maker
