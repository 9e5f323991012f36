"""The text in a reply, in the shapes that servers, clients and trainers hand one over."""

from collections.abc import Mapping
from typing import Any, NamedTuple

_MAX_DEPTH = 8
_SAMPLES = ("choices", "candidates", "outputs")  # each entry is a reply of its own
_WRAPPERS = ("body", "message", "content", "parts", "output", "output_text", "text", "response")
_ENDINGS = ("finish_reason", "finishReason", "stop_reason", "done_reason", "status")
_OUT_OF_TOKENS = ("length", "max_tokens", "model_length", "incomplete")
_NOT_SAID = ("thinking", "redacted_thinking", "reasoning", "refusal", "tool_use", "function_call")
_SPEAKERS = ("assistant", "model")


class Reply(NamedTuple):
    text: str
    cut_off: bool = False  # the server stopped it for length


class UnknownShape(ValueError):
    """A value holds no reply in any shape that is known."""


def replies_in(value: object, depth: int = 0) -> list[Reply]:
    """A list of texts, or a response with several choices, holds several."""
    if isinstance(value, Reply):
        return [value]
    if value is None or isinstance(value, str):
        return [Reply(value or "")]
    if isinstance(value, bytes):
        return [Reply(value.decode(errors="replace"))]
    if hasattr(value, "model_dump"):  # a client library's object
        value = value.model_dump()
    if depth < _MAX_DEPTH and isinstance(value, Mapping):
        return _in_object(value, depth + 1)
    if depth < _MAX_DEPTH and isinstance(value, list | tuple):
        return _in_list(value, depth + 1)
    raise UnknownShape(f"a reply cannot be {value!r:.60}")


def was_cut_off(fields: Mapping[str, Any]) -> bool:
    return any(str(fields.get(name)).lower() in _OUT_OF_TOKENS for name in _ENDINGS)


def _in_object(fields: Mapping[str, Any], depth: int) -> list[Reply]:
    if fields.get("type") in _NOT_SAID or fields.get("thought") is True:
        return [Reply("")]
    if fields.get("role") not in (None, *_SPEAKERS):
        raise UnknownShape(f"the message is not the model's: its role is {fields['role']!r:.30}")
    if name := next((name for name in _SAMPLES if isinstance(fields.get(name), list)), None):
        found = [reply for sample in fields[name] for reply in replies_in(sample, depth)]
    elif names := [name for name in _WRAPPERS if name in fields]:
        found = replies_in(next(filter(None, map(fields.get, names)), None), depth)
    elif fields.keys() & {*_ENDINGS, "tool_calls"}:  # it was blocked, or only called a tool
        found = []
    else:
        raise UnknownShape(f"no reply is known to have the keys {[*fields]!r:.80}")
    cut_off = was_cut_off(fields)
    return [Reply(text, cut or cut_off) for text, cut in found or [Reply("")]]


def _in_list(entries: list[Any] | tuple[Any, ...], depth: int) -> list[Reply]:
    objects = [entry for entry in entries if isinstance(entry, Mapping)]
    if len(objects) < len(entries) or any(entry.keys() & _ENDINGS[:-1] for entry in objects):
        return [reply for entry in entries for reply in replies_in(entry, depth)]
    if turns := [entry for entry in objects if entry.get("role")]:
        return replies_in(([t for t in turns if t["role"] in _SPEAKERS] or turns)[-1], depth)
    parts = [reply for entry in objects for reply in replies_in(entry, depth)]
    return [Reply("".join(part.text for part in parts))]
