"""A spinner: an arrow on a card, or a wheel under a fixed pointer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, polar
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import plural
from scenes.parts.sectors import Sectors
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sectors import Circle
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.theme import Theme

RADIUS = 270
NARROWEST = 15  # degrees in a sector
PAINTS = {
    "Red": "#f28b82",
    "Blue": "#8ab9f5",
    "Green": "#8fd19a",
    "Yellow": "#fbe36b",
    "Purple": "#c5a3ee",
    "Orange": "#fdb568",
}
_INK = Color.of("#14181f")  # on the sectors, which are light on any page
_ARROW = Path.from_svg("M-52 -13 L-30 -5 H92 V-15 L132 0 L92 15 V5 H-30 L-52 13 L-44 0 Z")


@dataclass(frozen=True)
class Spinner(Sectors):
    """Labels may repeat, and one of `PAINTS` gives its sector that colour.

    The rim has marks unless every sector is one part of the circle.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_width(NARROWEST)

    def notes(self) -> Notes:
        marked = max(self.sizes) > 1
        if marked:
            whole = Step(f"The marks on the rim make {self.parts} equal parts.", self.RIM)
        else:
            whole = Step(f"The spinner has {self.parts} equal parts.", self.sector())
        return Notes(
            evidence=[Legible(self.name()), Shown(self.RIM, optional=True)],
            prompt_keys={"scene": "marked" if marked else "equal"},
            facts={"sectors": [[*sector] for sector in zip(self.labels, self.sizes, strict=True)]},
            render_map={"label_bboxes_px": Each(BoxOf(self.name()))},
            solution=[whole],
        )

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        design = theme.pick("spinner.design", ("card", "disc", "wheel"))
        # The pointer rests in the middle of a sector, and a wheel's is at the top.
        rest = self.middles(0)[theme.pick("spinner.rest", range(60)) % len(self.sizes)]
        turn = -rest if design == "wheel" else theme.pick("spinner.turn", (0, 0, 7, 23, 41))
        start = turn - 90
        plain = theme.pick("spinner.plain", (False, False, False, True))
        kinds, hues = list(dict.fromkeys(self.labels)), list(PAINTS.values())
        first = theme.pick("spinner.first_hue", range(len(hues)))
        pen = Stroke(_INK, theme.line_width + 0.4, join="round")
        hue = {kind: hues[(first + i) % len(hues)] for i, kind in enumerate(kinds)}
        fills = (PAINTS.get(label, "#fff" if plain else hue[label]) for label in self.labels)
        parts = [_mount(design, theme), self.wedges(self.outlines(RADIUS, start), fills, pen)]
        for i, (label, angle) in enumerate(zip(self.labels, self.middles(start), strict=True)):
            text = theme.text(label, 24 if len(label) < 3 else 18, bold=True, fill=_INK)
            if len(label) > 2:  # a word lies along the radius, and is never upside down
                text = text.shrunk_to_fit(110).rotate((angle + 90) % 180 - 90)
            names_at = RADIUS * (0.77 if len(label) < 3 else 0.75)
            parts.append(text.translate(*polar(names_at, angle)).named(f"name[{i}]"))
        if design == "wheel":
            tip = Path.polygon([(0, -RADIUS - 22), (-17, -RADIUS - 62), (17, -RADIUS - 62)])
            parts.append(Shape(tip, fill=page.accent, stroke=Stroke(page.ink, 2, join="round")))
        else:
            parts.append(Shape(_ARROW, fill=_INK).rotate(start + rest))
        parts.append(
            Shape(Path.circle(24 if design == "wheel" else 13), fill="#d5d8dd", stroke=pen)
        )
        if max(self.sizes) > 1:
            parts.append(self.rim(page.ink, RADIUS + 2, start))
        frame = Box(-350, -340, 350, 400) if design == "wheel" else Box(-350, -325, 350, 325)
        return Group(*parts, frame=frame).named("spinner")


def _mount(design: str, theme: Theme) -> Node:
    """What the sectors lie on."""
    page = theme.palette
    pen = Stroke(page.ink, theme.line_width, join="round")
    if design == "card":
        return Shape(Path.rect(-322, -322, 644, 644, 26), fill=page.tint, stroke=pen)
    disc = Shape(Path.circle(RADIUS + 30), fill=page.surface, stroke=pen)
    if design == "disc":
        return disc
    post = Shape(
        Path.polygon([(-24, 200), (24, 200), (70, 372), (-70, 372)]), fill=page.tint, stroke=pen
    )
    return Group(post, Shape(Path.rect(-170, 372, 340, 24, 8), fill=page.rule, stroke=pen), disc)


@dataclass(frozen=True)
class Sector:
    label: str
    size: int
    index: int = unseen()


def clockwise(spinner: Spinner) -> list[Sector]:
    """Its sectors, from a start that is the same however it is turned."""
    pairs = enumerate(zip(spinner.labels, spinner.sizes, strict=True))
    sectors = [Sector(label, size, i) for i, (label, size) in pairs]
    turns = (sectors[i:] + sectors[:i] for i in range(len(sectors)))
    return min(turns, key=lambda turn: [(sector.label, sector.size) for sector in turn])


def covering(sectors: Sequence[Sector], labels: Sequence[str]) -> Iterator[Step]:
    """How many parts each of some labels covers."""
    for label in labels:
        sizes = dict(sorted((s.index, s.size) for s in sectors if s.label == label))
        total = sum(sizes.values())
        added = " + ".join(map(str, sizes.values())) + " = " if 1 < len(sizes) < total else ""
        text = f"The label {label} covers {added}{plural(total, 'part')}."
        yield Step(text, *map(Spinner.name, sizes))


def read_spinner(sight: Sight) -> list[Sector]:
    """By the lines between its sectors, since white ones need not differ from the card."""
    marks = [mark for rim in sight.all("rim_marks") for mark in rim.outlines]
    circle = Circle(sight.one("edges").outlines, marks)
    labels = circle.labels([(name.text, name.center) for name in sight.all("name")])
    colors = map(sight.color_at, circle.corners())
    if len({*zip(labels, colors, strict=True)}) != len({*labels}):
        raise Unreadable("sectors of one label differ in colour")
    return clockwise(Spinner(*circle.clockwise(labels)))
