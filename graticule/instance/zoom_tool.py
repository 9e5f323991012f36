"""The zoom tool of one rollout, whichever framework calls it."""

import base64
import io
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from graticule.instance import zoom_terms
from graticule.instance.zoom_terms import NAME, SCHEMA, Region

if TYPE_CHECKING:  # every run of Inspect imports this module
    import PIL.Image

Message = dict[str, Any]
Drawing = Callable[[Region], "PIL.Image.Image"]

_IN_TEXT = re.compile(r"<tool_call>([^<]*+)</tool_call>")  # where a server parses no calls
_REPLAYED = ("format_version", "request", "task_version", "asset")
_THINNEST = 12  # a box's long side over its short one; processors refuse a sliver


class Zoomed(NamedTuple):
    """The tool's reply. A refused call has no picture."""

    text: str
    image: "PIL.Image.Image | None" = None


class ZoomTool:
    """For a record, or its ground truth, that offers zooms. Every call counts, even a refused one.

    A picture that cannot be drawn again, such as a real photograph, is cut from `picture`.
    """

    def __init__(
        self, record: Mapping[str, Any] | str, picture: "bytes | PIL.Image.Image | None" = None
    ) -> None:
        self._record = json.loads(record) if isinstance(record, str) else record
        self._picture, self.calls = picture, 0
        self.limit: int = (self._record.get("zoom") or {}).get("calls", 0)
        width, height = self._record["image_size"]
        # Each picture that the model has seen: the part of the first that it shows, and its size.
        self.seen: list[tuple[Region, tuple[int, int]]] = [((0, 0, width, height), (width, height))]

    def __call__(self, arguments: Any, name: str = NAME) -> Zoomed:
        """`arguments` are a model's, as a mapping or as JSON, and none of them raises."""
        self.calls += 1
        if self.calls > self.limit:
            return Zoomed("No zooms are left. Give your final answer.")
        left = f"Zooms left: {self.limit - self.calls}."
        try:
            if name != NAME:
                raise ValueError(f"the only tool is {NAME}")
            box = self._box(arguments)
        except ValueError as error:
            return Zoomed(f"No zoom was made: {error}. {left}")
        image = self.draw(box)
        self.seen.append((box, image.size))
        size = f"{image.width} by {image.height} pixels"
        return Zoomed(f"This is picture {len(self.seen) - 1}, {size}. {left}", image)

    def _box(self, arguments: Any) -> Region:
        """In pixels of the first picture."""
        given = _parsed(arguments)
        if not isinstance(given, Mapping) or "bbox_2d" not in given:
            raise ValueError("the arguments must be a JSON object with bbox_2d")
        index = _parsed(given.get("img_idx")) or 0
        if index not in range(len(self.seen)):
            raise ValueError(f"img_idx runs from 0 to {len(self.seen) - 1}")
        (left, top, right, bottom), size = self.seen[int(index)]
        frame = self._record.get("coordinate_frame") or "pixels"
        span = size if frame == "pixels" else (1000, 1000)
        try:
            x0, y0, x1, y1 = zoom_terms.within(_parsed(given["bbox_2d"]), span)
        except ValueError as error:
            raise ValueError(f"{error}. Give {zoom_terms.box_form(frame, size)}") from None
        if frame.endswith("_yx"):
            x0, y0, x1, y1 = y0, x0, y1, x1
        across, down = (right - left) / span[0], (bottom - top) / span[1]
        x0, y0, x1, y1 = left + x0 * across, top + y0 * down, left + x1 * across, top + y1 * down
        least = max(1, (x1 - x0) / _THINNEST, (y1 - y0) / _THINNEST)
        dx, dy = (max(0, least - side) / 2 for side in (x1 - x0, y1 - y0))
        return zoom_terms.within((x0 - dx, y0 - dy, x1 + dx, y1 + dy), self.seen[0][1])

    @cached_property
    def draw(self) -> Drawing:
        """It raises if the record needs zooms and cannot be drawn again."""
        try:
            return _from_the_graph(
                json.dumps({k: self._record[k] for k in _REPLAYED if k in self._record})
            )
        except ValueError as error:
            if self._picture is None or self._record["zoom"]["needed"]:
                raise ValueError(f"the zoom tool cannot draw this item again: {error}") from None
        return self._cut

    def _cut(self, box: Region) -> "PIL.Image.Image":
        import PIL.Image

        image = self._picture
        if not isinstance(image, PIL.Image.Image):
            image = PIL.Image.open(io.BytesIO(image or b""), formats=("PNG", "JPEG"))
        shown = self.seen[0][1]  # a trainer may have resized it since
        x0, y0, x1, y1 = (side * image.size[i % 2] / shown[i % 2] for i, side in enumerate(box))
        _, size = zoom_terms.zoomed_size(box, zoom_terms.zoom_pixels(shown, None))
        return image.convert("RGB").resize(size, PIL.Image.Resampling.LANCZOS, (x0, y0, x1, y1))

    def request_fields(self) -> dict[str, Any]:
        """What a chat completion's request needs."""
        if not self.limit:
            return {}
        return {"tools": [SCHEMA], **({"tool_choice": "none"} if self.calls >= self.limit else {})}

    def follow_up(self, message: Mapping[str, Any]) -> list[Message]:
        """The model's turn and the replies to its calls, or nothing if the rollout is over.

        Pictures go in a user's turn, since chat APIs take only text from a tool.
        """
        text, calls = message.get("content") or "", message.get("tool_calls")
        written = [] if calls else _IN_TEXT.findall(text)
        if not self.limit or self.calls > self.limit or not (calls or written):
            return []
        turns: list[Message] = [{"role": "assistant", "content": text}]
        parts: list[Message] = []
        for call in calls or ():
            turns[0]["tool_calls"] = calls
            zoomed = self(call["function"].get("arguments"), call["function"].get("name"))
            turns.append({"role": "tool", "tool_call_id": call.get("id"), "content": zoomed.text})
            parts += _pictured(zoomed)
        for call in map(_parsed, written):
            named = call if isinstance(call, Mapping) else {}
            zoomed = self(named.get("arguments"), named.get("name", NAME))
            said = f"<tool_response>\n{zoomed.text}\n</tool_response>"
            parts += [*_pictured(zoomed), {"type": "text", "text": said}]
        return [*turns, {"role": "user", "content": parts}] if parts else turns


def needed_zooms(record: Mapping[str, Any]) -> list[Zoomed]:
    """The tool's replies to the calls of a worked solution."""
    tool = ZoomTool(record)
    return [*map(tool, (record.get("zoom") or {}).get("needed", ()))]


@lru_cache(maxsize=16)  # the rollouts of one item come together
def _from_the_graph(record: str) -> Drawing:
    from graticule.instance.generating import replay

    return replay(json.loads(record)).zoom


def _parsed(value: Any) -> Any:
    with suppress(TypeError, ValueError, RecursionError):
        return json.loads(value)
    return value


def as_png(image: "PIL.Image.Image") -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def data_url(picture: bytes) -> str:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def from_url(url: str) -> bytes:
    return base64.b64decode(url.partition(",")[2])


def _pictured(zoomed: Zoomed) -> list[Message]:
    if zoomed.image is None:
        return []
    return [{"type": "image_url", "image_url": {"url": data_url(as_png(zoomed.image))}}]
