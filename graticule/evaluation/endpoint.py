"""Asks an OpenAI-compatible endpoint, and tells a passing fault from one that ends the run."""

import asyncio
import io
import json
import math
import random
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

import PIL.Image

from graticule.evaluation.address import Address
from graticule.extras import extra
from graticule.instance.zoom_tool import as_png, data_url

_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0  # s between tries, when the server names no time
_LONGEST_PAUSE = 900  # s; a server that asks for more stops the run
_NOTED_PAUSE, _CONNECTING = 10, 20  # s; a pause worth a remark, and the wait for a connection
_OURS = ("model", "messages", "stream", "n")
_BAD_KEY = re.compile(r"api[ _-]?key", re.I)
_FLAGGED = re.compile(r"moderation|flagged|content[ _](?:policy|filter)", re.I)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low|insufficient credits", re.I)
_NO_IMAGES = re.compile(
    r"(?:no endpoints found that|not) supports? (?:image|vision)|not a multimodal model", re.I
)
_BAD_MODEL = re.compile(
    r"model_not_found|pinned to|(?:invalid|unknown|no such|not a valid) model"
    r"|\bmodel\b[^.]{0,100}(?:not found|not exist)|\bmodel \S+ (?:not found|does not exist)",
    re.I,
)


@dataclass(frozen=True)
class Settings:
    """What decides a reply, and so cannot change within a run. None leaves it to the server."""

    model: str
    temperature: float | None = None
    max_tokens: int | None = None
    blind: bool = False
    extra_body: dict[str, Any] = field(default_factory=dict)
    blank: bool = False

    def __post_init__(self) -> None:
        if not self.model.strip():
            raise ValueError("the model needs a name")
        if self.blind and self.blank:
            raise ValueError("blind sends no picture, and blank a white one; give only one of them")
        if self.temperature is not None and not 0 <= self.temperature < math.inf:
            raise ValueError(f"temperature must be 0 or more, not {self.temperature}")
        if self.max_tokens is not None and self.max_tokens < 1:
            raise ValueError(f"max_tokens must be 1 or more, not {self.max_tokens}")
        try:  # as it will be stored, so that a resumed run compares equal
            vars(self)["extra_body"] = json.loads(json.dumps(self.extra_body, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise ValueError(f"the extra body is not JSON: {error}") from None
        if taken := [name for name in self.extra_body if name in _OURS]:
            raise ValueError(f"the extra body cannot set {taken[0]!r}")

    def messages(
        self, record: Mapping[str, Any], pictures: Sequence[bytes]
    ) -> list[dict[str, Any]]:
        content: list[dict[str, Any]] = []
        for number, picture in enumerate(() if self.blind else pictures, 1):
            if len(pictures) > 1:
                content.append({"type": "text", "text": f"<image {number}>"})
            url = data_url(_blanked(picture) if self.blank else picture)
            content.append({"type": "image_url", "image_url": {"url": url}})
        content.append({"type": "text", "text": record["prompt"]})
        system = record.get("system_prompt")
        first = [{"role": "system", "content": system}] if system else []
        return [*first, {"role": "user", "content": content}]


def _blanked(picture: bytes) -> bytes:
    with PIL.Image.open(io.BytesIO(picture), formats=("PNG", "JPEG")) as image:
        return as_png(PIL.Image.new("RGB", image.size, "white"))


class EndpointError(ValueError):
    """No request can succeed for now. If it is `misconfigured`, waiting will not help."""

    def __init__(self, message: str, *, misconfigured: bool = True) -> None:
        super().__init__(message)
        self.misconfigured = misconfigured


class RequestFailed(Exception):
    """One request gave no reply. `passing` says whether another try may."""

    def __init__(self, message: str, *, passing: bool = True) -> None:
        super().__init__(message)
        self.passing = passing


class Endpoint:
    """For use on one event loop. `timeout` bounds a whole try, however its bytes trickle in."""

    def __init__(
        self,
        address: Address,
        settings: Settings,
        timeout: float,
        retries: int,
        remark: Callable[[str], object],
    ) -> None:
        self.address, self.settings = address, settings
        self._timeout, self._retries, self._remark = timeout, retries, remark
        self._openai = extra("openai", "eval", "evaluating a model")
        self._client = self._openai.AsyncOpenAI(
            base_url=address.url,
            api_key=address.key or "none",  # the client insists on one, and local servers do not
            default_query=address.query,
            max_retries=0,
            timeout=self._openai.Timeout(None, connect=_CONNECTING),
            # A redirect would send the pictures to a host that the user did not name.
            http_client=self._openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._limit_name = "max_tokens"
        self._paused_until = 0.0
        self._reached = self._answered = False
        self._asking: set[asyncio.Task[Any]] = set()

    async def close(self) -> None:
        """Give up the requests under way."""
        while self._asking:  # the HTTP stack can swallow a cancellation that lands as it connects
            for task in self._asking:
                task.cancel()
            await asyncio.wait(self._asking, timeout=0.1)
        await self._client.close()

    async def ask(
        self, messages: list[dict[str, Any]], fields: Mapping[str, Any]
    ) -> dict[str, Any]:
        """A reply to a request with some further fields. Spent tries raise `RequestFailed`."""
        if task := asyncio.current_task():
            self._asking.add(task)
            task.add_done_callback(self._asking.discard)
        tries = 0
        while True:
            while (wait := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            started, tries = time.monotonic(), tries + 1
            try:
                reply = await self._try(messages, fields)
            except RequestFailed as failure:
                if not failure.passing or tries > self._retries:
                    raise
                wait = min(_LONGEST_WAIT, _FIRST_WAIT * 2 ** min(tries - 1, 10))
                await asyncio.sleep(wait * random.uniform(0.75, 1))
            else:
                self._answered = True
                return reply | {"seconds": round(time.monotonic() - started, 3), "tries": tries}

    async def _try(
        self, messages: list[dict[str, Any]], fields: Mapping[str, Any]
    ) -> dict[str, Any]:
        settings, limit_name = self.settings, self._limit_name
        chosen = {"temperature": settings.temperature, limit_name: settings.max_tokens}
        body = {"model": settings.model, "messages": messages, **fields, **settings.extra_body}
        body |= {name: value for name, value in chosen.items() if value is not None}
        try:
            async with asyncio.timeout(self._timeout):
                text = await self._client.post("/chat/completions", body=body, cast_to=str)
        except TimeoutError:
            raise RequestFailed(f"no reply within {self._timeout:g} s") from None
        except self._openai.APIConnectionError as error:
            cause = error.__cause__ or error
            said = self.address.message(str(cause) or type(cause).__name__)
            if type(cause).__name__ in ("ConnectError", "ConnectTimeout") and not self._reached:
                raise EndpointError(
                    f"cannot connect to {self.address.shown} ({said}); is the server running?"
                ) from None
            raise RequestFailed(f"the connection failed: {said}") from None
        except self._openai.APIStatusError as error:
            response = error.response
        else:
            self._reached = True
            return self._reply(text)
        self._reached = True
        # OpenAI's reasoning models take only the newer name, and many servers only the older.
        if "max_tokens" in body and re.search(r"max_completion_tokens\W+instead", response.text):
            self._limit_name = "max_completion_tokens"
            if limit_name != self._limit_name:
                return await self._try(messages, fields)
        raise await self._fault(response.status_code, response.text, response.headers)

    async def _fault(self, status: int, text: str, headers: Mapping[str, str]) -> Exception:
        address, said = self.address, f"HTTP {status}: {self.address.message(_words(text))}"
        # Once a reply has come, the key and the name are good, and these speak of one request.
        doubted = status in (400, 403, 422, 500) and not (self._answered or _FLAGGED.search(text))
        if status == 401 or (doubted and (status == 403 or _BAD_KEY.search(text))):
            problem = "refused the key in" if address.key else "wants a key; put it in"
            return EndpointError(f"{address.shown} {problem} {address.key_variable} ({said})")
        if _NO_CREDIT.search(text) or status == 402:
            return EndpointError(f"the account at {address.shown} is out of credit ({said})")
        if _NO_IMAGES.search(text) and not self._answered:
            return EndpointError(
                f"the model {self.settings.model!r} at {address.shown} takes no images ({said})"
            )
        if status in (404, 405) or (doubted and _BAD_MODEL.search(text)):
            return EndpointError(
                f"{address.shown} does not serve the model {self.settings.model!r} ({said}); "
                + await self._advice()
            )
        if status < 400:
            return EndpointError(f"{address.shown} redirects ({said}); give the final URL")
        if (pause := _retry_after(headers) or _retry_delay(text)) > _LONGEST_PAUSE:
            return EndpointError(
                f"{address.shown} asks for a pause of {pause:,.0f} s ({said}); resume after it",
                misconfigured=False,
            )
        if pause >= _NOTED_PAUSE and self._paused_until < time.monotonic():
            self._remark(f"{address.shown} asks for a pause of {pause:,.0f} s; waiting")
        self._paused_until = max(self._paused_until, time.monotonic() + pause)  # for every request
        return RequestFailed(said, passing=status in (408, 409, 425, 429) or status >= 500)

    async def _advice(self) -> str:
        try:
            async with asyncio.timeout(min(self._timeout, 5)):
                listed = json.loads(await self._client.get("/models", cast_to=str))["data"]
            names = ", ".join(model["id"] for model in listed)
        except (self._openai.APIError, TimeoutError, ValueError, LookupError, TypeError):
            names = ""
        if names:
            return f"it lists {self.address.message(names)}"
        return "check --model, and --base-url, which usually ends in /v1"

    def _reply(self, text: str) -> dict[str, Any]:
        try:
            whole = json.loads(text)
            choice = whole["choices"][0]
            ending = choice.get("finish_reason")
            filtered = str(ending).startswith("content_filter")  # which may come with no message
            message = (choice.get("message") or {}) if filtered else choice["message"]
            texts = {
                "reply": message.get("content"),
                "reasoning": message.get("reasoning_content") or message.get("reasoning"),
                "refusal": message.get("refusal"),
            }
            fields = {name: self.address.reply(_text(value)) for name, value in texts.items()}
            calls = [self._call(call) for call in message.get("tool_calls") or ()]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            said = self.address.message(_words(text))
            raise RequestFailed(f"the response is not a chat completion: {said}") from None
        if ending in ("error", "abort"):
            raise RequestFailed(f"the server broke off its reply ({ending})")
        usage = whole["usage"] if isinstance(whole.get("usage"), dict) else {}
        counts = ("prompt_tokens", "completion_tokens")
        return {
            **{name: value for name, value in fields.items() if value or name == "reply"},
            **({"tool_calls": calls} if calls else {}),
            "finish_reason": self.address.message(ending) if isinstance(ending, str) else None,
            **{name: usage[name] for name in counts if type(usage.get(name)) is int},
        }

    def _call(self, call: Mapping[str, Any]) -> dict[str, Any]:
        name, arguments = call["function"]["name"], call["function"].get("arguments")
        written = arguments if isinstance(arguments, str) else json.dumps(arguments)
        function = {"name": self.address.reply(str(name)), "arguments": self.address.reply(written)}
        return {**call, "function": function}


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    if not isinstance(content, str | None):
        raise TypeError("the content is not text")
    return content or ""


def _words(body: str) -> str:
    """The message in an error's body, wherever this kind of server puts it."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return body.strip() or "(nothing)"
    found, cause = found[0] if isinstance(found, list) and found else found, None
    for name in ("error", "message", "detail"):
        if isinstance(found, dict):
            relayed = found.get("metadata")  # a router passes on what its provider said
            cause = cause or (relayed.get("raw") if isinstance(relayed, dict) else None)
            found = found.get(name) or found
    said = found if isinstance(found, str) else json.dumps(found)
    if not cause:
        return said
    return f"{said}: {_words(cause if isinstance(cause, str) else json.dumps(cause))}"


def _retry_delay(body: str) -> float:
    """The seconds that Google's servers ask for, in an error's body."""
    delay = re.search(r"retryDelay\W{1,9}([0-9]+(?:\.[0-9]+)?)s", body)
    return float(delay[1]) if delay else 0


def _retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a server asks for, as a count or until a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]+(\.[0-9]*)?", given := headers.get(name, "").strip()):
            return float(given) * unit
    try:
        return parsedate_to_datetime(given).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
