"""Answers about written music, worked by hand."""

from graticule_catalogue.science import music_staff
from scenes.science.music import Bar, Note
from scenes.science.music_staff import Score


def answer(task, *bars):
    return task.question(Score(bars, len(bars))).answer.value


def test_the_middle_line_is_named_by_the_clef():
    clefs = ("treble", "bass", "alto", "tenor")
    bars = (Bar((Note(96, 0, label=str(i)),), clef) for i, clef in enumerate(clefs, 1))
    assert answer(music_staff.note_names, *bars) == "BDCA"


def test_with_no_numbers_every_note_is_asked_for_and_no_rest():
    bars = Bar((Note(48, 0), Note(24, None), Note(24, 1))), Bar((Note(96, 6),), "bass")
    assert answer(music_staff.note_names, *bars) == "BCC"
    assert answer(music_staff.semitone_intervals, *bars) == [1, -12]


def test_an_accidental_overrides_the_key_until_the_bar_ends():
    # In G major: F sharp 4, F natural 5 by the note before it, then F sharp 5.
    first = Bar((Note(24, -3, label="1"), Note(24, 4, 0), Note(48, 4, label="2")), key=1)
    second = Bar((Note(96, 4, label="3"),), key=1)
    assert answer(music_staff.semitone_intervals, first, second) == [11, 1]


def test_intervals_cross_clefs():
    # In B flat major: B flat 2, then E flat 5.
    low, high = Note(96, -2, label="1"), Note(96, 3, label="2")
    bars = Bar((low,), "bass", -2), Bar((high,), "treble", -2)
    assert answer(music_staff.semitone_intervals, *bars) == [29]


def test_rests_dots_and_triplets_count_towards_a_bar():
    full = Bar((*[Note(8, 0)] * 3, Note(24, None)), meter=(2, 4), label="A")
    short = Bar((Note(36, 0), Note(24, 0)), meter=(6, 8), label="B")
    long = Bar((Note(72, 0), Note(6, None)), meter=(3, 4), label="C")
    assert answer(music_staff.miscounted_bars, full, short, long) == ["B", "C"]


def test_a_transposed_bar_keeps_every_interval():
    tunes = {"A": (0, 2, 1), "B": (-3, -1, -2), "C": (1, 4, 2), "D": (0, 2, 1), "E": (0, -2, -1)}
    bars = (Bar(tuple(Note(24, step) for step in tunes[k]), label=k) for k in tunes)
    assert answer(music_staff.transposed_bars, *bars) == ["B", "D"]
