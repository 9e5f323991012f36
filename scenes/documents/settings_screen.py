"""A program's settings: windows of switches, tick boxes and sliders, some nested under others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.documents.boxes import BOXES_SHOWN, boxes, read_boxes
from scenes.documents.printing import Press, level_with
from scenes.meaning.notes import Notes
from scenes.meaning.words import listed
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_LABELS = (
    "Alarms Alerts Archive Autosave Backup Badges Banners Battery Beeps Borders Cache Calls Camera "
    "Captions Chat Clock Compass Contacts Contrast Cookies Cursor Dimming Drafts Echo Filters "
    "Flash Fonts Gestures Grid Haptics Hints History Hotspot Icons Inbox Keypad Layers Location "
    "Mail Maps Margins Menus Motion Music News Notes Photos Pointer Previews Printing Proxy Radio "
    "Ringer Roaming Rotation Rulers Scanner Search Sensors Shadows Sharing Sounds Speech Spelling "
    "Sync Timers Toolbar Updates Video Weather Zoom Logging"
)
_WIDTH, _HEIGHT, _INDENT, _TRACK = 312, 42, 22, 138  # px: of a row, a nesting and a slider
_TICK = Path.from_svg("M-6 0 L-2 5 L6 -5")


class Level(NamedTuple):
    columns: int
    rows: int
    depth: int
    notches: int  # on a slider
    spaces: int  # presses of the space bar
    hours: int = 0  # boxes in a schedule

    def __str__(self) -> str:
        return (
            f"{self.columns} × {self.rows} settings, nested up to {self.depth} deep. Sliders have "
            f"{self.notches} notches, and Space is pressed {self.spaces} times."
        ) + (f" Schedules have {self.hours} boxes." if self.hours else "")


class Control(NamedTuple):
    label: str
    value: int  # from 0, which is off or the leftmost notch
    notches: int = 2  # 2 is a switch or a tick box
    depth: int = 0
    hours: str = ""  # if it is a schedule: a digit for each of its boxes, 1 where that is filled

    def __str__(self) -> str:
        if self.hours:
            return f"filled at boxes {listed(i for i, bit in enumerate(self.hours, 1) if int(bit))}"
        return f"at notch {self.value + 1}" if self.notches > 2 else ("off", "on")[self.value]


@dataclass(frozen=True)
class Settings:
    """Each window's controls run down one column of `rows`, and then down the next."""

    windows: dict[str, tuple[Control, ...]]  # by title
    rows: int
    focus: str | None = None

    @staticmethod
    def role(label: str, window: int = 0) -> str:
        return f"**/window[{window}]/**/control[{label}]"

    def notes(self) -> Notes:
        evidence = [Legible(("**/label[*]", "**/title")), Shown("**/control[*]")]
        boxed = any(control.hours for window in self.windows.values() for control in window)
        return Notes(evidence=[*evidence, *BOXES_SHOWN * boxed])

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("settings.design", ("tablet", "desktop", "web"))
        press, windows = Press(theme), []
        for i, (title, controls) in enumerate(self.windows.items()):
            starts = range(0, len(controls), self.rows)
            frame = Box(-8, -58, len(starts) * _WIDTH + 8, self.rows * _HEIGHT + 14)
            columns = (
                Group(*self._column(press, design, controls[start : start + self.rows]))
                .translate(k * _WIDTH)
                .named(f"column[{k}]")
                for k, start in enumerate(starts)
            )
            window = Group(*_chrome(press, design, frame, title), *columns)
            windows.append(window.translate(i * (frame.width + 26)).named(f"window[{i}]"))
        return Group(*windows)

    def _column(self, press: Press, design: str, controls: Sequence[Control]) -> Iterator[Node]:
        page, right, foot = press.page, _WIDTH - 8, len(controls) * _HEIGHT
        card = Box(8, 0, right, foot)
        yield press.panel(card, page.surface, page.rule, 10 * (design == "tablet"))
        if design == "web":
            yield from press.bands(9, right - 1, range(_HEIGHT, foot, 2 * _HEIGHT), _HEIGHT - 1)
        else:
            yield press.across(20, right - 12, range(_HEIGHT, foot, _HEIGHT), press.faint, 1)
        for row, control in enumerate(controls):
            x, y, label = 22 + control.depth * _INDENT, (row + 0.5) * _HEIGHT, control.label
            children = [k for k in branch(controls, row) if controls[k].depth == control.depth + 1]
            if children:
                ys = [(k + 0.5) * _HEIGHT for k in children]
                stem = [(x + 6, y + 15), (x + 6, ys[-1])]
                twigs = ([(x + 6, end), (x + 17, end)] for end in ys)
                tree = press.rules([stem, *twigs], page.rule.mix(page.ink, 0.5))
                yield tree.named(f"tree[{row}]")
            yield press.text(label, x, y, "left").named(f"label[{label}]")
            widget = _widget(press, design, control)
            yield widget.translate(right - 16, y).named(f"control[{label}]")
            if label == self.focus:
                ring = Path.rect(x - 6, y - 18, right - 2 - x, 36, 6)
                yield Shape(ring, stroke=Stroke(page.accent, 3)).named("focus")


def _chrome(press: Press, design: str, frame: Box, title: str) -> Iterator[Node]:
    page, bar = press.page, Box(*frame[:3], -16)
    yield press.panel(frame, page.tint, page.ink, 16 * (design == "tablet"))
    if design != "tablet":
        yield press.panel(bar, page.accent if design == "desktop" else page.surface, page.ink)
    ink, x = page.surface if design == "desktop" else page.ink, frame.x1 - 30
    yield press.text(title, 20, -35, "left", bold=True, height=15, fill=ink).named("title")
    if design == "desktop":
        close = [((x, -43), (x + 12, -31)), ((x, -31), (x + 12, -43))]
        yield press.rules([*close, ((x - 32, -33), (x - 19, -33))], ink, 2)
    else:
        yield press.across(x - 8, x + 10, (-42, -36, -30), ink, 2)


def _widget(press: Press, design: str, control: Control) -> Node:
    """It lies to the left of x = 0."""
    if control.hours:
        return boxes(press, control.hours).translate(-_TRACK / 2 - 4)
    if control.notches > 2:
        return _slider(press, control)
    return _box(press, control) if design == "desktop" else _switch(press, control)


def _switch(press: Press, control: Control) -> Node:
    page, on = press.page, control.value
    track = press.panel(Box(-46, -12, 0, 12), page.accent if on else page.surface, page.ink, 12)
    knob = Shape(Path.circle(8), fill=page.surface if on else page.ink)
    return Group(track.named("track"), knob.translate(-12 if on else -34).named("knob"))


def _box(press: Press, control: Control) -> Node:
    box = press.panel(Box(-22, -11, 0, 11), press.page.surface, press.page.ink, 3).named("box")
    tick = Shape(_TICK, stroke=Stroke(press.page.accent, 3, cap="round", join="round"))
    return Group(box, *[tick.translate(-11).named("tick")] * control.value)


def _slider(press: Press, control: Control) -> Node:
    xs = [_TRACK * (k / (control.notches - 1) - 1) - 4 for k in range(control.notches)]
    thumb = Shape(Path.from_svg("M-5 -13 H5 V-1 L0 5 L-5 -1 Z"), fill=press.page.accent)
    return Group(
        press.across(xs[0], xs[-1], [-5], press.page.rule, 4).named("track"),
        press.rules([((x, 7), (x, 14)) for x in xs]).named("notches"),
        thumb.translate(xs[control.value]).named("thumb"),
    )


def branch(controls: Sequence[Control], place: int) -> list[int]:
    """The places of all that is nested under a control, at any depth."""
    later = range(place + 1, len(controls))
    return [*takewhile(lambda k: controls[k].depth > controls[place].depth, later)]


def reachable(controls: Sequence[Control]) -> list[int]:
    """The places of the controls that are not nested under one that is off."""
    off = (place for place, control in enumerate(controls) if not control.value)
    cut = {k for place in off for k in branch(controls, place)}
    return [k for k in range(len(controls)) if k not in cut]


def labels(rng: Rng, count: int) -> list[str]:
    return rng.sample(_LABELS.split(), count)


def nested_switches(blank: Rng, rng: Rng, level: Level) -> tuple[Control, ...]:
    controls, depth = [], 0
    for place, label in enumerate(labels(blank, level.columns * level.rows)):
        depth = max(0, min(level.depth, depth + rng.choice((1, 1, 1, 0, 0, -1, -2))))
        depth = depth if place % level.rows else 0
        controls.append(Control(label, int(rng.below(3) > 0), depth=depth))
    return tuple(controls)


def _setting(control: Sight) -> tuple[int, int]:
    """Its value, and how many it may take."""
    if control.all("box"):
        return len(control.all("tick")), 2
    track = control.one("track")
    if not control.all("notches"):
        return int(control.one("knob").center[0] > track.center[0]), 2
    xs = sorted(notch[0][0] for notch in control.one("notches").outlines)
    thumb = control.one("thumb").center[0]
    return only((k for k, x in enumerate(xs) if abs(x - thumb) < 2), "notch at a thumb"), len(xs)


def read_settings(sight: Sight) -> Settings:
    """A control is nested under each label from which a tree line passes down to it."""
    windows, heights = {}, set()
    focused: list[str] = []
    for window in sight.all("window"):
        found = []
        for column in sorted(window.all("column"), key=lambda column: column.center):
            names, controls = column.all("label"), column.all("control")
            depths = dict.fromkeys(names, 0)
            for tree in sorted(column.all("tree"), key=lambda tree: tree.box.y0):
                above = only((n for n in names if 0 < tree.box.y0 - n.center[1] < 24), "parent")
                twigs = [line[0][1] for line in tree.outlines if abs(line[0][1] - line[1][1]) < 1]
                for y in twigs:
                    child = only((n for n in names if abs(n.center[1] - y) < 8), "nested label")
                    depths[child] = depths[above] + 1
            if len(names) != len(controls):
                raise Unreadable("a control has no label")
            for name in names:
                control = only(level_with(name, controls), f"control for {name}")
                setting = (0, 2) if (hours := read_boxes(control)) else _setting(control)
                found.append(Control(name.text, *setting, depths[name], hours))
            heights.add(len(names))
            focused += (n.text for ring in column.all("focus") for n in level_with(ring, names))
        windows[window.one("title").text] = tuple(found)
    return Settings(windows, only(heights, "length of column"), focused[0] if focused else None)
