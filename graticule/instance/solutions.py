"""A problem's worked solution, as a request asks for it."""

import json
from typing import Any

from graticule.authoring import BoxOf, Problem, replies
from graticule.instance.request import REPLY_FIELDS, Request
from scenegraph import Scene


def worked(problem: Problem, scene: Scene, request: Request) -> dict[str, Any]:
    steps: list[dict[str, Any]] = []
    for step in problem.solution:
        nodes = [node for role in step.roles for node in scene.select(role) or [scene[role]]]
        boxes = {node.address: BoxOf(node.address).measure(node) for node in nodes}
        steps.append({"text": step.text, "nodes": boxes})
    place, marked = None, problem.annotation
    if request.mode == "answer_and_annotation":
        size = scene.pixel_size()
        place = replies.in_frame(marked.project(scene), marked.type, request.frame, size)
    lines, answer = [step["text"] for step in steps], problem.answer
    if answer.is_object:
        reply = of_instrument(request.reply_format, lines, answer.value, place)
    else:
        reply = "\n".join([*lines, replies.written(request.reply_format, answer.value, place)])
    return {"steps": steps, "reply": reply}


def of_instrument(
    reply_format: str, steps: list[str], truth: dict[str, Any], annotation: Any = None
) -> str:
    """A whole reply. As JSON, it was asked for with nothing beside it."""
    if reply_format == "json":
        fields = {name: truth.get(name, "high") for name in REPLY_FIELDS}
        marked = {} if annotation is None else {"annotation": annotation}
        return json.dumps(fields | marked, ensure_ascii=False)
    reading = f"{truth['reading']} {truth.get('unit') or ''}".removesuffix(" time").strip()
    named = f"Instrument: {truth['instrument_type'].replace('_', ' ')}"
    return "\n".join([named, *steps, replies.written(reply_format, reading, annotation)])
