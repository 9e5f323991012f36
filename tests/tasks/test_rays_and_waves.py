"""Mirrors, lenses and pulses, on small states that were worked by hand."""

from dataclasses import replace
from itertools import product

from graticule_catalogue.science import lens_train, mirror_field, string_pulses
from scenes.science.lens_train import Lens, LensTrain
from scenes.science.mirror_field import MirrorField
from scenes.science.string_pulses import ENDLESS, FIXED, FREE, Pulse, PulsedString

# The beam goes right along the top row, down the middle column, and left along the bottom row.
FIELD = MirrorField(3, 2, {(1, 0): 1, (1, 1): -1}, laser=(-1, 0))
STRING = PulsedString(10, (Pulse(2, (1, 3), 1), Pulse(7, (-2, -1), -1)), (FREE, FIXED))


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def test_a_beam_turns_at_each_mirror():
    assert answer(mirror_field.exit_port, FIELD) == 9


def test_turning_a_mirror_sends_the_beam_the_opposite_way():
    lettered = replace(FIELD, letters={"A": (1, 0), "B": (1, 1)})
    assert answer(mirror_field.mirror_to_turn, replace(lettered, target=(1, -1))) == "A"
    assert answer(mirror_field.mirror_to_turn, replace(lettered, target=(3, 1))) == "B"


def test_a_real_image_is_inverted():
    assert answer(lens_train.final_image, LensTrain(22, (1, 2), (Lens(7, 4),))) == [19, -4]


def test_a_diverging_lens_pushes_a_virtual_object_further_off():
    train = LensTrain(22, (1, 2), (Lens(7, 3), Lens(11, -4)))  # the first image is at (13, -2)
    assert answer(lens_train.final_image, train) == [15, -4]


def test_overlapping_pulses_add():
    assert answer(string_pulses.displacements_later, STRING, 2, [4, 5, 6]) == [1, 1, -1]


def test_a_wall_inverts_a_pulse_and_a_ring_does_not():
    assert STRING.shape(10) == (0, 0, -1, -2, 0, 0, 0, -3, -1, 0, 0)


def test_a_free_end_doubles_and_a_fixed_end_stays_still():
    assert STRING.shape(7) == (-4, -1, 0, 0, 0, 0, 0, 0, 0, 1, 0)


def test_a_later_picture_gives_the_time():
    later = replace(STRING, later=(0, 0, 0, 0, -2, 0, 3, 0, 0, 0, 0))
    assert answer(string_pulses.time_between, later, 9) == 3


def test_a_square_that_the_beam_crosses_twice_is_lit_once():
    # Right along the lower row, up, left, and down across its own path.
    loop = MirrorField(3, 2, {(2, 1): -1, (2, 0): 1, (1, 0): -1}, laser=(-1, 1))
    assert answer(mirror_field.lit_squares, loop) == 5
    lettered = replace(loop, letters={"A": (1, 0), "B": (2, 1), "C": (2, 0)})
    assert answer(mirror_field.order_of_strikes, lettered) == "BCA"


def test_a_point_travels_through_each_rise_and_fall():
    assert answer(string_pulses.distance_travelled, STRING, 5, 4) == 2  # 0, 0, 1, 0, 0


def test_tracing_back_from_a_point_agrees_with_moving_the_pulses_on():
    for ends, x in product(product((FIXED, ENDLESS, FREE), repeat=2), range(1, 10)):
        string = replace(STRING, ends=ends)
        assert string.history(x, 45) == [string.shape(time)[x] for time in range(46)]
