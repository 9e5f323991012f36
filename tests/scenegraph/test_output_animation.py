"""Animations, as Pillow reads them back."""

import itertools

import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

from scenegraph import Group, LinearGradient, Path, Scene, Shape, save_animation

FORMATS = pytest.mark.parametrize("name", ["a.webp", "a.GIF"])


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def block(step, background="#fff", size=(40, 20)):
    return Scene(Shape(Path.rect(step, 2, 6, 6), fill="#d2042d"), size, background)


def played(name):
    """Each frame's pixels, with the colour taken out of clear ones, and its milliseconds."""
    frames, times = [], []
    with PIL.Image.open(name) as film:
        for frame in PIL.ImageSequence.Iterator(film):
            frames.append(np.asarray(frame.convert("RGBA").convert("RGBa"), int))
            times.append(frame.info["duration"])
    return frames, times


def pixels(scene, scale=1):
    return np.asarray(scene.image(scale).convert("RGBA").convert("RGBa"), int)


@FORMATS
@pytest.mark.parametrize("backgrounds", [["#fff"] * 4, [None] * 4, ["#123", None, None, "#fff"]])
def test_each_frame_is_its_scene_and_leaves_no_trail(name, backgrounds):
    scenes = [*map(block, (0, 9, 99, 4), backgrounds)]  # the third is empty
    save_animation(iter(scenes), name, 2)
    frames, times = played(name)
    assert np.array_equal(frames, [pixels(scene, 2) for scene in scenes])
    assert times == [100] * 4


@FORMATS
def test_timing(name):
    save_animation(map(block, range(30)), name, fps=30)
    times = played(name)[1]
    assert sum(times) == 1000 and set(times) <= {30, 33, 34, 40}
    save_animation(map(block, (0, 1, 1, 2)), name, durations=[0.5, 0.02, 0.03, 2])
    assert played(name)[1] in ([500, 20, 30, 2000], [500, 50, 2000])


@pytest.mark.parametrize(("loop", "webp", "gif"), [(True, 0, 0), (False, 1, None), (3, 3, 2)])
def test_a_webp_counts_plays_and_a_gif_repeats(loop, webp, gif):
    for name, count in (("a.webp", webp), ("a.gif", gif)):
        save_animation([block(0), block(1)], name, loop=loop)
        with PIL.Image.open(name) as film:
            assert film.info.get("loop") == count


@FORMATS
def test_a_smaller_scene_lies_at_the_top_left_on_its_own_background(name):
    save_animation([block(0, "#0f0", (20, 30)), block(9, "#00f", (40, 10))], name, width=80)
    expected = [pixels(block(0, "#0f0", (40, 30)), 2), pixels(block(9, "#00f", (40, 30)), 2)]
    assert np.array_equal(played(name)[0], expected)


def test_what_stands_still_in_a_gif_keeps_its_colours():
    def frame(hue):
        ramps = [LinearGradient((0, 0), (200, 0), [c, "#fff", "#023"]) for c in ("#fa0", hue)]
        bands = (Shape(Path.rect(0, 30 * i, 200, 30), fill=ramp) for i, ramp in enumerate(ramps))
        speck = Shape(Path.rect(5, 70, 1, 1), fill="#f0f" if hue == "#0f0" else None)
        return Scene(Group(*bands, speck), (200, 80), "#fdfcfb")

    scenes = [frame(hue) for hue in ("#f00", "#0f0", "#00f", "#0ff", "#ff0")]
    save_animation(scenes, "a.gif")
    frames, true = np.array(played("a.gif")[0]), np.array([*map(pixels, scenes)])
    assert len(np.unique(true.reshape(-1, 4), axis=0)) > 600
    assert (frames[:, :30] == frames[0, :30]).all()
    assert (frames[:, 75:] == (253, 252, 251, 255)).all()
    assert abs(frames - true).max() < 16


def test_a_lossy_webp_is_near_and_one_scene_is_enough():
    save_animation([block(0), block(20)], "a.webp", quality=60)
    assert 0 < abs(played("a.webp")[0][1] - pixels(block(20))).mean() < 4
    for name in ("b.webp", "b.gif"):
        save_animation([block(0)], name)
        with PIL.Image.open(name) as film:
            assert film.convert("RGB").tobytes() == block(0).image().tobytes()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"scenes": []}, "from 1 to 10,000 frames"),
        ({"scenes": itertools.repeat(block(0))}, "from 1 to 10,000 frames"),
        ({"scenes": block(0)}, "sequence of scenes"),
        ({"scenes": [block(0), Group()]}, "frame 1 must be a Scene"),
        ({"file": "a.mp4"}, "use .webp or .gif"),
        ({"fps": 0}, "fps runs"),
        ({"fps": 60}, "fps runs"),
        ({"fps": 5, "durations": 1}, "not both"),
        ({"durations": [1]}, "2 frames and 1 durations"),
        ({"durations": [1, float("nan")]}, "a frame lasts"),
        ({"loop": 0}, "loop is True"),
        ({"quality": 50}, "quality is for WebP"),
        ({"width": "85mm"}, "in pixels"),
        ({"scale": 5000}, "limit"),
        ({"file": "a.webp", "width": 17_000}, "WebP holds"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(changes, message, tmp_path):
    with pytest.raises((ValueError, TypeError), match=message):
        save_animation(**{"scenes": [block(0), block(1)], "file": "a.gif"} | changes)
    assert not any(tmp_path.iterdir())
