"""What `render` writes, for a task or a drawing: a picture, and perhaps its boxes."""

import json
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from scenegraph import Scene

Region = tuple[float, float, float, float]

_BOX_COLOR, _BOX_WIDTH = "#00a3ff", 1.5  # px of the picture


def read_region(context: click.Context, option: click.Parameter, text: str | None) -> Region | None:
    if text is None:
        return None
    try:
        x0, y0, x1, y1 = map(float, text.replace(",", " ").split())
    except ValueError:
        raise click.BadParameter(f"write four numbers, as X0,Y0,X1,Y1, not {text!r}") from None
    if not (0 < x1 - x0 < math.inf and 0 < y1 - y0 < math.inf):
        raise click.BadParameter(f"X1 must be above X0, and Y1 above Y0, in {text!r}")
    return x0, y0, x1, y1


class Targets(NamedTuple):
    picture: Path
    boxes: Path | None

    def check(self, source: Path | None, *, overwrite: bool) -> None:
        if self.boxes and self.boxes.suffix.lower() != ".json":
            raise ValueError(f"--boxes takes the name of a .json file, not {self.boxes}")
        for target in filter(None, self):
            if source and target.exists() and target.samefile(source):
                raise ValueError(f"{target} is the input, which is never replaced")
            if target.exists() and not target.is_file():
                raise ValueError(f"{target} is not an ordinary file")
            if os.path.lexists(target) and not overwrite:
                raise ValueError(f"{target} exists; give another name, or --overwrite")

    def write(self, shown: "Scene", measured: "Scene", size: Mapping[str, Any]) -> None:
        """Both files or neither."""
        contents = {self.picture: shown.encoded(self.picture.suffix, **size)}
        if self.boxes:
            geometry = measured.geometry(**size) | {"size": shown.pixel_size(**size)}
            contents[self.boxes] = json.dumps(geometry).encode() + b"\n"
        drafts: dict[Path, Path] = {}
        try:
            for number, (name, data) in enumerate(contents.items()):
                target = Path(os.path.realpath(name))
                try:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    draft = target.with_name(f".graticule-{os.getpid()}-{number}")
                    with draft.open("xb") as file:
                        drafts[target] = draft
                        file.write(data)
                except OSError as error:
                    raise ValueError(f"cannot write {name}: {error.strerror}") from error
            for target, draft in drafts.items():
                draft.replace(target)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
        width, height = shown.pixel_size(**size)
        boxes = f" and {self.boxes}" if self.boxes else ""
        click.echo(f"Wrote {self.picture} ({width}×{height}){boxes}.", err=True)


def convert(
    source: Path, targets: Targets, size: dict[str, Any], background: str | None, *, overlay: bool
) -> None:
    from scenegraph import Scene, load_svg
    from scenegraph.render.paper import SCREEN_DPI

    scene = load_svg(source)
    if background is not None:
        scene = Scene(scene.root, scene.size, None if background == "none" else background)
    if targets.picture.suffix.lower() == ".pdf" and size["dpi"] is size["width"] is None:
        size = size | {"dpi": SCREEN_DPI}  # so that an A4 drawing makes an A4 page
    shown = scene
    if overlay:
        x0, _, x1, _ = size["region"] or scene.canvas
        shown = _with_boxes(scene, (x1 - x0) / scene.pixel_size(**size)[0])
    targets.write(shown, scene, size)


def _with_boxes(scene: "Scene", pixel: float) -> "Scene":
    from scenegraph import Group, Scene, Shape, Stroke
    from scenegraph import Path as Outline

    boxes = dict.fromkeys(box for node in scene.select("**") if (box := node.bbox))
    outlines = Outline.joined(Outline.polygon(box.corners) for box in boxes)
    marks = Shape(outlines, stroke=Stroke(_BOX_COLOR, _BOX_WIDTH * pixel))
    return Scene(Group(scene.root, marks), scene.size, scene.background)
