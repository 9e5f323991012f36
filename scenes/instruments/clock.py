"""Clocks for questions about time: one alone, two side by side, or one in a mirror."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, column, pad, row
from scenes.instruments.clock_design import Clock
from scenes.instruments.clock_reading import Hands, read_clock
from scenes.instruments.clock_times import (
    CLEARANCE,
    TURN,
    Level,
    Slip,
    apart,
    clear_times,
    opening,
    pick_design,
    pick_tilt,
    pick_time,
    pinned_time,
    written,
)
from scenes.instruments.figure import Instrument
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.types.clocks import CLOCK
from scenes.instruments.worked import worked
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, Step
from scenes.parts.cases import Window, bezel
from scenes.parts.units import Number
from scenes.reading.evidence import Difference, Evidence, Legible, Pointing
from scenes.reading.pixels import View
from scenes.reading.projection import AnchorOf, BoxOf, SetOf
from scenes.reading.sight import Sight, only
from scenes.style.theme import Theme

HOUR_HAND, MINUTE_HAND = "**/instrument/**/hour_hand", "**/instrument/**/minute_hand"
_SHRINK = 0.82  # of a clock that shares its picture


def clock(
    time: Number | str, design: str = "wall", *, seconds: bool = False, slip: int = 0, tilt: int = 0
) -> Instrument:
    """A clock at "H:MM", "H:MM:SS" or some minutes past twelve, with a second hand or without.

    With a `slip`, its hour hand is that many minutes ahead of its minute hand. With a `tilt`, the
    whole clock is turned that many degrees clockwise.
    """
    return Instrument("clock", time, design=_fitted(design, seconds, slip, tilt % 360))


@lru_cache(maxsize=256)
def _fitted(design: str, seconds: bool, slip: int, tilt: int) -> Clock:
    if design not in CLOCK:
        raise ValueError(f"a clock is one of {', '.join(CLOCK)}, not {design!r}")
    return CLOCK[design].fitted(seconds=seconds, slip=slip, tilt=tilt)


def _design(face: Instrument) -> str:
    """A fitted clock has lost its design's name, but keeps its case, which no other design has."""
    assert isinstance(face.built, Clock)
    return next((name for name in CLOCK if CLOCK[name].case is face.built.case), face.design)


def _tilt(face: Instrument) -> int:
    assert isinstance(face.built, Clock)
    return face.built.tilt


def hands_of(face: Instrument) -> Hands:
    hours, minutes, *seconds = face.values
    return Hands(hours, minutes, seconds[0] if seconds else None, tilt=_tilt(face))


def hand_notes(face: Instrument, at: str = "**/instrument") -> Notes:
    """For a clock that need not show any time. The annotation marks its hands."""
    roles = Roles(face, at)
    tips = {f"{r.indicator}_tip": AnchorOf(roles(r.indicator), "tip") for r in face.readouts}
    twelve = "The clock is turned, so find twelve from its numerals, and count from there."
    return Notes(
        prompt_keys={"scene": "tilted"} if _tilt(face) else {},
        solution=[Step(twelve, roles("hours"))] if _tilt(face) else (),
        annotation=BoxOf(roles.marked),
        evidence=[*_evidence(face, roles)],
        facts={"design": _design(face), "tilt_degrees": _tilt(face)},
        render_map={"witness_points_px": {"pivot": AnchorOf(roles("hour_hand"), "pivot"), **tips}},
        moving=roles.moving,
    )


def time_notes(
    face: Instrument, at: str = "**/instrument", conclusion: str = "The clock shows {}."
) -> Notes:
    """The same, with the time and the steps that read it."""
    roles, time = Roles(face, at), written(face.reading, seconds=len(face.readouts) == 3)
    (_, *steps, _), notes = worked(roles), hand_notes(face, at)
    return replace(
        notes,
        facts={**notes.facts, "time": time},
        solution=[*notes.solution, *steps, Step(conclusion.format(time), roles.marked)],
    )


def _evidence(face: Instrument, roles: Roles) -> Iterator[Evidence]:
    """Every hand, a minute mark beside the minute hand, and any numeral near the hour hand."""
    (hours, minutes, *_), (hour, minute, *_) = face.readouts, map(round, face.values)
    yield from (Pointing(roles(readout.indicator), share=0.25) for readout in face.readouts)
    # Every fifth mark lies under an hour mark, and the second hand may cover one more.
    near = [(minute + away) % 60 for away in (1, -1, 2, -2) if (minute + away) % 5]
    yield Legible(tuple(roles.tick(minutes, mark) for mark in near), least=1)
    yield Difference("half a minute", (roles.tick(minutes, 0), roles.tick(minutes, 1)), 1 / 2)
    numbered = sorted(hours.scale.numbered, key=lambda other: apart(30 * other, 30 * hour))
    if nearest := numbered[: len(face.readouts) + 1]:
        yield Legible(tuple(roles(f"hours/numeral[{other}]") for other in nearest), least=1)


@dataclass(frozen=True)
class ClockPair:
    """Two clocks, captioned "Start" and "End"."""

    start: Instrument
    end: Instrument

    START: ClassVar = "**/start/instrument"
    END: ClassVar = "**/end/instrument"
    CAPTIONS: ClassVar = "**/caption"

    def hands(self) -> tuple[Hands, Hands]:
        return hands_of(self.start), hands_of(self.end)

    def notes(self) -> Notes:
        start = time_notes(self.start, self.START, "It shows {}. Now read the End clock.")
        end = time_notes(self.end, self.END, "It shows {}.")
        times = {"start": start.facts["time"], "end": end.facts["time"]}
        first = Step("Read the Start clock first.", self.START)
        return Notes(
            annotation=SetOf(BoxOf, (f"{self.START}/**/hands", f"{self.END}/**/hands")),
            evidence=[*start.evidence, *end.evidence, Legible(self.CAPTIONS)],
            facts={"design": _design(self.start), **times},
            render_map={"start": start.render_map, "end": end.render_map},
            prompt_keys={"scene": "tilted_pair" if _tilt(self.start) else "pair"},
            solution=[first, *start.solution, *end.solution],
            moving=start.moving + end.moving,
        )

    def draw(self, theme: Theme) -> Node:
        above = theme.pick("clock.captions", ("above", "below")) == "above"
        halves = []
        for name, face in (("start", self.start), ("end", self.end)):
            caption = theme.text(name.title(), 26, bold=True).named("caption")
            nodes = [pad(face.draw(theme), 0).scale(_SHRINK), caption]
            halves.append(column(nodes[::-1] if above else nodes, 14, "origin").named(name))
        gaps = (12, 20) if theme.compact else (36, 64)
        return row(halves, theme.uniform("clock.gap", *gaps), "origin")


@dataclass(frozen=True)
class Mirrored:
    """A clock's reflection in a framed mirror."""

    clock: Instrument

    def hands(self) -> Hands:
        return replace(hands_of(self.clock), mirrored=True)

    def notes(self) -> Notes:
        notes = time_notes(self.clock, conclusion="The true time is {}.")
        reversal = "The mirror swaps left and right, so count the marks anticlockwise from twelve."
        steps = [Step(reversal), *notes.solution]
        scene = "tilted_mirrored" if _tilt(self.clock) else "mirrored"
        return replace(notes, prompt_keys={"scene": scene}, solution=steps)

    def draw(self, theme: Theme) -> Node:
        image = pad(self.clock.draw(theme), 0).scale(-_SHRINK, _SHRINK)
        box = image.layout_box or Box(0, 0, 1, 1)
        kind = theme.pick("mirror.frame", ("flat", "rolled", "stepped"))
        corner = theme.pick("mirror.corner", (4, 40) if theme.compact else (4, 40, 110))
        width, height = max(box.width + 90, 640), box.height + 70
        if theme.compact:
            width, height = box.width + 36, box.height + 32
        window = Window(round(width), round(height), corner)
        material = theme.material("mirror.material", ("wood", "brass", "steel", "copper"))
        glass = Color.of("#4d6675" if theme.palette.dark else "#cfe3ec")
        x, y, _ = window.half
        glints = (
            Shape(
                Path.line((-x, reach - y), (reach - x, -y)),
                stroke=Stroke(glass.mix("#fff", 0.4), width, cap="square"),
            )
            for reach, width in ((130, 26), (176, 9))
        )
        glint = Group(*glints, clip=window.path())
        mirror = Group(
            Shape(window.path(0.5), fill=glass),
            glint,
            glint.rotate(180),
            bezel(window, kind, 22, material),
        )
        return Group(mirror.translate(*box.center).named("mirror"), image)


def set_clock(rng: Draw, level: Level, suits: Callable[[int], object]) -> Instrument:
    """A twin is never the mirror image, whose hands make the same angle."""
    design, times = pick_design(rng, level), clear_times(level.step)
    time = pick_time(rng, [*filter(suits, times)] or times)
    time = rng.vary(time, [other for other in times if other != TURN - time])
    return clock(time, design, tilt=pick_tilt(rng, level, design))


def set_slipped(rng: Draw, level: Slip) -> Instrument:
    design = pick_design(rng, level.dial)
    slip = rng.integer(level.least, 30) * rng.choice((-1, 1))
    time = rng.choice(clear_times(level.dial.step, slip))
    consistent = rng.vary(rng.pinned("consistent", rng.choice(("yes", "no"))), ("yes", "no"))
    tilt = pick_tilt(rng, level.dial, design)
    return clock(time, design, slip=0 if consistent == "yes" else slip, tilt=tilt)


def set_seconds(rng: Draw, level: Level) -> Instrument:
    design = pick_design(rng, level, without=("tower",))
    # In the course of a minute, its hand may close on the hour hand by 5.5°.
    minute = rng.choice([t for t in clear_times(level.step) if opening(t + 1) >= CLEARANCE])
    pinned = pinned_time(rng, form="H:MM:SS")
    minute = minute if pinned is None else int(pinned)
    clear = [
        s
        for s in range(0, 51, level.step)  # any later, the minute hand would seem to be on a mark
        if min(apart(6 * s, (minute + s / 60) * rate) for rate in (0.5, 6)) >= CLEARANCE
    ]
    second = rng.vary(rng.choice(clear) if pinned is None else int(pinned % 1 * 60), clear)
    return clock(
        minute + Fraction(second, 60), design, seconds=True, tilt=pick_tilt(rng, level, design)
    )


def set_pair(rng: Draw, level: Level) -> ClockPair:
    """The end is fewer minutes past its hour than the start, so an hour must be borrowed."""
    design, times = pick_design(rng, level, without=("mantel", "tower")), clear_times(level.step)
    taken = pinned_time(rng, "end")
    start = pick_time(rng, [time for time in times if time != taken and time % 60], "start")
    others = [time for time in times if time != start]
    end = pick_time(rng, [time for time in others if time % 60 < start % 60] or others, "end")
    if start == end:
        raise ValueError(f"start and end must differ, and both are {written(start)}")
    shown = start, rng.vary(end, others)
    return ClockPair(*(clock(time, design, tilt=pick_tilt(rng, level, design)) for time in shown))


def set_apart(rng: Draw, level: Level, gaps: Iterable[int]) -> ClockPair:
    """The end is one of some numbers of minutes after the start."""
    design, times = pick_design(rng, level, without=("mantel", "tower")), clear_times(level.step)
    start = rng.choice(times)
    end = rng.decide(sorted({(start + gap) % TURN for gap in gaps}.intersection(times)))
    return ClockPair(*(clock(t, design, tilt=pick_tilt(rng, level, design)) for t in (start, end)))


def set_mirrored(rng: Draw, level: Level) -> Mirrored:
    design = pick_design(rng, level, without=("tower",))
    lopsided = [time for time in clear_times(level.step) if time % 60]
    time = rng.vary(pick_time(rng, lopsided), lopsided)
    return Mirrored(clock(time, design, tilt=pick_tilt(rng, level, design)))


def read_pair(sight: Sight) -> tuple[Hands, Hands]:
    """Each clock stands over or under its caption."""

    def captioned(words: str) -> Hands:
        x, _ = only((c for c in sight.all("caption") if c.text == words), words).center
        faces = (face for face in sight.all("instrument") if face.box.x0 < x < face.box.x1)
        return read_clock(only(faces, f"{words} clock"))

    return captioned("Start"), captioned("End")


def measure_hands(view: View, figure: object, at: str = "**/instrument") -> Hands:
    """From the pixels. The fastest hand rests on a mark."""
    readouts = clock(0, seconds=bool(view.scene.select(f"{at}/**/second_hand"))).readouts
    hours, minutes, *seconds = (Fraction(measured(view, [r], at)) / r.weight for r in readouts)
    return Hands(hours, minutes, round(seconds[0])) if seconds else Hands(hours, round(minutes))


def measure_pair(view: View, pair: ClockPair) -> tuple[Hands, Hands]:
    return measure_hands(view, pair, pair.START), measure_hands(view, pair, pair.END)
