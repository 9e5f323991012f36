"""What written music means, and how some is composed to order."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from scenes.meaning.search import replaced
from scenes.meaning.words import listed, plural
from scenes.reading.states import unseen
from scenes.style.rng import Rng

LETTERS = "CDEFGAB"
MIDDLE_C = {"treble": -6, "bass": 6, "alto": 0, "tenor": 2}  # steps above the middle line
SHARPS = "FCGDAEB"  # flats come in the opposite order
WHOLE = 96  # ticks
_SEMITONES = (0, 2, 4, 5, 7, 9, 11)
_CLEFS = tuple(MIDDLE_C)
_METERS = ((4, 4), (3, 4), (2, 4), (6, 8), (2, 2), (5, 4), (9, 8), (5, 8), (3, 2))
# Figures of whole beats, in ticks, easiest first. A rest is negative.
_SIMPLE = (
    *((24,), (48,), (24, 24), (-24,), (72,), (12, 12), (36, 12), (-12, 12), (-48,), (12, 24, 12)),
    *((18, 6), (12, 6, 6), (6, 6, 12), (6, 12, 6), (-6, 6, 12), (6, 18), (12, -6, 6), (8, 8, 8)),
)
_COMPOUND = ((36,), (24, 12), (12, 12, 12), (12, 24), (-24, 12), (18, 6, 12), (12, 6, 6, 12))


@dataclass(frozen=True)
class Note:
    ticks: int  # 8 in a triplet
    step: int | None  # lines and spaces above the middle line; None for a rest
    sign: int | None = None  # the accidental before it, in semitones
    label: str = ""
    beat: int = unseen(0)  # short notes of one beat share a beam

    @property
    def dotted(self) -> bool:
        return self.ticks % 9 == 0

    @property
    def written(self) -> int:
        """The ticks of its shape alone, without a dot or a triplet."""
        return 12 if self.ticks == 8 else self.ticks * 2 // 3 if self.dotted else self.ticks


@dataclass(frozen=True)
class Bar:
    notes: tuple[Note, ...]
    clef: str = "treble"
    key: int = 0  # sharps, or minus the flats
    meter: tuple[int, int] = (4, 4)
    label: str = ""

    @property
    def due(self) -> int:
        return WHOLE * self.meter[0] // self.meter[1]

    def degree(self, place: int) -> int:
        """White keys from middle C up to a note."""
        return (self.notes[place].step or 0) - MIDDLE_C[self.clef]

    def letter(self, place: int) -> str:
        return LETTERS[self.degree(place) % 7]

    def white_key(self, place: int) -> int:
        """Semitones from middle C up to a note's natural."""
        octave, letter = divmod(self.degree(place), 7)
        return 12 * octave + _SEMITONES[letter]

    def alteration(self, place: int) -> tuple[int, str]:
        """The semitones by which a note is raised, and why."""
        for earlier in range(place, -1, -1):
            note = self.notes[earlier]
            if note.step == self.notes[place].step and note.sign is not None:
                why = "its own accidental" if earlier == place else "an earlier accidental"
                return note.sign, why
        if self.letter(place) in signature(self.key):
            return 1 if self.key > 0 else -1, "the key signature"
        return 0, ""

    def pitch(self, place: int) -> int:
        return self.white_key(place) + self.alteration(place)[0]

    def with_note(self, place: int, **changes: Any) -> "Bar":
        """With some fields of one note changed."""
        note = replace(self.notes[place], **changes)
        return replace(self, notes=replaced(self.notes, place, note))


def signature(key: int) -> str:
    """The letters that a key alters, in the order that they are written."""
    return SHARPS[:key] if key >= 0 else SHARPS[::-1][:-key]


class Plan(NamedTuple):
    asked: int  # numbered notes, of which 0 asks for all; or the most wrong bars
    staves: int
    bars: int  # on each staff
    notes: int = 5  # the most in a bar
    figures: int = 7  # how many of the rhythms, clefs and time signatures may be used
    clefs: int = 2
    meters: int = 2
    reach: int = 5  # steps from the middle line
    key: int = 0  # the most sharps or flats; from 2 there are accidentals too
    changes: str = ""  # "clef" or "time", within a staff

    def __str__(self) -> str:
        parts = [f"{self.clefs} clefs", f"{self.meters} time signatures", f"{self.figures} rhythms"]
        parts += [f"keys of up to {plural(self.key, 'sign')}"] * bool(self.key)
        parts += ["accidentals"] * (self.key > 1)
        parts += [f"changes of {self.changes}"] * bool(self.changes)
        asked = f"Up to {self.asked} to find" if self.asked else "Every note"
        return f"{asked} in {self.staves} staves of {self.bars} bars, with {listed(parts)}."


def composed(rng: Rng, plan: Plan) -> list[Bar]:
    """Full bars, staff after staff."""
    bars, clef, meter = [], "", (0, 0)
    for _ in range(plan.staves):
        key = rng.choice((-1, 1)) * rng.integer((plan.key + 1) // 2, plan.key)
        for place in range(plan.bars):
            change = plan.changes if rng.below(2) else ""
            if not place or change == "clef":
                clef = rng.choice([c for c in _CLEFS[: plan.clefs] if c != clef])
            if not place or change == "time":
                meter = rng.choice([m for m in _METERS[: plan.meters] if m != meter])
            bar = Bar((), clef, key, meter)
            while sum(note.step is not None for note in bar.notes) < 2:
                bar = replace(bar, notes=_rhythm(rng, bar, plan))
            bars.append(_melody(rng, bar, plan))
    return bars


def _rhythm(rng: Rng, bar: Bar, plan: Plan) -> tuple[Note, ...]:
    notes: list[Note] = []
    left = bar.due
    while left:
        compound = bar.meter[1] == 8 and left >= 36
        beat, figures = (36, _COMPOUND) if compound else (24, _SIMPLE)
        fitting = [
            figure
            for figure in figures[: plan.figures // 2 if compound else plan.figures]
            if (after := left - sum(map(abs, figure))) >= 0
            and len(notes) + len(figure) + -(-after // beat) <= plan.notes
            and (8 not in figure or all(note.ticks != 8 for note in notes))
        ]
        figure = max(rng.choice(fitting), rng.choice(fitting), key=len)
        notes += (Note(abs(ticks), 0 if ticks > 0 else None, beat=left) for ticks in figure)
        left -= sum(map(abs, figure))
    return tuple(notes)


def _melody(rng: Rng, bar: Bar, plan: Plan) -> Bar:
    """It spans less than an octave, so it never matters whether an accidental reaches the next."""
    centre = rng.integer(1 - plan.reach, plan.reach - 1)
    steps = range(max(centre - 3, -plan.reach), min(centre + 3, plan.reach) + 1)
    altered: list[int] = []
    for place, note in enumerate(bar.notes):
        if note.step is None:
            continue
        step = rng.choice(altered if altered and rng.below(3) == 0 else steps)
        bar = bar.with_note(place, step=step)
        if plan.key > 1 and len(altered) < 2 and step not in altered and rng.below(3) == 0:
            black = {"B": [-1], "E": [-1], "C": [1], "F": [1]}.get(bar.letter(place), [-1, 1])
            sign = 0 if bar.alteration(place)[0] else rng.choice(black)
            bar = bar.with_note(place, sign=sign)
            altered.append(step)
    return bar
