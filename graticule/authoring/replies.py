"""Writes a final answer in each reply format, for a prompt's example and a worked solution."""

import json
import math
from typing import Any


def written(reply_format: str, answer: Any, annotation: Any = None) -> str:
    """The end of a reply. An annotation goes first, so that a box or a tag is always last."""
    if reply_format == "json":
        marked = {} if annotation is None else {"annotation": annotation}
        return json.dumps({"answer": answer, **marked}, ensure_ascii=False)
    if reply_format == "boxed":
        before, final = f"Annotation: {annotation} ", f"\\boxed{{{_plain(answer)}}}"
    else:
        before, final = (
            f"<annotation>{annotation}</annotation> ",
            f"<answer>{_plain(answer)}</answer>",
        )
    return final if annotation is None else before + final


def _plain(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_plain, value))}]"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def in_frame(place: list[Any], kind: str, frame: str, size: tuple[int, int]) -> list[Any]:
    """Pixel coordinates as a reply should give them: whole numbers, like the prompt's example."""
    if not place or isinstance(place[0], list):
        return [in_frame(part, kind, frame, size) for part in place]
    if frame != "pixels":
        place = [1000 * value / size[i % 2] for i, value in enumerate(place)]
    whole = [round(value) for value in place]
    if kind.startswith("bbox") and (whole[0] == whole[2] or whole[1] == whole[3]):
        whole = [*map(math.floor, place[:2]), *map(math.ceil, place[2:])]
    return [whole[i ^ 1] for i in range(len(whole))] if frame.endswith("_yx") else whole
