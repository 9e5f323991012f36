"""A sequence of scenes as an animated WebP or GIF."""

import io
import os
import pathlib
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, islice, pairwise

import PIL.Image

from scenegraph.limits import check_pixel_size
from scenegraph.render import encode, gif
from scenegraph.render.paper import sized
from scenegraph.scene import Scene

MAX_FRAMES = 10_000
_TICKS = {".webp": 1000, ".gif": 100}  # to a second
_SHORTEST, _LONGEST = 0.02, 600  # seconds for a frame; browsers slow a much shorter one to 0.1
_MOST_PLAYS = 65_535


def save_animation(
    scenes: Iterable[Scene],
    file: str | os.PathLike[str],
    scale: float | None = None,
    *,
    width: float | None = None,
    fps: float | None = None,
    durations: float | Iterable[float] | None = None,
    loop: bool | int = True,
    quality: int | None = None,
) -> None:
    """Write a .webp or a .gif with a frame for each scene, 10 a second by default.

    `durations` are in seconds: one for all frames, or one for each. `loop` is True, False or a
    number of plays. A WebP is lossless unless a `quality` is given. The picture is as wide as the
    widest scene and as high as the highest; a smaller one lies at the top left, on its background.
    """
    target = pathlib.Path(file)
    suffix = target.suffix.lower()
    if suffix not in _TICKS:
        raise ValueError(f"cannot write an animation as {target.suffix!r}; use .webp or .gif")
    if quality is not None and not (suffix == ".webp" and 1 <= quality <= 100):
        raise ValueError(f"quality is for WebP, and runs from 1 to 100; not {quality} for {suffix}")
    if not (isinstance(loop, bool) or (isinstance(loop, int) and 1 <= loop <= _MOST_PLAYS)):
        raise ValueError(f"loop is True, False or from 1 to {_MOST_PLAYS:,} plays, not {loop!r}")
    plays = 0 if loop is True else max(1, loop)
    listed = _listed(scenes)
    # Rounding the times at which frames end, and not their lengths, keeps the pace.
    ends = accumulate(_seconds(len(listed), fps, durations), initial=0.0)
    ticks = [end - start for start, end in pairwise(round(end * _TICKS[suffix]) for end in ends)]
    factor, paper = sized(max(scene.size[0] for scene in listed), scale, width, None)
    if paper:
        raise ValueError(f"an animation's width is in pixels, not {width!r}")
    widths, heights = zip(*(scene.pixel_size(factor) for scene in listed), strict=True)
    check_pixel_size(size := (max(widths), max(heights)))

    def frame(number: int) -> PIL.Image.Image:
        return _padded(listed[number], factor, size)

    if suffix == ".gif":
        data = gif.animated(lambda: map(frame, range(len(listed))), ticks, plays)
    elif max(size) > encode.WEBP_SIDE:
        raise ValueError(f"WebP holds at most {encode.WEBP_SIDE:,} px a side, not {max(size):,}")
    else:
        data = _webp(_Film(frame, len(listed)), ticks, plays, quality)
    target.write_bytes(data)


def _listed(scenes: Iterable[Scene]) -> list[Scene]:
    if isinstance(scenes, Scene | str | os.PathLike):
        raise TypeError(f"an animation takes a sequence of scenes first, not one {_kind(scenes)}")
    listed = [*islice(scenes, MAX_FRAMES + 1)]
    if not 0 < len(listed) <= MAX_FRAMES:
        raise ValueError(f"an animation has from 1 to {MAX_FRAMES:,} frames")
    for number, scene in enumerate(listed):
        if not isinstance(scene, Scene):
            raise TypeError(f"frame {number} must be a Scene, not {_kind(scene)}")
    return listed


def _kind(value: object) -> str:
    return type(value).__name__


def _seconds(
    count: int, fps: float | None, durations: float | Iterable[float] | None
) -> list[float]:
    if fps is not None and durations is not None:
        raise ValueError("give fps or durations, not both")
    if durations is None:
        if fps is not None and not 1 / _LONGEST <= fps <= 1 / _SHORTEST:
            raise ValueError(f"fps runs from 1/{_LONGEST} to {1 / _SHORTEST:g}, not {fps}")
        durations = 1 / (fps or 10)
    each = durations if isinstance(durations, Iterable) else [durations] * count
    seconds = [*islice(each, MAX_FRAMES + 1)]
    if len(seconds) != count:
        raise ValueError(f"there are {count} frames and {len(seconds)} durations")
    for time in seconds:
        if not _SHORTEST <= time <= _LONGEST:
            raise ValueError(f"a frame lasts from {_SHORTEST} to {_LONGEST} seconds, not {time}")
    return seconds


def _padded(scene: Scene, scale: float, size: tuple[int, int]) -> PIL.Image.Image:
    image = scene.image(scale)
    if image.size == size:
        return image
    color = tuple(round(255 * channel) for channel in scene.background)
    padded = PIL.Image.new(image.mode, size, color[: len(image.mode)])
    padded.paste(image)
    return padded


class _Film(PIL.Image.Image):
    """An image of many frames, each drawn when Pillow seeks it, so that only one is held."""

    def __init__(self, frame: Callable[[int], PIL.Image.Image], count: int) -> None:
        super().__init__()
        self._draw, self.n_frames, self._number = frame, count, -1
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame != self._number:
            image = self._draw(frame)
            self.im, self._mode, self._size, self._number = image.im, image.mode, image.size, frame

    def tell(self) -> int:
        return self._number


def _webp(film: _Film, milliseconds: Sequence[int], plays: int, quality: int | None) -> bytes:
    file = io.BytesIO()
    effort = {"lossless": True, "quality": 25} if quality is None else {"quality": quality}
    film.save(file, "WEBP", save_all=True, duration=milliseconds, loop=plays, method=2, **effort)
    return file.getvalue()
