"""How large things may be. Past a limit the engine refuses at once, before it spends memory."""

MAX_NODES = 2_000_000  # placed in one tree, where a node that is used twice counts twice
MAX_DEPTH = 5_000  # groups within groups
MAX_FADED_DEPTH = 64  # faded groups within faded groups; each takes a layer of pixels
MAX_SPAN_DEPTH = 32  # scripts and bars within each other
MAX_COORDINATE = 1e9  # px; far beyond it, a double no longer holds the stated precision

# Of a picture that is held whole. The side is Cairo's limit, and the area is 1 GB.
MAX_SIDE, MAX_PIXELS = 32_767, 1 << 28
# Of a PNG, which is painted in tiles.
MAX_TILED_SIDE, MAX_TILED_PIXELS = 131_072, 1 << 32


def check_pixel_size(size: tuple[int, int], *, tiled: bool = False) -> None:
    side, area = (MAX_TILED_SIDE, MAX_TILED_PIXELS) if tiled else (MAX_SIDE, MAX_PIXELS)
    width, height = size
    if max(size) > side or width * height > area:
        larger = "SVG and PDF have none" if tiled else "a PNG without effects may be larger"
        raise ValueError(
            f"{width:,}×{height:,} px is over the limit of {side:,} a side and {area:,} in all; "
            + larger
        )
