"""Engraved music. Lengths are staff spaces, down from a staff's middle line."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from scenegraph import Group, Node, Path, Shape
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.science.music import LETTERS, MIDDLE_C, WHOLE, Bar, Note, signature
from scenes.science.music_glyphs import glyph, recognised
from scenes.style.theme import Theme

_CLEFS = {"treble": ("G", -2), "bass": ("F", 2), "alto": ("C", 0), "tenor": ("C", 2)}
_SIGNS = {-1: "flat", 0: "natural", 1: "sharp"}
_FLAGS = {12: 1, 6: 2}  # by ticks
_SPACE, _WIDEST, _TALLEST = 14.5, 1310, 980  # px
_MARGIN = 1.5
_STEM = 0.57  # from the middle of a head


@dataclass(frozen=True)
class Score:
    """Each staff has its own clef, key signature and time signature."""

    bars: tuple[Bar, ...]
    across: int  # bars on a staff

    @property
    def has_numbers(self) -> bool:
        return any(note.label for bar in self.bars for note in bar.notes)

    def asked(self) -> list[tuple[Bar, int, str]]:
        """The numbered notes, or else all: each one's bar, its place there, and its head's role."""
        numbered = self.has_numbers
        return [
            (bar, place, f"**/bar[{number}]/note[{place}]/head")
            for number, bar in enumerate(self.bars)
            for place, note in enumerate(bar.notes)
            if (note.label if numbered else note.step is not None)
        ]

    def notes(self) -> Notes:
        bars = [
            {**vars(bar), "notes": [[n.ticks, n.step, n.sign, n.label] for n in bar.notes]}
            for bar in self.bars
        ]
        tags = Legible("**/tag[*]/label", optional=True)
        return Notes(evidence=[tags, Detail("**/staff[*]", 0.9)], facts={"bars": bars})

    def draw(self, theme: Theme) -> Node:
        engraver, starts = _Engraver(theme), range(0, len(self.bars), self.across)
        staves = [self.bars[start : start + self.across] for start in starts]
        width = max(40, *map(_length, staves))
        headroom = 2.6 * (self.has_numbers or bool(self.bars[0].label))
        steps = (abs(note.step or 0) for bar in self.bars for note in bar.notes)
        apart = 2.9 + headroom + max(7.5, *steps)
        space = min(_SPACE, _WIDEST / (width + 2 * _MARGIN), _TALLEST / (len(staves) * apart))
        drawn = (
            engraver.staff(bars, start, width)
            .translate(_MARGIN, (row + 0.5) * apart + headroom / 2)
            .scale(space)
            .named(f"staff[{row}]")
            for row, (start, bars) in enumerate(zip(starts, staves, strict=True))
        )
        size = (width + 2 * _MARGIN) * space, (len(staves) * apart + 0.6) * space
        return diagram.panel(theme, size, *drawn)


def _key_steps(bar: Bar) -> list[int]:
    """A key signature's signs lie within seven steps, whose lowest is fixed by custom."""
    lowest = {"treble": (-3, -1), "bass": (-5, -3), "alto": (-4, -2), "tenor": (-2, -2)}
    low, c = lowest[bar.clef][bar.key > 0], MIDDLE_C[bar.clef]
    return [low + (c + LETTERS.index(letter) - low) % 7 for letter in signature(bar.key)]


def _opening(bars: Sequence[Bar], place: int) -> tuple[float, float, float]:
    """The room before a bar's notes: for its clef, its key signature and its time signature."""
    bar, before = bars[place], bars[place - 1]
    if not place:
        return 4, 1.15 * abs(bar.key), 2.5
    return 2.9 * (bar.clef != before.clef), 0, 2.4 * (bar.meter != before.meter)


def _room(note: Note) -> float:
    return 2.45 + 0.2 * math.log2(note.ticks / 6) + 0.7 * note.dotted


def _length(bars: Sequence[Bar]) -> float:
    notes = [note for bar in bars for note in bar.notes]
    openings = sum(sum(_opening(bars, place)) + 1.7 for place in range(len(bars)))
    return openings + sum(_room(note) + 1.45 * (note.sign is not None) for note in notes) + 0.8


def _beamed(notes: Sequence[Note]) -> Iterator[list[int]]:
    """The places of the notes, in groups that share a beam or stand alone."""

    def beam(place: int) -> int:
        note = notes[place]
        return note.beat if note.written < 24 and note.step is not None else -1 - place

    return ([*group] for _, group in groupby(range(len(notes)), beam))


class _Engraver:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.slope = {"sloped": 0.16, "level": 0}[theme.pick("music.design", ("sloped", "level"))]
        self.line = theme.uniform("music.line", 0.09, 0.12)
        self.ending = theme.pick("music.ending", (0.16, 0.5))
        self.finish = theme.pick("music.tags", ("open", "tinted", "solid"))

    def fill(self, path: Path) -> Node:
        return Shape(path, fill=self.theme.palette.ink, fill_rule="evenodd")

    def sign(self, name: str, x: float, step: float, size: float = 1) -> Node:
        return self.fill(glyph(name)).scale(size).translate(x, -step / 2)

    def rules(self, x: float, length: float, ys: Sequence[float], weight: float) -> Node:
        """A little paler than the signs, which then stand out from them."""
        lines, page = (Path.rect(x, y - weight / 2, length, weight) for y in ys), self.theme.palette
        return Shape(Path.joined(lines), fill=page.ink.mix(page.surface, 0.12))

    def tag(self, label: str, x: float, y: float) -> Node:
        outline = Path.circle(14) if label.isdigit() else Path.rect(-13, -13, 26, 26, 2)
        tag = diagram.node(self.theme, outline, label, self.finish, 13 - len(label))
        return tag.scale(1 / _SPACE).translate(x, y).named(f"tag[{label}]")

    def staff(self, bars: Sequence[Bar], first: int, width: float) -> Node:
        spare = (width - _length(bars)) / sum(len(bar.notes) for bar in bars)
        parts, x = [self.rules(0, width, range(-2, 3), self.line).named("lines")], 0.0
        for place, bar in enumerate(bars):
            parts += self.signatures(bars, place, x)
            x += sum(_opening(bars, place)) + 1.7
            tags, xs = [self.tag(bar.label, x - 0.7, -5.8)] if bar.label else [], []
            for note in bar.notes:
                xs.append(x := x + 1.45 * (note.sign is not None))
                x += _room(note) + spare
            parts += (Group(*self.bar(bar.notes, xs)).named(f"bar[{first + place}]"), *tags)
        ending = Path.rect(width - self.ending, -2, self.ending, 4)
        ending += Path.rect(width - self.ending - 0.55, -2, 0.16, 4)
        return Group(*parts, self.fill(ending).named("barline[end]"))

    def signatures(self, bars: Sequence[Bar], place: int, x: float) -> Iterator[Node]:
        bar, (clef, key, meter) = bars[place], _opening(bars, place)
        if clef:
            name, step = _CLEFS[bar.clef]
            inset, size = (0, 0.8) if place else (0.7, 1)
            yield self.sign(name, x + inset, step, size).named(f"clef[{place}]")
        if place:
            yield self.fill(Path.rect(x + clef - 0.16, -2, 0.16, 4)).named(f"barline[{place}]")
        for order, step in enumerate(_key_steps(bar) if key else ()):
            name = "sharp" if bar.key > 0 else "flat"
            yield self.sign(name, clef + 0.55 + 1.15 * order, step).named(f"key[{order}]")
        if meter:
            top, bottom = map(str, bar.meter)
            middle = x + clef + key + 1.5
            numerals = Group(self.sign(top, middle, 2), self.sign(bottom, middle, -2))
            yield numerals.named(f"meter[{place}]")

    def bar(self, notes: Sequence[Note], xs: Sequence[float]) -> Iterator[Node]:
        tops = []
        for group in _beamed(notes):
            ys = [-(notes[place].step or 0) / 2 for place in group]
            way = -1 if max(ys) + min(ys) > 0 else 1  # in which the stems point
            stems = [xs[place] - way * _STEM for place in group]
            rise = max(-self.slope, min(self.slope, (ys[-1] - ys[0]) / 10))
            slope = rise / max(1, len(group) - 2)
            reach = max(way * (y - slope * x) for x, y in zip(stems, ys, strict=True))
            # A stem reaches at least to the middle line.
            offset = way * max(reach + 3.3, -way * slope * stems[0])
            tips = [offset + slope * x for x in stems]
            for place, tip in zip(group, tips, strict=True):
                parts = self.note(notes[place], tip, way, flagged=len(group) == 1)
                yield Group(*parts).translate(xs[place], 0).named(f"note[{place}]")
            tops += [min(ys) - 0.9, *tips]
            for x0, x1, depth in _beams([notes[place] for place in group], stems):
                corners = ((x0 - 0.06, 0), (x1 + 0.06, 0), (x1 + 0.06, 0.48), (x0 - 0.06, 0.48))
                beam = Path.polygon((x, offset + slope * x - way * (depth + d)) for x, d in corners)
                yield self.fill(beam).named(f"beam[{x0:.1f},{depth}]")
            if notes[group[0]].ticks == 8:
                clear = way * max(way * tips[1] + 0.9, 2.8)
                yield self.sign("3", stems[1], -2 * clear, 0.58).named("triplet")
        for note, x in zip(notes, xs, strict=True):
            if note.label:
                yield self.tag(note.label, x, min(-2.2, *tops) - 1.5)

    def note(self, note: Note, tip: float, way: int, *, flagged: bool) -> Iterator[Node]:
        step, flags = note.step, _FLAGS.get(note.written, 0) * flagged
        if note.dotted:
            beside = 1.95 if flags and way < 0 else 1.2
            yield self.sign("dot", beside, (step or 0) | 1).named("dot")
        if step is None:
            yield self.sign(f"rest{WHOLE // note.written}", 0, 0).named("head")
            return
        if ys := [-math.copysign(y, step) for y in range(3, abs(step) // 2 + 1)]:
            yield self.rules(-0.98, 1.96, ys, 0.14).named("ledgers")
        if note.sign is not None:
            yield self.sign(_SIGNS[note.sign], -1.6, step).named("sign")
        tip += way * 0.5 * (flags == 2)
        top, bottom = sorted((tip, -step / 2 + way * 0.15))
        yield self.fill(Path.rect(-way * _STEM - 0.06, top, 0.12, bottom - top)).named("stem")
        for flag in range(flags):
            shape = self.fill(glyph("flag")).scale(1, -way * (1 if flags == 1 else 0.85))
            yield shape.translate(-way * _STEM, tip - way * 0.85 * flag).named(f"flag[{flag}]")
        yield self.sign("half" if note.written == 48 else "black", 0, step).named("head")


def _beams(notes: Sequence[Note], xs: Sequence[float]) -> Iterator[tuple[float, float, float]]:
    """Each beam's ends, and how far it lies from the tips of the stems."""
    if len(notes) > 1:
        yield xs[0], xs[-1], 0
        for written, run in groupby(range(len(notes)), lambda place: notes[place].written):
            first, *others = run
            if written == 6:
                end = xs[others[-1]] if others else xs[first] + (-1.1 if first else 1.1)
                yield min(xs[first], end), max(xs[first], end), 0.78


class _Reader:
    """One staff, measured by its five lines."""

    def __init__(self, staff: Sight) -> None:
        self.staff, lines = staff, staff.one("lines")
        ys = sorted(line[0][1] for line in lines.outlines)
        self.middle, self.space = lines.center[1], (ys[-1] - ys[0]) / 4
        self.beams, self.triplets = staff.all("beam"), staff.all("triplet")
        self.keys = [*map(self.sign, sorted(staff.all("key"), key=lambda mark: mark.center))]

    def sign(self, mark: Sight) -> tuple[str, int]:
        name, (_, y) = recognised(mark)
        return name, whole(2 * (self.middle - y) / self.space, f"the step of {mark}")

    def last(self, kind: str, note: Sight) -> Sight:
        """The clef or time signature that is in force at a note."""
        before = [mark for mark in self.staff.all(kind) if mark.center < note.center]
        return only(sorted(before, key=lambda mark: mark.center)[-1:], kind)

    def bars(self) -> Iterator[Bar]:
        notes, tags = sorted(self.staff.all("note"), key=lambda n: n.center), self.staff.all("tag")
        numbers = [tag for tag in tags if tag.text.isdigit()]
        key = self.key(self.clef(notes[0]))
        for left, right in pairwise([0, *sorted(b.center[0] for b in self.staff.all("barline"))]):
            inside = [note for note in notes if left < note.center[0] < right]
            first = only(inside[:1], "first note")
            numerals = sorted(self.last("meter", first).marks, key=lambda mark: mark.center[1])
            meter = [int(recognised(numeral)[0]) for numeral in numerals]
            label = "".join(t.text for t in tags if t not in numbers and left < t.center[0] < right)
            read = tuple(self.note(note, numbers) for note in inside)
            yield Bar(read, self.clef(first), key, (meter[0], meter[-1]), label)

    def clef(self, note: Sight) -> str:
        seen = self.sign(self.last("clef", note))
        return only((name for name in _CLEFS if _CLEFS[name] == seen), "clef of that kind")

    def key(self, clef: str) -> int:
        key = sum(1 if name == "sharp" else -1 for name, _ in self.keys)
        if "".join(LETTERS[(step - MIDDLE_C[clef]) % 7] for _, step in self.keys) != signature(key):
            raise Unreadable("the key signature is out of order")
        return key

    def note(self, note: Sight, numbers: Sequence[Sight]) -> Note:
        head, halves = note.one("head"), 2 + len(note.all("dot"))
        name, step = self.sign(head)
        if name.startswith("rest"):
            return Note(WHOLE // int(name[4:]) * halves // 2, None)
        x = note.one("stem").center[0]
        beams = [beam.box for beam in self.beams if beam.box.x0 < x < beam.box.x1]
        ticks = (48 if name == "half" else 24) >> (len(note.all("flag")) + len(beams))
        if any(box.x0 < three.center[0] < box.x1 for box in beams for three in self.triplets):
            ticks = ticks * 2 // 3
        if sum(len(lines.outlines) for lines in note.all("ledgers")) != max(0, abs(step) // 2 - 2):
            raise Unreadable(f"{note} has the wrong ledger lines")
        signs = [*map(self.sign, note.all("sign"))]
        sign = next((value for value in _SIGNS if (_SIGNS[value], step) in signs), None)
        label = "".join(tag.text for tag in numbers if head.box.x0 < tag.center[0] < head.box.x1)
        return Note(ticks * halves // 2, step, sign, label)


def read_score(sight: Sight) -> Score:
    staves = sorted(sight.all("staff"), key=lambda staff: staff.center[1])
    rows = [[*_Reader(staff).bars()] for staff in staves]
    return Score(tuple(bar for row in rows for bar in row), len(rows[0]))
