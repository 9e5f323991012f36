"""Makes an instance from a user's arguments, or again from its record."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graticule.authoring import Task, registry
from graticule.instance.item import Item
from graticule.instance.request import FORMAT_VERSION, Request


def task_ids() -> list[str]:
    """The id of every task."""
    return list(registry.all_tasks())


def generate(
    task: str | Task,
    seed: int,
    *,
    style_seed: int | None = None,
    level: int | None = None,
    look: str = "clean",
    scale: float = 1.0,
    mode: str = "answer_only",
    params: Mapping[str, Any] | None = None,
    frame: str = "pixels",
    allow_illegible: bool = False,
    twin: str | None = None,
    strength: float = 1.0,
    backgrounds: str | os.PathLike[str] | None = None,
    max_pixels: int | None = None,
    multiple: int = 1,
    fonts: str = "all",
    designs: str = "all",
    layout: str = "auto",
    reply_format: str = "json",
    system_prompt: str | None = None,
    zooms: int = 0,
    panels: int = 1,
    grounding: str | None = None,
) -> Item:
    """One instance of a task. `seed` fixes its meaning and prompt, and `style_seed` its appearance.

    `params` pins parts of the meaning. `frame` is the coordinate frame that the prompt asks for.
    A `scale` too small to read raises `IllegibleError`, unless `allow_illegible` is set.
    `twin` is "original", "style" or "counterfactual"; see `Item.twins`.
    `look` is "clean", "print" or "photo"; `strength`, from 0 to 1.5, scales its tilt and effects.
    `backgrounds` is a folder of pictures for the photo look.
    The picture is drawn smaller to fit `max_pixels`, and padded to sides that are a `multiple`.
    `layout` is "roomy", "compact", or "auto" for a compact one only where the budget needs it.
    `fonts` and `designs` are "all", "seen" or "unseen": the two sides of a hold-out.
    `reply_format` is "json", "boxed" or "tags". `system_prompt` is your own, or "" for none.
    `zooms` offers that many calls of the zoom tool, and lets a picture be too small without them.
    `panels` then puts the figure among others, so that there are that many.
    `grounding` is "point", "box" or "describe": a question of that kind in place of the task's.
    """
    found = task if isinstance(task, Task) else registry.find(task)
    request = Request(
        found.id,
        seed,
        style_seed=style_seed,
        level=level,
        look=look,
        scale=scale,
        mode=mode,
        params={} if params is None else params,
        frame=frame,
        allow_illegible=allow_illegible,
        twin=twin,
        strength=strength,
        backgrounds=None if backgrounds is None else os.fspath(backgrounds),
        max_pixels=max_pixels,
        multiple=multiple,
        fonts=fonts,
        designs=designs,
        layout=layout,
        reply_format=reply_format,
        system_prompt=system_prompt,
        zooms=zooms,
        panels=panels,
        grounding=grounding,
    )
    return Item(request, found)


def replay(record: Mapping[str, Any], backgrounds: str | os.PathLike[str] | None = None) -> Item:
    """The instance that a record describes. `backgrounds` is where its pictures now are."""
    version = record.get("format_version", FORMAT_VERSION)
    if version > FORMAT_VERSION:
        raise ValueError(f"the record has format {version}; upgrade Graticule")
    if "request" not in record:
        raise ValueError("the record has no 'request', so Graticule did not generate it")
    stored = record["request"]
    request = Request(**(json.loads(stored) if isinstance(stored, str) else stored))
    if version == 1:  # which had no other
        request = replace(request, layout="roomy")
    if backgrounds and request.backgrounds:
        request = replace(request, backgrounds=os.fspath(backgrounds))
    task = registry.find(request.task)
    if record.get("task_version") != task.version:
        raise ValueError(
            f"the record is from version {record.get('task_version')} of {task.id}, "
            f"and this Graticule has version {task.version}"
        )
    item = Item(request, task)
    if item.asset != (record.get("asset") or None):
        raise ValueError(
            f"the record was made with the background {record.get('asset')}, and "
            f"{request.backgrounds} now gives {item.asset}"
        )
    return item
