"""A level beam on a pivot, with weights at its marks."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import shapely

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes, Step
from scenes.parts.backing import backing
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, CenterOf, Each, SetOf
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.style.palettes import Material
from scenes.style.rng import Rng
from scenes.style.theme import Theme

NUMBERINGS = ("pivot", "end", "none")  # where the numbers start from
SIZES = range(1, 13)  # of a weight that is drawn at random
_HEAVIEST = 24  # of the weight that balances the rest
_SPAN, _OVERHANG, _DEPTH = 924, 44, 54  # px: from first mark to last, beyond them, and of the beam
_LEAST_PITCH = 64  # px between marks, beyond which the beam grows
_TALL = 92  # px, of a weight
# How far below the beam's top the floor is, or above it the ceiling.
_FIXED = {"seesaw": 250, "stand": 380, "hung": -150}


class Weight(NamedTuple):
    offset: int  # in marks from the pivot, negative on the left
    size: int | None  # None is drawn as a question mark


@dataclass(frozen=True)
class Lever:
    """The beam has `left` and `right` marks beside its pivot. Dashed stays show it is `held`."""

    weights: tuple[Weight, ...]
    left: int = 5
    right: int = 5
    numbering: str = "pivot"
    unit: str = "kg"
    held: bool = False

    PIVOT = "**/lever/pivot"
    TICKS = "**/lever/tick[*]"
    NUMERALS = "**/lever/numeral[*]"

    def __post_init__(self) -> None:
        if min(self.left, self.right) < 1 or self.left + self.right > 20:
            raise ValueError("a beam has at least one mark on each side, and at most 20 in all")
        if self.numbering not in NUMBERINGS:
            raise ValueError(f"numbering is one of {NUMBERINGS}, not {self.numbering!r}")
        free = set(range(-self.left, self.right + 1)) - {0}
        for offset, size in self.weights:
            if offset not in free:
                raise ValueError(f"there is no free mark at {offset} for a weight")
            if size is not None and not 0 < size < 100:
                raise ValueError(f"a weight's size runs from 1 to 99, not {size}")
            free.remove(offset)

    @staticmethod
    def weight(offset: int | str = "*") -> str:
        """The role of a weight, without its cord. Its writing is `size` and `unit` within it."""
        return f"**/lever/weight[{offset}]"

    @property
    def moment(self) -> int:
        """Of the weights whose sizes are given. Clockwise is positive."""
        return sum(offset * size for offset, size in self.weights if size)

    @property
    def free(self) -> list[int]:
        """The marks that could take another weight."""
        taken = {0, *(offset for offset, _ in self.weights)}
        return [offset for offset in range(-self.left, self.right + 1) if offset not in taken]

    def loaded(self, *weights: Weight) -> "Lever":
        """With more weights, and all of them in order from the left."""
        return replace(self, weights=tuple(sorted((*self.weights, *weights))))

    def notes(self) -> Notes:
        writing = self.TICKS, self.NUMERALS, f"{self.weight()}/size"
        return Notes(
            annotation=SetOf(BoxOf, [self.weight(k) for k, size in self.weights if size]),
            evidence=(Legible(writing), Shown(self.PIVOT)),
            facts={**asdict(self), "weights": [*map(list, self.weights)]},
            render_map={
                "weight_bboxes_px": Each(BoxOf(self.weight())),
                "mark_points_px": Each(CenterOf(self.TICKS)),
            },
            solution=self._moments(),
        )

    def _moments(self) -> Iterator[Step]:
        start = f"The pivot is at mark {self.left}. " if self.numbering == "end" else ""
        rule = "A load's moment is its size times its distance from the pivot, counted in marks."
        yield Step(start + rule, self.PIVOT)
        known = "" if all(size for _, size in self.weights) else "known "
        for side, sign in (("left", -1), ("right", 1)):
            if loads := [(k, size) for k, size in self.weights if size and k * sign > 0]:
                terms = " + ".join(f"{size} × {abs(k)}" for k, size in loads)
                total = sum(size * abs(k) for k, size in loads)
                text = f"On the {side}, the {known}moment is {terms} = {total}."
                yield Step(text, *(self.weight(k) for k, _ in loads))

    def draw(self, theme: Theme) -> Node:
        page, pitch = theme.palette, max(_LEAST_PITCH, _SPAN / (self.left + self.right))
        design = theme.pick("lever.design", list(_FIXED))
        wood = theme.material("lever.beam", ("wood", "steel", "yellow plastic", "outline"))
        metal = theme.material("lever.weights", ("brass", "blued steel", "black oxide", "outline"))
        pen, fixed = Stroke(page.ink, theme.line_width), _FIXED[design]
        beam = Box(-self.left * pitch, 0, self.right * pitch, _DEPTH).grown(_OVERHANG, 0)
        hanging = design != "seesaw"
        top = _DEPTH + theme.uniform("lever.cord", 80, 130) if hanging else -_TALL
        blank = _blank(theme, metal, min(76, pitch - 16), hanging=hanging)
        xs = [offset * pitch for offset, _ in self.weights]
        cords = Path.joined(Path.line((x, _DEPTH), (x, top - 20)) for x in xs if hanging)
        stay = _stay(theme, *((_DEPTH, fixed) if fixed > 0 else (fixed, 0)))
        frame = Box(beam.x0, min(0, top, fixed), beam.x1, max(top + _TALL, fixed)).grown(34)
        return Group(
            backing(theme, frame),
            *(
                stay.translate(x).named(f"stay[{x}]")
                for x in (beam.x0 + 6, beam.x1 - 6)
                if self.held
            ),
            _ground(theme, beam, fixed),
            Shape(
                Path.rect(beam.x0, 0, beam.width, _DEPTH, 4),
                fill=wood.base,
                stroke=Stroke(wood.edge, theme.line_width),
            ),
            _support(theme, design).named("pivot"),
            *self._marks(theme, wood, pitch, hanging=hanging),
            Shape(cords, stroke=pen).named("cords"),
            *(
                Group(blank, *self._writing(theme, metal, size))
                .translate(offset * pitch, top)
                .named(f"weight[{offset}]")
                for offset, size in self.weights
            ),
            frame=frame,
        ).named("lever")

    def _marks(self, theme: Theme, wood: Material, pitch: float, *, hanging: bool) -> list[Node]:
        """Ticks on the edge that the weights meet, or right across a beam without numbers."""
        length = _DEPTH if self.numbering == "none" else 21
        y = _DEPTH - length if hanging else 0
        tick = Shape(Path.line((0, y + 2), (0, y + length - 2)), stroke=Stroke(wood.ink, 2.4))
        offsets = range(-self.left, self.right + 1)
        marks: list[Node] = [tick.translate(k * pitch).named(f"tick[{k}]") for k in offsets]
        for k in offsets if self.numbering != "none" else ():
            number = abs(k) if self.numbering == "pivot" else k + self.left
            text = theme.text(str(number), 18, fill=wood.ink)
            marks.append(text.translate(k * pitch, 18 if hanging else 36).named(f"numeral[{k}]"))
        return marks

    def _writing(self, theme: Theme, metal: Material, size: int | None) -> tuple[Node, Node]:
        number = theme.text(str(size or "?"), 18, bold=True, fill=metal.ink)
        unit = theme.text(self.unit, 15, fill=metal.ink)
        return number.translate(0, 34).named("size"), unit.translate(0, 63).named("unit")


class Level(NamedTuple):
    weights: int
    reach: int  # marks on each side of a central pivot
    numbering: str
    off_centre: bool = False

    def __str__(self) -> str:
        origin = "the pivot" if self.numbering == "pivot" else "the beam's left end"
        marks = "must be counted" if self.numbering == "none" else f"are numbered from {origin}"
        pivot = ", and the pivot is off centre" if self.off_centre else ""
        return f"{self.weights} weights; the marks {marks}{pivot}."


def bare_beam(rng: Rng, level: Level) -> Lever:
    shift = rng.choice((-2, -1, 1, 2)) * level.off_centre
    left, right = level.reach + shift, level.reach - shift
    return Lever((), left, right, level.numbering, rng.choice(("kg", "N")))


def unbalanced(rng: Rng, level: Level, size: int) -> tuple[Lever, int, dict[int, Weight]]:
    """A beam, a free mark, and for several sizes of weight there another that balances it all.

    `size` is among them. The two never mirror each other, which would need no arithmetic.
    """
    bare = bare_beam(rng, level)
    marks = bare.free
    while True:
        mark, *taken = rng.sample(marks, level.weights - 1)
        known = tuple(Weight(offset, rng.choice(SIZES)) for offset in taken)
        beam, counterweights = replace(bare, weights=known), {}
        free = [k for k in rng.shuffled(marks) if abs(k) != abs(mark) and k not in taken]
        for tried in SIZES:
            due = -beam.moment - tried * mark
            if offset := next((k for k in free if due % k == 0 and 0 < due // k <= _HEAVIEST), 0):
                counterweights[tried] = Weight(offset, due // offset)
        if size in counterweights and len(counterweights) > 1:
            return beam, mark, counterweights


def read_lever(sight: Sight) -> Lever:
    """Places are counted in marks from the one at the pivot."""
    ticks = sorted(sight.all("tick"), key=lambda tick: tick.center)
    if len(ticks) < 3:
        raise Unreadable("the beam has too few marks")
    pitch = (ticks[-1].center[0] - ticks[0].center[0]) / (len(ticks) - 1)
    pivot = sight.one("pivot").center[0]

    def place(thing: Sight, slack: float = 0.02) -> int:
        return whole((thing.center[0] - pivot) / pitch, f"the place of {thing}", slack)

    marks = {place(tick): tick for tick in ticks}
    left, right = -min(marks), max(marks)
    numerals = {place(numeral, 0.15): numeral.number for numeral in sight.all("numeral")}
    schemes = {"pivot": {k: abs(k) for k in marks}, "end": {k: k + left for k in marks}, "none": {}}
    numbering = only((name for name in schemes if schemes[name] == numerals), "way of numbering")
    cords = [shapely.LineString(cord) for part in sight.all("cords") for cord in part.outlines]
    weights = []
    for load in sorted(sight.all("weight"), key=place):
        offset, size = place(load), load.one("size")
        held = [load.shape, *(cord for cord in cords if cord.distance(load.shape) < 1)]
        if offset not in marks or min(map(marks[offset].shape.distance, held)) > 4:
            raise Unreadable(f"{load} neither stands on a mark nor hangs from one")
        weights.append(Weight(offset, None if size.text == "?" else int(size.number)))
    unit = only({load.one("unit").text for load in sight.all("weight")}, "unit")
    return Lever(tuple(weights), left, right, numbering, unit, len(sight.all("stay")) == 2)


def _blank(theme: Theme, metal: Material, width: float, *, hanging: bool) -> Node:
    """A weight from its top down, with a ring to hang by or a notch over the mark it stands on."""
    half, edge = width / 2, Stroke(metal.edge, theme.line_width, join="round")
    if theme.pick("lever.weight_shape", ("block", "tapered")) == "block":
        body = Path.rect(-half, 0, width, _TALL, 7)
    else:
        body = Path.polygon([(-0.8 * half, 0), (0.8 * half, 0), (half, _TALL), (-half, _TALL)])
    ring = Shape(Path.circle(11, (0, -9)), stroke=Stroke(theme.palette.ink, 3))
    notch = Shape(Path.polygon([(-6, _TALL - 10), (6, _TALL - 10), (0, _TALL)]), fill=metal.ink)
    solid = Shape(body, fill=metal.base, stroke=edge)
    return Group(ring, solid) if hanging else Group(solid, notch)


def _stay(theme: Theme, top: int, bottom: int) -> Node:
    """An upright dashed line, with a whole dash at each end."""
    gaps = (bottom - top) // 18
    ys = (top + (bottom - top - 11) * i / gaps for i in range(gaps + 1))
    return Shape(Path.joined(Path.rect(-1.5, y, 3, 11) for y in ys), fill=theme.palette.ink)


def _support(theme: Theme, design: str) -> Node:
    """What the beam turns on. It meets the beam at x = 0."""
    page, y = theme.palette, _FIXED[design]
    outline = {
        "seesaw": f"M0 {_DEPTH} L95 {y} H-95 Z",
        "stand": f"M0 {_DEPTH} l13 30 L22 {y - 34} L110 {y - 16} V{y} H-110 v-16 L-22 {y - 34} "
        f"L-13 {_DEPTH + 30} Z",
        "hung": f"M-46 {y} h92 v12 L5 {y + 44} V-27 H-5 V{y + 44} L-46 {y + 12} Z",
    }[design]
    pen = Stroke(page.ink, theme.line_width, join="round")
    body = Shape(Path.from_svg(outline), fill=page.accent.mix(page.surface, 0.55), stroke=pen)
    eye = Shape(Path.circle(13, (0, -14)), stroke=Stroke(page.ink, 4))
    return Group(body, eye) if design == "hung" else body


def _ground(theme: Theme, beam: Box, y: float) -> Node:
    """A hatched floor, or above the beam a ceiling."""
    x0, x1, depth = int(beam.x0) - 10, int(beam.x1) + 10, 13 if y > 0 else -13
    hatches = " ".join(f"M{x} {y} l-13 {depth}" for x in range(x0 + 13, x1, 20))
    return Group(
        Shape(Path.from_svg(hatches), stroke=Stroke(theme.palette.rule, 1.4)),
        Shape(Path.line((x0, y), (x1, y)), stroke=Stroke(theme.palette.ink, theme.line_width)),
    )
