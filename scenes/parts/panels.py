"""Many figures on one page, each in a numbered panel."""

import math
from dataclasses import dataclass
from statistics import median

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.parts.backing import rectangle
from scenes.reading.sight import anonymous
from scenes.style.theme import Figure, Theme

CHOSEN, HEADING = "chosen_panel", "panel_heading"  # the addresses of its border and its number
_PADDING, _LARGEST = 24, 1.3  # px round a figure; and how far another is enlarged to fill its room
_LETTERING = 0.027  # of the page's mean side, since headings are read in the whole picture


@dataclass(frozen=True)
class Panels:
    """Only the `chosen` figure keeps its names and its size, so that roles select it alone."""

    figures: tuple[Figure, ...]
    chosen: int

    def draw(self, theme: Theme) -> Node:
        others = {i: f for i, f in enumerate(self.figures) if i != self.chosen}
        drawn = {index: anonymous(figure.draw(theme)) for index, figure in others.items()}
        drawn[self.chosen] = self.figures[self.chosen].draw(theme)  # last, for the theme's record
        boxes = {index: node.layout_box or Box(0, 0, 1, 1) for index, node in drawn.items()}
        room = Box(
            0,
            0,
            max(boxes[self.chosen].width, median(box.width for box in boxes.values())),
            max(boxes[self.chosen].height, median(box.height for box in boxes.values())),
        )
        lettering = _LETTERING * math.sqrt(len(drawn) * room.width * room.height)
        border = room.grown(_PADDING)._replace(y0=-_PADDING - 1.8 * lettering)
        pitch = border.width + 0.5 * lettering, border.height + 0.5 * lettering
        columns = _columns(len(drawn), pitch[0] / pitch[1])
        panels = []
        for index, box in sorted(boxes.items()):
            fit = min(_LARGEST, room.width / box.width, room.height / box.height)
            figure = drawn[index].translate(-box.center[0], -box.center[1])
            figure = figure if index == self.chosen else figure.scale(fit)
            frame = self._frame(index, border, lettering, theme)
            row, column = divmod(index, columns)
            panel = Group(frame, figure.translate(*room.center))
            panels.append(panel.translate(column * pitch[0], row * pitch[1]))
        return Group(*panels)

    def _frame(self, index: int, border: Box, lettering: float, theme: Theme) -> Node:
        colors, band = theme.palette, 1.8 * lettering
        plate = Shape(
            rectangle(border), fill=colors.paper, stroke=Stroke(colors.ink, lettering / 14)
        )
        strip = Shape(Path.rect(border.x0, border.y0, border.width, band), fill=colors.ink)
        heading = theme.text(f"Panel {index + 1}", lettering, bold=True, fill=colors.paper)
        heading = heading.translate(border.center[0], border.y0 + band / 2)
        if index == self.chosen:
            plate, heading = plate.named(CHOSEN), heading.named(HEADING)
        return Group(plate, strip, heading)


def _columns(count: int, shape: float) -> int:
    """For a page near 4 by 3, with few empty places."""

    def fault(columns: int) -> float:
        rows = -(-count // columns)
        return abs(math.log(columns * shape / rows * 3 / 4)) + 6 * (columns * rows / count - 1)

    return min(range(1, count + 1), key=fault)
