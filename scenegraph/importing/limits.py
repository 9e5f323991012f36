"""How much an SVG file may ask for, and the error for one that cannot be loaded."""

MAX_BYTES = 64 << 20  # of a file with all that it links to, once unzipped
MAX_ENTITIES, MAX_ENTITY_TEXT = 256, 1 << 20  # declared; characters that they add
MAX_NODES = 500_000  # elements in the file, and nodes drawn from them
SEGMENTS_PER_NODE = 8  # a long path or gradient counts as several nodes
CHARACTERS_PER_NODE = 128  # and so do long attributes, which are read at each use
MAX_PATH_TEXT, MAX_ARCS = 1 << 23, 100_000  # in one path
MAX_NAME, MAX_ADDRESS_TEXT = 200, 1 << 27  # characters kept of an id, and of all addresses
MAX_DEPTH = 200  # elements within elements
REFERENCE_DEPTH = 3  # the levels that following a reference counts for
MAX_LINKS = 16  # in a chain of templates, of imported style sheets or of variables
MAX_SELECTOR_STEPS, STEPS_PER_ELEMENT = 1_000_000, 32  # the second is added for each element
MAX_FILTER_STEPS = 64  # primitives in a filter, and layers in its result
MAX_IMAGE_PIXELS = 1 << 26  # of all raster images together

# What painting at the file's own size may cost.
MAX_TILE_PIXELS = 1 << 26  # of all patterns' tiles, which are held together
MAX_LAYER_PIXELS = 1 << 31  # of all groups that are painted apart, one after another
MAX_HELD_PIXELS = 1 << 28  # of such groups within each other
MAX_SPILL = 1_000_000  # px that a blur or a shadow reaches
MAX_OUTLINE_STEPS = 2_000_000  # dashes and chords of the outlines that Cairo cannot be left to make


class SvgError(ValueError):
    """An SVG file is malformed, is over a limit, or needs something that is not supported."""

    _located = False


def unsupported(what: str) -> SvgError:
    return SvgError(f"{what} is not supported")


def over_limit(what: str, limit: float) -> SvgError:
    return SvgError(f"{what}: the limit is {limit:,.0f}")


def brief(text: str) -> str:
    """Part of the file, quoted for a message."""
    return repr(text if len(text) <= 60 else text[:60] + "…")


class Budget:
    """What one file, with all that it links to, has used so far."""

    def __init__(self) -> None:
        self.bytes = self.elements = self.pixels = self.selector_steps = 0
        self.nodes = 0.0
        self.depth = self.deepest = 0

    def read(self, count: int) -> None:
        self.bytes += count
        if self.bytes > MAX_BYTES:
            raise over_limit("too many bytes, once unzipped and with linked files", MAX_BYTES)

    def decode(self, pixels: int) -> None:
        self.pixels += pixels
        if self.pixels > MAX_IMAGE_PIXELS:
            raise over_limit("too many pixels in images", MAX_IMAGE_PIXELS)

    def match(self, steps: int) -> None:
        self.selector_steps += steps
        if self.selector_steps > (limit := MAX_SELECTOR_STEPS + STEPS_PER_ELEMENT * self.elements):
            raise over_limit("too many steps in matching CSS selectors", limit)

    def foresee(self, nodes: float) -> None:
        if self.nodes + nodes > MAX_NODES:
            what = "too many nodes, counting each use, marker, pattern and mask where it is drawn"
            raise over_limit(what, MAX_NODES)

    def draw(self, nodes: float) -> None:
        self.nodes += nodes
        if self.nodes > MAX_NODES:
            self.foresee(0)

    def descend(self, levels: int) -> None:
        self.depth += levels
        if self.depth > self.deepest:
            self.deepest = self.depth
            if self.depth > MAX_DEPTH:
                raise over_limit("elements and references nest too deep", MAX_DEPTH)
