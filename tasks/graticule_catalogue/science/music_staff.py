"""Questions about written music."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from string import ascii_uppercase
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.words import plural, spoken_number
from scenes.reading.projection import CenterOf, SetOf
from scenes.science.music import WHOLE, Bar, Note, Plan, composed
from scenes.science.music_staff import Score, read_score

SCENE = [
    "The picture shows some lines of music, each with its own clef and signatures.",
    "Here is a page of music exercises. Each staff sets its own clef and signatures.",
    "These staves are from a music theory paper, and no sign carries over from one to the next.",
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
NAMING = [
    Plan(3, 2, 2, 4, 4, reach=4),
    Plan(4, 2, 2, 4, 6),
    Plan(5, 2, 3, reach=6),
    Plan(6, 3, 3, clefs=3, reach=6),
    Plan(7, 3, 3, clefs=3, reach=7, changes="clef"),
    Plan(18, 3, 3, 6, 10, 4, 4, 8, changes="clef"),
    Plan(0, 3, 3, 6, 12, 4, 4, 8, changes="clef"),
    Plan(0, 4, 4, 6, 13, 4, 4, 9, changes="clef"),
    Plan(0, 5, 4, 6, 15, 4, 4, 9, changes="clef"),
    Plan(0, 7, 5, 6, 17, 4, 4, 9, changes="clef"),
]
_ASKED, _KEYS = (2, 2, 3, 3, 4, 12, 0, 0, 0, 0), (1, 2, 2, 3, 4, 4, 5, 6, 6, 7)
_STAVES = 2, 2, 2, 3, 3, 3, 2, 2, 3, 4  # few, as the grader reads 400 characters of a list
MEASURING = [
    plan._replace(asked=asked, staves=staves, bars=min(plan.bars, 4), key=key)
    for plan, asked, staves, key in zip(NAMING, _ASKED, _STAVES, _KEYS, strict=True)
]
TIMING = [
    Plan(3, 2, 3, 4, 4),
    Plan(4, 2, 4, 4, 6, meters=3),
    Plan(4, 3, 3, 5, 8, meters=3),
    Plan(5, 3, 3, 6, 11, meters=4),
    Plan(5, 3, 3, 6, 13, meters=5, changes="time"),
    Plan(6, 4, 3, 7, 15, meters=6, changes="time"),
    Plan(7, 4, 3, 8, 18, meters=7, changes="time"),
    Plan(9, 4, 4, 8, 18, meters=8, changes="time"),
    Plan(12, 5, 4, 9, 18, meters=8, changes="time"),
    Plan(16, 6, 4, 10, 18, meters=9, changes="time"),
]


def _numbered(rng: Draw, plan: Plan) -> Score:
    """Numbers are spread over the page, and evenly over the reasons for a note's pitch."""
    bars = composed(rng, plan)
    notes = [
        (i, p) for i, bar in enumerate(bars) for p, n in enumerate(bar.notes) if n.step is not None
    ]
    cuts = (len(notes) * part // max(1, plan.asked) for part in range(plan.asked + 1))
    for label, (start, end) in enumerate(pairwise(cuts), 1):
        by_reason = {bars[i].alteration(p)[1]: (i, p) for i, p in rng.shuffled(notes[start:end])}
        i, place = by_reason[rng.choice(sorted(by_reason))]
        bars[i] = bars[i].with_note(place, label=str(label))
    return Score(tuple(bars), plan.bars)


def _posed(rng: Draw, score: Score) -> Posed:
    """A twin moves one of the notes by a third, which no accidental can undo."""
    chosen, place, _ = rng.choice(score.asked())
    step = chosen.notes[place].step or 0
    step = rng.vary(step, (step, step - 2 if step > 0 else step + 2))
    moved = chosen.with_note(place, step=step)
    used = dict.fromkeys(CLEFS[clef] for clef in CLEFS if any(b.clef == clef for b in score.bars))
    clefs = f"Remember that {listed(used)}."
    within_staves = (pair for i, pair in enumerate(pairwise(score.bars), 1) if i % score.across)
    if any(one.clef != other.clef for one, other in within_staves):
        clefs += " A small clef takes over from where it stands."
    signs = "A key signature alters its letters in every octave, to the end of its staff."
    if any(note.sign is not None for bar in score.bars for note in bar.notes):
        signs += " An accidental overrides it on that line or space until the bar ends."
    bars = tuple(moved if bar is chosen else bar for bar in score.bars)
    notes = f"the notes under the numbers 1 to {len(score.asked())}"
    if not score.has_numbers:
        notes = "all the notes, taking the staves from the top as one tune and passing over rests"
    fields = {"clefs": clefs, "signs": signs, "notes": notes}
    return Posed(replace(score, bars=bars), prompt_fields=fields)


def _bars(facts: Mapping[str, Any]) -> list[Bar]:
    return [Bar(**{**bar, "notes": tuple(Note(*n) for n in bar["notes"])}) for bar in facts["bars"]]


def _in_first_clef(facts: Mapping[str, Any]) -> list[str]:
    bars = _bars(facts)
    score = Score(tuple(replace(bar, clef=bars[0].clef) for bar in bars), 1)
    return ["".join(bar.letter(place) for bar, place, _ in score.asked())]


def _heads(score: Score) -> SetOf:
    return SetOf(CenterOf, (role for *_, role in score.asked()))


@music_staff.task(
    asking(
        "$clefs Give, in order, the letter names of $notes.",
        "$clefs Read $notes. Name each by its letter, in order.",
        "$clefs Play $notes. Which letters, from A to G, do they spell?",
        answer="the letters, run together in that order",
        annotation="the middle of each of those notes' heads",
        example=["GBE", "FACD", "DDGCA"],
    ),
    sample=lambda rng, plan: _posed(rng, _numbered(rng, plan)),
    levels=NAMING,
    shortcuts=[Shortcut("read every note in the first clef", _in_first_clef, 0.02)],
    families=["direct_retrieval", "spatial_relations"],
)
def note_names(score: Score) -> Found:
    """Name the numbered notes or all of them, each under the clef that is in force."""
    steps, word = [], ""
    for number, (bar, place, role) in enumerate(score.asked(), 1):
        degree, word = bar.degree(place), word + bar.letter(place)
        way = f"{plural(abs(degree), 'step')} {'above' if degree > 0 else 'below'}"
        where = f"is {way if degree else 'on'} middle C in the {bar.clef} clef"
        steps.append(Step(f"Note {number} {where}: {word[-1]}.", role))
    return Found(Answer("string", word), _heads(score), [*steps, Step(f"They spell {word}.")])


def _moves(pitches: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise(pitches)]


def _by_own_signs(facts: Mapping[str, Any]) -> list[list[int]]:
    notes = Score(tuple(_bars(facts)), 1).asked()
    return [_moves(bar.white_key(place) + (bar.notes[place].sign or 0) for bar, place, _ in notes)]


def _with_implied_signs(rng: Draw, plan: Plan) -> Posed:
    while True:
        score = _numbered(rng, plan)
        moves = _moves(bar.pitch(place) for bar, place, _ in score.asked())
        if moves not in _by_own_signs(score.notes().facts):
            return _posed(rng, score)


@music_staff.task(
    asking(
        "$clefs $signs Read $notes. How many semitones is it from each of these to the next? Count "
        "up as positive and down as negative.",
        "$clefs $signs Play $notes. By how many semitones does the pitch change at each move, with "
        "a fall as negative?",
        "$clefs $signs Take $notes. Find the interval in semitones from each of them to the next. "
        "A falling interval is negative.",
        answer="a list with one signed number for each move, in order",
        annotation="the middle of each of those notes' heads",
        example=[[-7], [4, -15], [19, -3, 8]],
    ),
    sample=_with_implied_signs,
    levels=MEASURING,
    shortcuts=[Shortcut("heed only a note's own accidental", _by_own_signs, 0.02)],
    families=["spatial_relations", "state_update", "formula_evaluation"],
)
def semitone_intervals(score: Score) -> Found:
    """Measure the intervals from note to note, under key signatures and accidentals."""
    steps = [Step("Count each pitch in semitones from middle C, which is C4.")]
    for number, (bar, place, role) in enumerate(score.asked(), 1):
        shift, why = bar.alteration(place)
        name = f"{bar.letter(place)}{4 + bar.degree(place) // 7} in the {bar.clef} clef"
        name += f", made {('flat', 'natural', 'sharp')[shift + 1]} by {why}" if why else ""
        steps.append(Step(f"Note {number} is {name}: {spoken_number(bar.pitch(place))}.", role))
    moves = _moves(bar.pitch(place) for bar, place, _ in score.asked())
    steps.append(Step(f"Taking each from the next gives {listed(map(spoken_number, moves))}."))
    return Found(Answer("integer_list", moves), _heads(score), steps)


def _slipped(rng: Draw, bar: Bar, plan: Plan) -> Bar:
    """One note or rest is given the next longer or shorter value."""
    values = [ticks for ticks, figures in _FIRST_MET.items() if figures <= plan.figures]
    place = rng.choice([p for p, note in enumerate(bar.notes) if note.ticks != 8])
    note = bar.notes[place]
    at = values.index(note.ticks)
    near = [ticks for ticks in values[max(0, at - 1) : at + 2] if ticks != note.ticks]
    return bar.with_note(place, ticks=rng.choice(near))


def _syncopated(rng: Draw, bar: Bar) -> Bar:
    """Two values change places, so that a full bar too may have beats that look wrong."""
    places = [place for place, note in enumerate(bar.notes) if note.ticks != 8]
    one, other = rng.choice(places), rng.choice(places)
    swapped = bar.with_note(one, ticks=bar.notes[other].ticks)
    return swapped.with_note(other, ticks=bar.notes[one].ticks)


def _some_of(rng: Draw, letters: str, plan: Plan) -> list[str]:
    """From a third of the number asked for up to all of it. A twin differs in one."""
    order, count = rng.shuffled(letters), rng.integer(-(-plan.asked // 3), plan.asked)
    return [*order[: count - 1], rng.decide(order[count - 1 :])]


def _with_slips(rng: Draw, plan: Plan) -> Posed:
    bars = composed(rng, plan)
    bars = [_syncopated(rng, bar) if plan.changes and rng.below(2) else bar for bar in bars]
    slips = [_slipped(rng, bar, plan) for bar in bars]
    letters = ascii_uppercase[: len(bars)]
    wrong = _some_of(rng, letters, plan)
    lettered = tuple(
        replace(slip if letter in wrong else bar, label=letter)
        for letter, bar, slip in zip(letters, bars, slips, strict=True)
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


def _shape(bar: Bar) -> list[int]:
    """The lines and spaces from each note to the next."""
    return _moves(note.step for note in bar.notes if note.step is not None)


def _contour(bar: Bar) -> list[int]:
    return [(move > 0) - (move < 0) for move in _shape(bar)]


def _near_misses(motif: Bar) -> list[Bar]:
    """It with one note a step out, and yet with the same ups and downs."""
    moved = (
        motif.with_note(place, step=note.step + slip)
        for (place, note), slip in product(enumerate(motif.notes), (-1, 1))
        if note.step is not None
    )
    return [bar for bar in moved if _contour(bar) == _contour(motif)]


def _transposed(rng: Draw, bar: Bar, label: str) -> Bar:
    steps = [note.step for note in bar.notes if note.step is not None]
    shift = rng.integer(-5 - min(steps), 5 - max(steps))
    notes = (n if n.step is None else replace(n, step=n.step + shift) for n in bar.notes)
    return replace(bar, notes=tuple(notes), label=label)


def _with_sequence(rng: Draw, plan: Plan) -> Score:
    misses: list[Bar] = []
    while len(misses) < 3:
        motif = max(composed(rng, plan._replace(staves=2)), key=lambda bar: len(_shape(bar)))
        misses = _near_misses(motif)
    letters = ascii_uppercase[: plan.staves * plan.bars]
    pairs = {k: [_transposed(rng, bar, k) for bar in (rng.choice(misses), motif)] for k in letters}
    true = {"A", *_some_of(rng, letters[1:], plan)}
    return Score(tuple(pair[letter in true] for letter, pair in pairs.items()), plan.bars)


def _by_contour(facts: Mapping[str, Any]) -> list[list[str]]:
    motif, *others = _bars(facts)
    return [[bar.label for bar in others if _contour(bar) == _contour(motif)]]


SEQUENCE = "Measure in lines and spaces, not in semitones. Each bar has a letter over its start."


@music_staff.task(
    asking(
        f"{SEQUENCE} Which other bars repeat the tune of bar A exactly, at any pitch?",
        f"{SEQUENCE} Which other bars are bar A with all its notes moved up or down by one and the "
        "same amount, which may be none?",
        f"{SEQUENCE} In which other bars is each rise and fall just the same size as in bar A?",
        answer="a list of those bars' letters, without A",
        annotation="the middle of each such bar's letter",
        example=[["C"], ["B", "D"], ["C", "E", "F"]],
    ),
    sample=_with_sequence,
    levels=[
        Plan(2, 2, 2, 3, 3),
        *(plan._replace(notes=min(7, plan.notes), meters=2, changes="") for plan in TIMING[1:]),
    ],
    shortcuts=[Shortcut("the ups and downs alone", _by_contour, 0.01)],
    families=["matching", "transformation", "spatial_relations"],
)
def transposed_bars(score: Score) -> Found:
    """List the bars that repeat a motif at some pitch, among others with one note a step out."""
    steps = [
        Step("Count the lines and spaces from each note to the next, with a fall as negative.")
    ]
    for number, bar in enumerate(score.bars):
        moves = listed(map(spoken_number, _shape(bar)))
        steps.append(Step(f"Bar {bar.label} moves by {moves}.", f"**/bar[{number}]"))
    same = [bar.label for bar in score.bars[1:] if _shape(bar) == _shape(score.bars[0])]
    steps.append(Step(f"The same as A: {listed(same)}."))
    return Found(Answer("label_set", same), SetOf(CenterOf, (f"**/tag[{k}]" for k in same)), steps)
