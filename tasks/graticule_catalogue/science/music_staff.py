"""Questions about written music."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.words import plural, spoken_number
from scenes.reading.projection import CenterOf, SetOf
from scenes.science.music import WHOLE, Bar, Note, Plan, composed
from scenes.science.music_staff import Score, read_score

SCENE = [
    "The picture shows some lines of music, each with its own clef and signatures.",
    "Here is a page of music exercises. Each staff is read on its own.",
    "These staves are from a music theory paper, and each is a separate exercise.",
]
_C_CLEF = "a C clef is centred on middle C"
CLEFS = {
    "treble": "the treble clef curls round the G above middle C",
    "bass": "the bass clef's dots enclose the F below middle C",
    "alto": _C_CLEF,
    "tenor": _C_CLEF,
}
_FIRST_MET = {6: 11, 12: 6, 18: 11, 24: 1, 36: 7, 48: 2, 72: 5}  # ticks, and from which rhythm
music_staff = SceneKind(
    "science",
    "music_staff",
    reread=read_score,
    prompts={"scene": SCENE},
    things={"**/note[*]/head": "note head"},
)


class Level(NamedTuple):
    plan: Plan
    asked: int  # numbered notes, or the most wrong bars

    def __str__(self) -> str:
        plan = self.plan
        parts = [f"{plan.clefs} clefs", f"{plan.meters} time signatures", f"{plan.figures} rhythms"]
        parts += [f"keys of up to {plural(plan.key, 'sign')}"] * bool(plan.key)
        parts += ["accidentals"] * plan.accidentals
        parts += [f"changes of {plan.changes}"] * bool(plan.changes)
        size = f"{plan.staves} staves of {plan.bars} bars"
        return f"Up to {self.asked} to find in {size}, with {listed(parts)}."


NAMING = [
    Level(Plan(2, 2, 4, 4, reach=4), 3),
    Level(Plan(2, 2, 4, 6), 4),
    Level(Plan(2, 3, reach=6), 5),
    Level(Plan(3, 3, clefs=3, reach=6), 6),
    Level(Plan(3, 3, clefs=3, reach=7, changes="clef"), 7),
    Level(Plan(3, 3, 6, 10, 4, 4, 8, changes="clef"), 9),
    Level(Plan(4, 3, 6, 12, 4, 4, 8, changes="clef"), 11),
    Level(Plan(4, 4, 6, 13, 4, 4, 9, changes="clef"), 14),
    Level(Plan(5, 4, 6, 15, 4, 4, 10, changes="clef"), 17),
    Level(Plan(5, 4, 7, 17, 4, 4, 10, changes="clef"), 20),
]
MEASURING = [
    Level(plan._replace(key=key, accidentals=key > 1, notes=min(plan.notes, 6)), asked)
    for (plan, _), key, asked in zip(
        NAMING, (1, 2, 2, 3, 4, 4, 5, 6, 6, 7), (2, 2, 3, 3, 4, 5, 6, 8, 10, 12), strict=True
    )
]
TIMING = [
    Level(Plan(2, 3, 4, 4), 3),
    Level(Plan(2, 4, 4, 6, meters=3), 4),
    Level(Plan(3, 3, 5, 8, meters=3), 4),
    Level(Plan(3, 3, 6, 11, meters=4), 5),
    Level(Plan(3, 3, 6, 13, meters=5, changes="time"), 5),
    Level(Plan(4, 3, 7, 15, meters=6, changes="time"), 6),
    Level(Plan(4, 3, 8, 18, meters=7, changes="time"), 7),
    Level(Plan(4, 4, 8, 18, meters=8, changes="time"), 8),
    Level(Plan(5, 4, 8, 18, meters=8, changes="time"), 10),
    Level(Plan(5, 4, 9, 18, meters=9, changes="time"), 12),
]


def _numbered(rng: Draw, level: Level) -> Score:
    """Numbers are spread over the page, and evenly over the reasons for a note's pitch."""
    bars = composed(rng, level.plan)
    notes = [
        (i, p) for i, bar in enumerate(bars) for p, n in enumerate(bar.notes) if n.step is not None
    ]
    cuts = (len(notes) * part // level.asked for part in range(level.asked + 1))
    for label, (start, end) in enumerate(pairwise(cuts), 1):
        by_reason = {bars[i].alteration(p)[1]: (i, p) for i, p in rng.shuffled(notes[start:end])}
        i, place = by_reason[rng.choice(sorted(by_reason))]
        bars[i] = bars[i].with_note(place, replace(bars[i].notes[place], label=str(label)))
    return Score(tuple(bars), level.plan.bars)


def _posed(rng: Draw, score: Score) -> Posed:
    """A twin moves one numbered note by a third, which no accidental can undo."""
    chosen, place, _ = rng.choice(score.numbered())
    step = chosen.notes[place].step or 0
    step = rng.vary(step, (step, step - 2 if step > 0 else step + 2))
    moved = chosen.with_note(place, replace(chosen.notes[place], step=step))
    used = dict.fromkeys(CLEFS[clef] for clef in CLEFS if any(b.clef == clef for b in score.bars))
    clefs = f"Remember that {listed(used)}."
    if any(
        a.clef != b.clef for i, (a, b) in enumerate(pairwise(score.bars), 1) if i % score.across
    ):
        clefs += " A small clef takes over from where it stands."
    signed = any(note.sign is not None for bar in score.bars for note in bar.notes)
    signs = "A key signature alters its letters in every octave, to the end of its staff."
    if signed:
        signs += " An accidental overrides it on that line or space until the bar ends."
    bars = tuple(moved if bar is chosen else bar for bar in score.bars)
    fields = {"clefs": clefs, "signs": signs, "last": len(score.numbered())}
    return Posed(replace(score, bars=bars), prompt_fields=fields)


def _bars(facts: Mapping[str, Any]) -> list[Bar]:
    return [Bar(**{**bar, "notes": tuple(Note(*n) for n in bar["notes"])}) for bar in facts["bars"]]


def _in_first_clef(facts: Mapping[str, Any]) -> list[str]:
    bars = _bars(facts)
    score = Score(tuple(replace(bar, clef=bars[0].clef) for bar in bars), 1)
    return ["".join(bar.letter(place) for bar, place, _ in score.numbered())]


def _heads(score: Score) -> SetOf:
    return SetOf(CenterOf, (role for *_, role in score.numbered()))


@music_staff.task(
    asking(
        "$clefs Give the letter names of the notes under the numbers 1 to $last, in order.",
        "$clefs Each circled number stands above a note. Name notes 1 to $last by their letters.",
        "$clefs Which letters, from A to G, do the numbered notes spell from 1 to $last?",
        answer="the letters, run together in that order",
        annotation="the middle of each numbered note's head",
        example=["GBE", "FACD", "DDGCA"],
    ),
    sample=lambda rng, level: _posed(rng, _numbered(rng, level)),
    levels=NAMING,
    shortcuts=[Shortcut("read every note in the first clef", _in_first_clef, 0.02)],
    families=["direct_retrieval", "spatial_relations"],
)
def note_names(score: Score) -> Found:
    """Name the numbered notes, each under the clef that is in force."""
    steps, word = [], ""
    for number, (bar, place, role) in enumerate(score.numbered(), 1):
        degree, word = bar.degree(place), word + bar.letter(place)
        way = f"{plural(abs(degree), 'step')} {'above' if degree > 0 else 'below'}"
        where = f"is {way if degree else 'on'} middle C in the {bar.clef} clef"
        steps.append(Step(f"Note {number} {where}: {word[-1]}.", role))
    return Found(Answer("string", word), _heads(score), [*steps, Step(f"They spell {word}.")])


def _moves(pitches: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise(pitches)]


def _at_face_value(score: Score) -> list[int]:
    return _moves(bar.white_key(p) + (bar.notes[p].sign or 0) for bar, p, _ in score.numbered())


def _with_implied_signs(rng: Draw, level: Level) -> Posed:
    while True:
        score = _numbered(rng, level)
        if _moves(bar.pitch(place) for bar, place, _ in score.numbered()) != _at_face_value(score):
            return _posed(rng, score)


@music_staff.task(
    asking(
        "$clefs $signs Some notes have a number above them. How many semitones is it from each of "
        "these to the next? Count up as positive and down as negative.",
        "$clefs $signs Play only the notes under the numbers, from 1 to $last. By how many "
        "semitones does the pitch change at each move, with a fall as negative?",
        "$clefs $signs Find the interval in semitones from each numbered note to the next numbered "
        "one. A falling interval is negative.",
        answer="a list with one signed number for each move, in order",
        annotation="the middle of each numbered note's head",
        example=[[-7], [4, -15], [19, -3, 8]],
    ),
    sample=_with_implied_signs,
    levels=MEASURING,
    shortcuts=[
        Shortcut(
            "heed only a note's own accidental",
            lambda facts: [_at_face_value(Score(tuple(_bars(facts)), 1))],
            0.02,
        )
    ],
    families=["spatial_relations", "state_update", "formula_evaluation"],
)
def semitone_intervals(score: Score) -> Found:
    """Measure the intervals between numbered notes, under key signatures and accidentals."""
    steps = [Step("Count each pitch in semitones from middle C, which is C4.")]
    for number, (bar, place, role) in enumerate(score.numbered(), 1):
        shift, why = bar.alteration(place)
        name = f"{bar.letter(place)}{4 + bar.degree(place) // 7} in the {bar.clef} clef"
        name += f", made {('flat', 'natural', 'sharp')[shift + 1]} by {why}" if why else ""
        steps.append(Step(f"Note {number} is {name}: {spoken_number(bar.pitch(place))}.", role))
    moves = _moves(bar.pitch(place) for bar, place, _ in score.numbered())
    steps.append(Step(f"Taking each from the next gives {listed(map(spoken_number, moves))}."))
    return Found(Answer("integer_list", moves), _heads(score), steps)


def _slipped(rng: Draw, bar: Bar, plan: Plan) -> Bar:
    """One note or rest is given the next longer or shorter value."""
    values = [ticks for ticks, figures in _FIRST_MET.items() if figures <= plan.figures]
    place = rng.choice([p for p, note in enumerate(bar.notes) if note.ticks != 8])
    note = bar.notes[place]
    at = values.index(note.ticks)
    near = [ticks for ticks in values[max(0, at - 1) : at + 2] if ticks != note.ticks]
    return bar.with_note(place, replace(note, ticks=rng.choice(near)))


def _syncopated(rng: Draw, bar: Bar) -> Bar:
    """Two values change places, so that a full bar too may have beats that look wrong."""
    places = [place for place, note in enumerate(bar.notes) if note.ticks != 8]
    one, other = rng.choice(places), rng.choice(places)
    swapped = bar.with_note(one, replace(bar.notes[one], ticks=bar.notes[other].ticks))
    return swapped.with_note(other, replace(bar.notes[other], ticks=bar.notes[one].ticks))


def _with_slips(rng: Draw, level: Level) -> Posed:
    plan, bars = level.plan, composed(rng, level.plan)
    bars = [_syncopated(rng, bar) if plan.changes and rng.below(2) else bar for bar in bars]
    slips = [_slipped(rng, bar, plan) for bar in bars]
    order, count = rng.shuffled(range(len(bars))), rng.integer(-(-level.asked // 3), level.asked)
    wrong = [*order[: count - 1], rng.decide(order[count - 1 :])]
    lettered = tuple(
        replace(slips[i] if i in wrong else bar, label=ascii_uppercase[i])
        for i, bar in enumerate(bars)
    )
    rules = "No bar is a pickup."
    if plan.changes:
        rules += " A time signature holds until another replaces it."
    if any(note.ticks == 8 for bar in bars for note in bar.notes):
        rules += " Three notes beamed with a small 3 take the time of two."
    return Posed(Score(lettered, plan.bars), prompt_fields={"rules": rules})


def _oddly_crowded(facts: Mapping[str, Any]) -> list[list[str]]:
    return [[bar.label for bar in _bars(facts) if len(bar.notes) != bar.meter[0]]]


@music_staff.task(
    asking(
        "$rules In which of the lettered bars do the notes and rests not add up to the time "
        "signature?",
        "$rules Each bar has a letter over its start. Which bars are too long or too short for "
        "their time signature?",
        "$rules Add up the notes and rests of each lettered bar. Which bars do not last exactly "
        "as long as the time signature requires?",
        answer="a list of those bars' letters",
        annotation="the middle of each such bar's letter",
        example=[["B"], ["A", "E"], ["C", "D", "F"]],
    ),
    sample=_with_slips,
    levels=TIMING,
    shortcuts=[Shortcut("count each note as a beat", _oddly_crowded, 0.03)],
    families=["aggregation", "comparison", "filtering"],
)
def miscounted_bars(score: Score) -> Found:
    """List the bars whose notes and rests do not add up to their time signature."""
    steps, wrong = [Step("Count in quarter notes (crotchets).")], []
    for number, bar in enumerate(score.bars):
        values = [Fraction(4 * note.ticks, WHOLE) for note in bar.notes]
        due, (top, bottom) = Fraction(4 * bar.due, WHOLE), bar.meter
        total = f"{' + '.join(map(spoken_number, values))} = {spoken_number(sum(values))}"
        text = f"Bar {bar.label} has {total}, and {top}/{bottom} needs {spoken_number(due)}."
        steps.append(Step(text, f"**/bar[{number}]"))
        wrong += [bar.label] * (sum(values) != due)
    steps.append(Step(f"So the answer is {listed(wrong)}."))
    tags = SetOf(CenterOf, (f"**/tag[{label}]" for label in wrong))
    return Found(Answer("label_set", wrong), tags, steps)
