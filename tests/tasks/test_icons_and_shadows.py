"""Answers about icons and shadows, worked by hand on small states."""

import cmath
import math
from itertools import combinations

from graticule_catalogue.perception import differences, shadow_heap, silhouettes
from graticule_catalogue.perception.icon_field import matches, places
from scenegraph import Color, Scene
from scenes import Rng
from scenes.perception.differences import Pair
from scenes.perception.icon_field import DISC, Field, strewn
from scenes.perception.icons import KINDS, Icon, Motif, read_icon
from scenes.perception.shadow_heap import Heap
from scenes.perception.shadow_logic import forced
from scenes.perception.silhouettes import Lineup
from scenes.reading.sight import Sight

BIRD, SOLID_BIRD, MIRRORED_BIRD = Motif("bird"), Motif("bird", True), Motif("bird", False, True)
CAT, KEY, MOON = Motif("cat"), Motif("key"), Motif("moon")


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def field(*things):
    icons = (Icon(motif, (x, y), 0, n) for n, (motif, x, y) in enumerate(things, 1))
    return Field(tuple(icons), (100, 100))


def in_a_row(*motifs):
    return field(*((motif, 10 * place, 0) for place, motif in enumerate(motifs)))


def test_counts_tell_finishes_apart():
    icons = in_a_row(BIRD, SOLID_BIRD, CAT, BIRD, KEY)
    assert answer(places.count_by_attribute, icons, "bird", "outlined") == 2
    assert answer(matches.count_designs, icons) == 4


def test_a_triangle_holds_the_same_icons_whichever_way_its_corners_run():
    birds = (BIRD, 20, 20), (SOLID_BIRD, 10, 60), (BIRD, 60, 60)
    icons = field((CAT, 0, 0), (KEY, 100, 0), (MOON, 0, 100), *birds)
    for corners in (["cat", "key", "moon"], ["moon", "key", "cat"]):
        assert answer(places.count_in_triangle, icons, "bird", corners) == 2


def test_a_mirror_image_is_no_match():
    icons = in_a_row(BIRD, SOLID_BIRD, MIRRORED_BIRD, BIRD, SOLID_BIRD, BIRD)
    assert answer(matches.without_a_match, icons) == 3
    assert answer(matches.find_matches, icons, 4) == [1, 6]
    shuffled = in_a_row(CAT, MIRRORED_BIRD, KEY)
    assert answer(differences.without_counterpart, Pair(in_a_row(KEY, BIRD, CAT), shuffled)) == [2]


def test_each_hop_is_measured_from_the_last():
    discs = (DISC, 20, 10), (DISC, 80, 0), (DISC, 0, 60)
    icons = field(*discs, (KEY, 0, 0), (MOON, 30, 0), (CAT, 50, 0), (KEY, 70, 0), (CAT, 0, 40))
    assert answer(places.nearest_hops, icons, "moon", ["cat", "key"]) == 2
    assert answer(places.nearest_hops, icons, "moon", ["key"]) == 1


def test_a_reflection_must_face_the_other_way():
    left = field((BIRD, 10, 0), (BIRD, 20, 50), (CAT, 30, 90))
    right = field((MIRRORED_BIRD, 90, 0), (BIRD, 80, 50))
    assert answer(differences.count_differences, Pair(left, right), True) == 2


def test_a_shadow_may_be_turned_but_not_mirrored_or_stretched():
    wedge = (0, 0), (60, 0), (0, 30)
    mirrored, longer = ((0, 0), (0, 30), (-60, 0)), ((0, 0), (75, 0), (0, 30))
    turned = (-30, 0), (0, 0), (0, 60)
    assert answer(silhouettes.matching_shadow, Lineup(wedge, (mirrored, longer, turned))) == 3


def test_the_objects_in_a_heap_are_named_by_their_letters():
    heap = Heap((BIRD, CAT, MIRRORED_BIRD, KEY), frozenset({KEY, MIRRORED_BIRD}))
    assert answer(shadow_heap.objects_in_shadow, heap) == ["C", "D"]


def test_a_shadow_does_not_prove_which_way_round_a_symmetric_object_lies():
    bell = Icon(Motif("bell"), (30, -10), 77)
    assert [*forced([bell], [bell.motif, BIRD, CAT, KEY])] == [True]
    assert [*forced([bell], [bell.motif, Motif("bell", mirrored=True)])] == [False]


def test_a_shadow_tells_a_bird_from_its_mirror_image():
    heap = [Icon(MIRRORED_BIRD, (0, 0), 200), Icon(CAT, (150, 0), 40)]
    assert [*forced(heap, [BIRD, MIRRORED_BIRD, CAT, KEY])] == [True, True]


def test_a_shadow_proves_nothing_of_a_buried_object():
    around = (cmath.rect(90, math.tau * sixth / 6) for sixth in range(6))
    heap = [Icon(KEY), *(Icon(CAT, (at.real, at.imag)) for at in around)]
    assert not next(forced(heap, [KEY, CAT, BIRD]))


def test_every_icon_is_known_by_its_outline():
    for place, kind in enumerate(KINDS):
        for solid in (False, True):
            icon = Icon(Motif(kind, solid, place % 2 == 1), (40, 45), 11 * place)
            scene = Scene(icon.drawn(25, Color(0, 0, 0)), (90, 90))
            assert read_icon(Sight.of(scene)) == icon


def test_strewn_icons_never_touch():
    crowd = strewn(Rng(1), [BIRD] * 150, turned=True)
    gaps = (math.dist(one.place, other.place) for one, other in combinations(crowd.icons, 2))
    assert min(gaps) > 2 * crowd.radius


def test_mirror_images_pair_off_within_their_own_design():
    icons = in_a_row(*[BIRD] * 3, *[MIRRORED_BIRD] * 2, SOLID_BIRD, SOLID_BIRD, KEY)
    assert answer(matches.mirror_pairs, icons) == 2


def test_a_rocket_aims_with_its_nose_and_not_its_tail():
    # A rocket that is not turned points up. The cat is above, left of and below these.
    poses = ((50, 90), 0), ((90, 50), 270), ((50, 10), 0), ((10, 90), 45), ((10, 10), 45)
    icons = Field((Icon(CAT, (50, 50)), *(Icon(Motif("rocket"), *pose) for pose in poses)))
    assert answer(places.rockets_on_target, icons, "cat") == 3


def test_a_piece_must_fit_in_its_arrangement_and_not_just_its_icons():
    left = field((CAT, 0, 0), (KEY, 0, 70), (CAT, 200, 0), (KEY, 270, 0))
    piece = Field((Icon(CAT, (50, 10), 90), Icon(KEY, (50, 80), 90)))
    assert answer(differences.locate_piece, Pair(left, piece)) == [3, 4]


def test_a_turned_shadow_is_not_a_flipped_one():
    wedge, turned = ((0, 0), (60, 0), (0, 30)), ((-30, 0), (0, 0), (0, 60))
    across, upside_down = ((0, 0), (0, 30), (-60, 0)), ((0, 0), (0, -30), (60, 0))
    lineup = Lineup(wedge, (across, turned, wedge, upside_down))
    assert answer(silhouettes.flipped_shadows, lineup) == [1, 4]
