"""Asks a stored item in a user's own conventions. Its picture and its id stay as they are."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import PIL.Image

from graticule.benchmarks.questions import prompt
from graticule.instance.request import Request
from graticule.instance.zoom_terms import offer

Record = dict[str, Any]


def reworded(record: Record, pictures: Sequence[bytes], conventions: Mapping[str, Any]) -> Record:
    """An item with several pictures is offered no zoom, since `img_idx` counts zooms."""
    asked = Request("", 0, **conventions)
    if "reply_format" in conventions and asked.reply_format != record.get("reply_format", "json"):
        record = record | _in_format(record, asked.reply_format)
    first, changes = [], Record()
    if asked.system_prompt is not None:
        users = record.get("request", {}).get("system_prompt")
        first += [record["system_prompt"]] if record["system_prompt"] and not users else []
        changes["system_prompt"] = asked.system_prompt or None
    if "zooms" in conventions and record.get("zoom"):
        if asked.zooms != (calls := record["zoom"]["calls"]):
            raise ValueError(f"these items were made with {calls} zooms, which cannot be changed")
    elif asked.zooms and len(pictures) == 1 and pictures[0]:
        size = PIL.Image.open(io.BytesIO(pictures[0]), formats=("PNG", "JPEG")).size
        first.append(offer(asked.zooms, record.get("coordinate_frame") or "pixels", size))
        changes |= {"image_size": [*size], "zoom": {"calls": asked.zooms, "needed": []}}
    return record | changes | {"prompt": "\n".join([*first, record["prompt"]])}


def _in_format(record: Record, reply_format: str) -> Record:
    if "answer_form" in record:
        advice, placeholder = record["answer_form"]
        text = prompt(record["question"], advice, placeholder, reply_format)
        return {"prompt": text, "reply_format": reply_format}
    if "request" not in record:
        raise ValueError("a photo set is asked for JSON, so that it can be compared with others")
    from graticule.instance.generating import replay
    from graticule.instance.item import Item

    again = Item(replace(replay(record).request, reply_format=reply_format)).record()
    return {name: again[name] for name in ("system_prompt", "prompt", "reply_format")}
