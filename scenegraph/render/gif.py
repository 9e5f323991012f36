"""Animated GIF with one palette and no dithering, so that what stands still never flickers."""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import GifImagePlugin

Colors = NDArray[np.uint32]  # red is the lowest byte

_CLEAR = 255  # the palette's last entry
_NO_COLOR = 1 << 24
_FLAT, _MOST_FLAT = 0.005, 128  # the share of a frame that keeps a colour exact, and how many may
_SAMPLES = 1 << 17  # pixels from which the other entries are chosen
_RARE = 24  # entries for the colours that those serve worst
_KEEP, _WIPE = 1, 2  # what becomes of a frame when its time is up


def animated(
    frames: Callable[[], Iterable[PIL.Image.Image]], hundredths: Sequence[int], plays: int
) -> bytes:
    """The frames are drawn twice, to save holding them. 0 `plays` is for ever."""
    peaks = np.zeros(_NO_COLOR + 1, np.float32)  # the most of any one frame that a colour takes
    for frame in frames():
        colors, counts = np.unique(_colors(frame), return_counts=True)
        peaks[colors] = np.maximum(peaks[colors], counts / counts.sum())
    used = np.flatnonzero(peaks[:_NO_COLOR]).astype(np.uint32)
    palette = _palette(used, peaks[used])
    entries = np.zeros(_NO_COLOR + 1, np.uint8)
    entries[used], entries[_NO_COLOR] = _nearest(used, palette), _CLEAR

    parts = [b"GIF89a", struct.pack("<2H3B", *frame.size, 0xF7, _CLEAR, 0)]
    parts.append(_channels(palette).tobytes().ljust(3 * 256, b"\0"))
    if plays != 1:  # a GIF counts the repeats
        parts.append(b"!\xff\x0bNETSCAPE2.0" + struct.pack("<2BHB", 3, 1, max(0, plays - 1), 0))
    indexed = (entries[_colors(frame)] for frame in frames())
    parts += _patches(indexed, hundredths, see_through=bool(peaks[_NO_COLOR]))
    return b"".join((*parts, b";"))


def _colors(frame: PIL.Image.Image) -> Colors:
    """A GIF's pixel is opaque or clear, whichever is nearer."""
    packed = np.asarray(frame.convert("RGBA")).view("<u4")[..., 0]
    return np.where(packed >> 31, packed & 0xFFFFFF, np.uint32(_NO_COLOR))


def _channels(colors: Colors) -> NDArray[np.uint8]:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def _palette(colors: Colors, shares: NDArray[np.float32]) -> Colors:
    """Flat areas keep their colours. Edges and gradients share the entries that are left."""
    if len(colors) <= _CLEAR:
        return colors
    order = np.argsort(-shares, kind="stable")
    flat, rest = np.split(order, [min(_MOST_FLAT, int(np.sum(shares >= _FLAT)))])
    # By the root of its share, so that a small thing in a colour of its own is not outvoted.
    weights = np.cumsum(np.sqrt(shares[rest], dtype=np.float64))
    sample = colors[rest[np.searchsorted(weights, np.linspace(0, weights[-1], _SAMPLES))]]
    picture = PIL.Image.fromarray(_channels(sample).reshape(256, -1, 3))
    reduced = picture.quantize(
        _CLEAR - len(flat) - _RARE, PIL.Image.Quantize.MEDIANCUT, kmeans=1000
    )
    palette = np.unique(_colors(reduced))
    # An entry that mostly stands for one colour, as that of a thin line does, becomes that colour.
    owners = _nearest(colors[rest], palette)
    owning, first = np.unique(owners, return_index=True)
    ruled = shares[rest[first]] > np.bincount(owners, shares[rest])[owning] / 2
    palette[owning[ruled]] = colors[rest[first[ruled]]]
    return _with_rare(np.concatenate([colors[flat], palette]), colors)


def _with_rare(palette: Colors, colors: Colors) -> Colors:
    channels, rare = _channels(colors).astype(np.int32), []
    errors = ((channels - _channels(palette)[_nearest(colors, palette)]) ** 2).sum(axis=1)
    for _ in range(_RARE):
        rare.append(worst := errors.argmax())
        errors = np.minimum(errors, ((channels - channels[worst]) ** 2).sum(axis=1))
    return np.concatenate([palette, colors[rare]])


def _nearest(colors: Colors, palette: Colors) -> NDArray[np.uint8]:
    """Pillow's own search is coarse, and would turn white to a near white."""
    entries, found = _channels(palette).astype(np.float32), np.empty(len(colors), np.uint8)
    for start in range(0, len(colors), 1 << 14):
        some = slice(start, start + (1 << 14))
        distances = (entries**2).sum(axis=1) - _channels(colors[some]) @ (2 * entries.T)
        found[some] = distances.argmin(axis=1)
    return found


def _patches(
    frames: Iterable[NDArray[np.uint8]], hundredths: Sequence[int], *, see_through: bool
) -> Iterator[bytes]:
    """Of each frame, only what changes; unless what it covers must be able to show again."""
    last = None
    for frame, time in zip(frames, hundredths, strict=True):
        patch, corner = frame, (0, 0)
        if not (last is None or see_through):
            changed = frame != last
            x0, y0, x1, y1 = PIL.Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch, corner = np.where(changed, frame, np.uint8(_CLEAR))[y0:y1, x0:x1], (x0, y0)
        yield from GifImagePlugin.getdata(
            PIL.Image.fromarray(patch),
            corner,
            duration=10 * time,
            disposal=_WIPE if see_through else _KEEP,
            **({"transparency": _CLEAR} if see_through or last is not None else {}),
        )
        last = frame
