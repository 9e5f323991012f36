"""The instrument round the screen: analogue, digital, or a textbook's diagram."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts.backing import rectangle
from scenes.parts.cases import part
from scenes.parts.controls import BLACK, STEEL, boss, feet, knob, rotary
from scenes.parts.markings import Lettering
from scenes.physics.oscilloscope import screen
from scenes.physics.oscilloscope.screen import DASH, GAP, REACH, TICKS, WIDTH, Wave
from scenes.reading.evidence import Difference, Legible, Pointing
from scenes.reading.projection import BoxOf, Each, FrameOf
from scenes.reading.states import unseen
from scenes.style.palettes import Material
from scenes.style.theme import ENGRAVING_FONTS, Theme

VOLTS_PER_DIVISION = MS_PER_DIVISION = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)

# The screen, its grid lines, its centre lines, and the two traces.
_SCREENS = {
    "green": "#0b2416 #629c7a #a3d0b4 #7dffa8 #ffc078",
    "blue": "#0a2230 #6096ac #a3cbda #8ff3ff #ffd27a",
    "black": "#07080a #878d98 #bcc2cb #ffe53d #4de1ff",
    "navy": "#0a1433 #7a89ba #b8c1e0 #ffe53d #ff9cf0",
}
_CASES = ("white plastic", "satin", "blued steel", "black oxide")


class _Setting(NamedTuple):
    name: str  # CH1, CH2 or time
    value: float

    def written(self, value: float) -> str:
        unit, small = ("ms", "µs") if self.name == "time" else ("V", "mV")
        return f"{value:g} {unit}" if value >= 0.1 else f"{1000 * value:g} {small}"


@dataclass(frozen=True)
class Oscilloscope:
    """CH1 is solid and CH2 dashed. `volts` (one for each wave) and `ms` are per division.

    A `compact` one leaves room on the page for option cards.
    """

    waves: tuple[Wave, ...]
    volts: tuple[float, ...]
    ms: float
    compact: bool = unseen(False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.waves) == len(self.volts) <= 2:
            raise ValueError("an oscilloscope shows one or two waves, each with its own volts")
        if not ({*self.volts} <= {*VOLTS_PER_DIVISION} and self.ms in MS_PER_DIVISION):
            raise ValueError(f"settings are among {MS_PER_DIVISION}, not {(*self.volts, self.ms)}")

    @staticmethod
    def trace(channel: int | str = "*") -> str:
        """The role of a trace, counting from 1. See `screen.traces` for its anchors."""
        return f"**/trace[CH{channel}]"

    @staticmethod
    def setting(name: str = "*") -> str:
        """The role of the words that give the setting of "CH1", "CH2" or "time"."""
        return f"**/setting[{name}]/**/legend[range]"

    @staticmethod
    def tick(axis: str, divisions: float | str = "*") -> str:
        """The role of a tick on the "x" or "y" centre line."""
        return f"**/{axis}_axis/tick[{divisions}]"

    GRATICULE = "**/graticule"
    KNOB_MARKS = "**/setting[*]/**/mark"  # only an analogue one has any

    def notes(self) -> Notes:
        return Notes(
            evidence=[
                Pointing(self.trace()),
                Legible(self.setting()),
                Pointing(self.KNOB_MARKS, optional=True),
                Difference("half a tick", (self.tick("x", 0), self.tick("x", 0.2)), share=0.5),
            ],
            facts={
                "waves": [*map(asdict, self.waves)],
                "ticks_per_division": TICKS,
                "volts_per_division": [*self.volts],
                "ms_per_division": self.ms,
            },
            render_map={
                "trace_bboxes_px": Each(BoxOf(self.trace())),
                "graticule_bbox_px": FrameOf(self.GRATICULE),
            },
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("oscilloscope.design", ("analogue", "digital", "diagram"))
        ticks = (12,) if theme.compact else (12, 13)
        tick = 10 if self.compact else theme.pick("oscilloscope.tick", ticks)
        view = Box(0, -REACH * tick, WIDTH * tick, REACH * tick)
        page = theme.palette
        colors = [page.surface, page.rule, page.rule.mix(page.ink, 0.5), page.accent, page.ink]
        if design != "diagram":
            names = ("green", "blue") if design == "analogue" else ("black", "navy")
            colors = [*map(Color.of, _SCREENS[theme.pick("oscilloscope.screen", names)].split())]
        ground, lines, marks, *beams = colors
        settings = [_Setting(f"CH{i}", volts) for i, volts in enumerate(self.volts, 1)]
        settings.append(_Setting("time", self.ms))
        if design == "diagram":
            frame = Box(-30, view.y0 - 26, view.x1 + 30, view.y1 + 64)
            sheet = Shape(
                rectangle(frame, 14), fill=ground, stroke=Stroke(page.ink, theme.line_width)
            )
            words = Lettering(theme.font, page.ink, bold=True, compact=theme.compact)
            body = Group(sheet, _readouts(settings, view, words, beams), frame=frame)
        else:
            case = theme.material("oscilloscope.case", _CASES)
            font = theme.pick("oscilloscope.font", ENGRAVING_FONTS)
            words = Lettering(font, case.ink, compact=theme.compact)
            if design == "analogue":
                grip = theme.pick("oscilloscope.grip", ("bar", "beak"))
                body = _analogue(settings, view, ground, case, words, grip)
            else:
                status = _readouts(settings, view, words.inked("#f2f4f8"), beams)
                shell = _digital(view, ground, case, words)
                body = Group(shell, status, frame=shell.frame)
        width = theme.uniform("oscilloscope.beam", 2.6, 3.2)
        signals = screen.traces(self.waves, tick, beams, width)
        return Group(body, screen.graticule(tick, lines, marks), signals, frame=body.frame)


def _key(name: str, color: Color) -> Node:
    """A sample of a channel's line, which ends at the origin."""
    pen = Stroke(color, 3, dash=(DASH - 1, GAP - 1) if name == "CH2" else ())
    return Shape(Path.line((-34, 0), (0, 0)), stroke=pen).named("key")


def _readouts(settings: list[_Setting], view: Box, words: Lettering, beams: list[Color]) -> Node:
    """The settings in a row under the graticule."""
    parts, cell = [], view.width / len(settings)
    for i, setting in enumerate(settings):
        keyed = len(settings) > 2 and setting.name != "time"
        name = "Time" if setting.name == "time" else setting.name
        label = f"{name}: {setting.written(setting.value)}/div"
        text = words(label, 18 if words.compact else 15, cell - 14 - 42 * keyed)
        key = [_key(name, beams[i]).translate(text.anchor("left")[0] - 8)] if keyed else []
        readout = Group(*key, text.named("legend[range]")).named(f"setting[{setting.name}]")
        parts.append(readout.translate(cell * (i + 0.5) + 21 * keyed, view.y1 + 32))
    return Group(*parts)


def _shell(outline: Box, glass: Box, ground: Color, case: Material, corner: float) -> Group:
    """A case on its feet, with a screen in a black bezel."""
    return Group(
        feet(0.38 * outline.width).translate(outline.center[0], outline.y1),
        part(rectangle(outline, 18), case),
        part(rectangle(glass.grown(12), corner + 8), BLACK, BLACK.shade),
        Shape(rectangle(glass, corner), fill=ground),
        frame=outline._replace(y1=outline.y1 + 19).grown(1),
    )


def _socket() -> Node:
    """A BNC input."""
    return Group(
        boss(22, STEEL),
        Shape(Path.circle(12), fill="#f4f4ee", stroke=Stroke(STEEL.edge, 1.4)),
        Shape(Path.circle(3.5), fill=BLACK.edge),
    )


def _over(control: Node, label: str, words: Lettering) -> Node:
    return Group(control, words(label, 12).translate(0, 39)).named(f"control[{label}]")


def _analogue(
    settings: list[_Setting], view: Box, ground: Color, case: Material, words: Lettering, grip: str
) -> Group:
    """A tube, with a rotary switch for each setting beside it."""
    top = view.y0 - 46
    outline = Box(-46, top, view.x1 + 340, max(view.y1 + 126, top + 218 * len(settings) + 20))
    pitch, switches = (outline.height - 20) / len(settings), []
    for i, setting in enumerate(settings):
        switch = _switch(setting, words, grip, pitch - 8, keyed=len(settings) > 2)
        switches.append(switch.translate(view.x1 + 184, top + 10 + pitch * (i + 0.5)))
    small = [knob(20).rotate(-40), knob(20).rotate(25), _socket(), _socket()]
    labels = "INTENSITY", "FOCUS", "CH1", "CH2" if len(settings) > 2 else "EXT TRIG"
    controls = (
        _over(control, label, words).translate(view.width * (i + 0.5) / 4, view.y1 + 68)
        for i, (control, label) in enumerate(zip(small, labels, strict=True))
    )
    shell = _shell(outline, view.grown(16), ground, case, 24)
    return Group(shell, *switches, *controls, frame=shell.frame)


@lru_cache(maxsize=16)
def _switch(setting: _Setting, words: Lettering, grip: str, height: float, *, keyed: bool) -> Node:
    timed = setting.name == "time"
    title = words("TIME/DIV" if timed else f"{setting.name} VOLTS/DIV", 14)
    if keyed and not timed:
        key = _key(setting.name, words.ink).translate(title.anchor("left")[0] - 8)
        heading = Group(title, key).translate(21, -84)
    else:
        heading = Group(title).translate(0, -84)
    # As on a real one, it turns clockwise to finer ranges, between stops at the bottom.
    labels = ["", *map(setting.written, reversed(MS_PER_DIVISION if timed else VOLTS_PER_DIVISION))]
    return Group(
        Shape(Path.rect(-144, -height / 2, 288, height, 8), stroke=Stroke(words.ink, 1)),
        heading,
        rotary(labels, setting.written(setting.value), words, 30, grip).translate(0, 26),
    ).named(f"setting[{setting.name}]")


@lru_cache(maxsize=16)
def _digital(view: Box, ground: Color, case: Material, words: Lettering) -> Group:
    """A flat screen with room for a status line, beside soft keys and endless knobs."""
    glass = Box(-16, view.y0 - 16, view.x1 + 16, view.y1 + 58)
    outline = Box(-48, glass.y0 - 32, view.x1 + 310, glass.y1 + 32)
    soft = part(Path.rect(0, -14, 34, 28, 5), case, case.shade)
    parts: list[Node] = [soft.translate(view.x1 + 42, view.height * i / 5) for i in range(-2, 3)]
    wheel = Group(boss(24, case), boss(16, STEEL))
    button = part(Path.rect(-30, -6, 60, 26, 6), case, case.shade)
    rows = (
        (button, "AUTO", "RUN"),
        (wheel, "VOLTS", "TIME"),
        (wheel, "POSITION", "TRIGGER"),
        (_socket(), "CH1", "CH2"),
    )
    for i, (control, *labels) in enumerate(rows):
        y = glass.y0 + glass.height * (i + 0.4) / len(rows)
        parts += (
            _over(control, label, words).translate(view.x1 + 136 + 108 * j, y)
            for j, label in enumerate(labels)
        )
    shell = _shell(outline, glass, ground, case, 3)
    return Group(shell, *parts, frame=shell.frame)
