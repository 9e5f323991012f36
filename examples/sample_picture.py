"""Makes the README's picture by placing two generated problems in a scene of our own."""

import sys

import graticule
from scenegraph import Box, Group, Node, Path, Scene, Shape, fit_into, row

HEIGHT = 560


def panel(task: str, seed: int) -> Node:
    scene = graticule.generate(task, seed).scene
    paper = Shape(Path.rect(*scene.canvas, radius=16), fill=scene.background)
    page = Group(paper, scene.root, frame=scene.canvas).named(task)
    return fit_into(page, Box(0, 0, 10 * HEIGHT, HEIGHT), "left")


if __name__ == "__main__":
    panels = [
        panel("task_physics__vernier_caliper__length_readout_value", 11),
        panel("task_symbolic__truth_table__expression_from_rows_label", 4),
    ]
    picture = Scene.around(row(panels, gap=20), background=None).image()
    picture.save(sys.argv[1] if sys.argv[1:] else "docs/sample.png", optimize=True)
