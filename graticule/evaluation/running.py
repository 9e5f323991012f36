"""Asks for every reply that a run lacks. This thread prepares items while another waits on them."""

import asyncio
import math
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from graticule.evaluation.address import Address
from graticule.evaluation.endpoint import Endpoint, EndpointError, RequestFailed, Settings
from graticule.evaluation.folder import Key, Writer, writing
from graticule.evaluation.local import Ask, LocalModel
from graticule.evaluation.sources import Source
from graticule.instance.zoom_tool import ZoomTool

_SUMMED = ("seconds", "tries", "prompt_tokens", "completion_tokens")  # over a rollout's turns
_STREAK = 20  # new items that fail with no reply between them, and so stop the run


class Watcher:
    """Hears how a run goes. This one says nothing."""

    def remark(self, text: str) -> None:
        """Something that a user should know."""

    def began(self, requests: int) -> None:
        """There are so many requests to make."""

    def advanced(self, failed: int) -> None:
        """One more is over, and so many have failed. It is called from another thread."""

    def ended(self) -> None:
        """All are over."""


@dataclass(frozen=True)
class Pace:
    """What may change when a run resumes."""

    samples: int = 1
    concurrency: int = 8
    timeout: float = 300
    retries: int = 4
    jobs: int = 1

    def __post_init__(self) -> None:
        for name, least in (("samples", 1), ("concurrency", 1), ("retries", 0), ("jobs", 1)):
            if not isinstance(value := getattr(self, name), int) or value < least:
                raise ValueError(f"{name} must be a whole number from {least}, not {value!r}")
        if not 0 < self.timeout < math.inf:
            raise ValueError(f"timeout must be a number of seconds above 0, not {self.timeout}")


def run(
    source: Source,
    model: Address | Ask,
    settings: Settings,
    pace: Pace,
    folder: Path,
    watcher: Watcher,
) -> None:
    header = {
        "graticule": version("graticule"),
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "endpoint": model.shown if isinstance(model, Address) else "this process",
        "settings": asdict(settings),
        "samples": pace.samples,
        "items": {"name": source.name, "count": source.count, "identity": source.identity},
    }
    endpoint: Endpoint | LocalModel
    if not isinstance(model, Address):
        endpoint = LocalModel(model, pace.concurrency)
    elif model.reply(text := repr(settings)) != text:
        raise ValueError("the model's name or the extra body holds the key, and both are stored")
    else:
        endpoint = Endpoint(model, settings, pace.timeout, pace.retries, watcher.remark)
    with writing(folder, header) as writer, _event_loop(endpoint) as loop:
        wanted = {n: samples for n in range(source.count) if (samples := writer.run.unanswered(n))}
        for remark in source.remarks:
            watcher.remark(remark)
        if kept := len(writer.run.replies):
            watcher.remark(f"{folder} already has {kept:,} of the replies, which are kept")
        watcher.began(sum(map(len, wanted.values())))
        asker = _Asker(endpoint, writer, watcher)
        flying: set[Future[None]] = set()

        def land(until: int) -> None:
            while over := wait(flying, None if len(flying) > until else 0, FIRST_COMPLETED).done:
                flying.difference_update(over)
                for future in over:
                    future.result()

        try:
            with closing(source.prepared(set(wanted), pace.jobs)) as items:
                for number, record, pictures, previews in items:
                    writer.add_item(number, record, previews)
                    messages = settings.messages(record, pictures)
                    for sample in wanted[number]:
                        land(pace.concurrency - 1)
                        tool = _tool(record, pictures, settings)
                        asking = asker.ask((record["instance_id"], sample), messages, tool)
                        flying.add(asyncio.run_coroutine_threadsafe(asking, loop))
        except (ValueError, OSError) as error:
            if not isinstance(error, EndpointError):
                land(0)  # an item could not be made, but the replies under way are paid for
            raise
        land(0)
    watcher.ended()


def _tool(record: dict[str, Any], pictures: Sequence[bytes], settings: Settings) -> ZoomTool | None:
    """A control has none, since a zoom would show it the picture."""
    if not record.get("zoom") or settings.blind or settings.blank:
        return None
    tool = ZoomTool(record, pictures[0])
    _ = tool.draw  # which may refuse, before anything is paid for
    return tool


class _Asker:
    """Saves each outcome as it arrives."""

    def __init__(self, endpoint: Endpoint | LocalModel, writer: Writer, watcher: Watcher) -> None:
        self._endpoint, self._writer, self._watcher = endpoint, writer, watcher
        self._failed = 0
        self._streak: set[str] = set()

    async def _rollout(
        self, messages: list[dict[str, Any]], tool: ZoomTool | None
    ) -> dict[str, Any]:
        """The last reply. With the tool, "turns" has those that called it."""
        reply, turns = await self._endpoint.ask(messages, tool.request_fields() if tool else {}), []
        while tool and (more := tool.follow_up(reply | {"content": reply["reply"]})):
            turns.append({name: value for name, value in reply.items() if name not in _SUMMED})
            messages, before = messages + more, reply
            reply = await self._endpoint.ask(messages, tool.request_fields())
            reply |= {name: reply[name] + before.get(name, 0) for name in _SUMMED if name in reply}
        return reply | ({"zooms": tool.calls, "turns": turns} if tool else {})

    async def ask(self, key: Key, messages: list[dict[str, Any]], tool: ZoomTool | None) -> None:
        row = {"id": key[0], "sample": key[1]}
        try:
            self._writer.add("replies", row | await self._rollout(messages, tool))
            self._streak.clear()
        except RequestFailed as failure:
            self._writer.add("failures", row | {"error": str(failure)})
            self._failed += 1
            if key not in self._writer.run.failures:  # or items that always fail would bar the rest
                self._streak.add(key[0])
            if len(self._streak) >= _STREAK:
                raise EndpointError(
                    f"{_STREAK} items in a row failed, the last with: {failure}; "
                    "run the same command again to resume",
                    misconfigured=False,
                ) from None
        self._watcher.advanced(self._failed)


@contextmanager
def _event_loop(endpoint: Endpoint | LocalModel) -> Iterator[asyncio.AbstractEventLoop]:
    """In a thread, so that Ctrl-C lands in ours and a notebook's own loop is no obstacle."""
    started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()

    async def serve() -> None:
        started.set_result((asyncio.get_running_loop(), leaving := asyncio.Event()))
        await leaving.wait()
        await endpoint.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    loop, leaving = started.result()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(leaving.set)
        thread.join()
