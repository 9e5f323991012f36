"""Whether the zooms of a worked solution show all the evidence of a picture that needs them."""

from collections.abc import Iterator, Sequence

import shapely

from graticule.auditing.results import Result
from graticule.authoring import Task
from graticule.instance.item import IllegibleError, Item
from graticule.instance.request import Request
from graticule.instance.zoom_tool import ZoomTool
from graticule.instance.zooming import pieces_of
from scenegraph import Box

CHECK = "Zoomed"


def check(task: Task, requests: Sequence[Request]) -> Result:
    """An instance for which the zooms are too few is refused, and a dataset would replace it."""
    items = []
    for request in requests:
        try:
            items.append(Item(request, task))
        except IllegibleError:
            continue
    calls = [len(item.record()["zoom"]["needed"]) for item in items]
    figures = {"instances": len(requests), "refused": len(requests) - len(items), "calls": calls}
    for item in items:
        if fault := next(faults(item), None):
            return Result(CHECK, "fail", fault, figures, item.request, item.scene)
    if not items:
        return Result(CHECK, "fail", "these zooms are too few for every instance", figures)
    needing = f"{sum(map(bool, calls))} of {len(requests)} instances need zooms"
    detail = f"{needing}, at most {max(calls)}; {figures['refused']} are refused as too small"
    return Result(CHECK, "pass", detail, figures)


def faults(item: Item) -> Iterator[str]:
    """The calls go through the tool, as a model's would, and its pictures are measured."""
    record = item.record()
    tool, least = ZoomTool(record), item._verdict.least_scale
    if not record["zoom"]["needed"]:
        yield from item._verdict.faults(item.scale)
        return
    for arguments in record["zoom"]["needed"]:
        if (zoomed := tool(arguments)).image is None:
            yield f"the tool refuses {arguments['bbox_2d']}: {zoomed.text}"
            return
    boxes = [Box(*region) for region, _ in tool.seen[1:]]
    for box, (_, size) in zip(boxes, tool.seen[1:], strict=True):
        if (scale := item.scale * size[0] / box.width) < least:
            yield f"a zoom is at a scale of {scale:.2f}, and the evidence needs {least:g}"
    shown = shapely.union_all([shapely.box(*box) for box in boxes])
    for piece, whole in pieces_of(item.scene, item.problem.all_evidence):
        piece = piece.intersection(item.scene.canvas) or piece
        held = any(box.covers(piece) for box in boxes)
        if not (held or (not whole and shown.covers(shapely.box(*piece)))):
            yield f"no zoom holds the evidence at {[round(side) for side in piece]}"
