"""Asks a model that runs in this process, a batch at a time."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from graticule.evaluation.endpoint import EndpointError

Messages = list[dict[str, Any]]
Ask = Callable[[list[Messages]], Sequence[str]]

_QUIET = 0.5  # s with no new request, after which a short batch is asked


class LocalModel:
    """Stands in for an `Endpoint`. `function` is never called twice at once."""

    def __init__(self, function: Ask, batch_size: int) -> None:
        self._function, self._batch_size = function, batch_size
        self._waiting = asyncio.Queue[tuple[Messages, asyncio.Future[dict[str, Any]]]]()
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, messages: Messages, fields: Mapping[str, Any]) -> dict[str, Any]:
        self._serving = self._serving or asyncio.create_task(self._serve())
        reply = asyncio.Future[dict[str, Any]]()
        self._waiting.put_nowait((messages, reply))
        return await reply

    async def _serve(self) -> None:
        while True:
            batch = [await self._waiting.get()]
            try:
                while len(batch) < self._batch_size:
                    batch.append(await asyncio.wait_for(self._waiting.get(), _QUIET))
            except TimeoutError:
                pass
            try:
                rows = await asyncio.to_thread(self._replies, [messages for messages, _ in batch])
            except Exception as error:  # it ends the run, with its own traceback
                for _, reply in batch:
                    reply.set_exception(error)
                continue
            for (_, reply), row in zip(batch, rows, strict=True):
                reply.set_result(row)

    def _replies(self, conversations: list[Messages]) -> list[dict[str, Any]]:
        started, texts = time.monotonic(), self._function(conversations)
        listed = isinstance(texts, list | tuple) and len(texts) == len(conversations)
        if not (listed and all(isinstance(text, str) for text in texts)):
            raise EndpointError(
                f"ask must return a list with a text for each of its {len(conversations)} "
                f"conversations, not {texts!r:.80}"
            )
        seconds = round(time.monotonic() - started, 3)
        return [{"reply": t, "finish_reason": None, "seconds": seconds, "tries": 1} for t in texts]

    async def close(self) -> None:
        if self._serving:
            self._serving.cancel()
