"""How a figure is presented. This is the clean look, and what the others have in common with it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from scenegraph import Color, Scene
from scenegraph.geometry.camera import Points
from scenes.parts.sheet import page
from scenes.reading.evidence import Allowance, Evidence, Flaw
from scenes.style.rng import Rng
from scenes.style.theme import Figure, Pools, Theme


class Needs(Protocol):
    """What a reader must be able to see on a page."""

    def in_contrast(self, allowance: Allowance) -> bool: ...

    def least_shrink(self, blur: float) -> float: ...


class Background(Protocol):
    """One of a user's pictures."""

    @property
    def name(self) -> str: ...

    @property
    def mean(self) -> Color: ...

    def read(self) -> NDArray[np.uint8]: ...


class Look:
    """`page` is the figure lying flat, and `seen` is where evidence is checked.

    `fit` comes before `scene`.
    `moving` holds the roles of parts that stand above the rest, and so cast shadows on it.
    A `colored` figure cannot be read without its colours. A `compact` look spares pixels.
    """

    ease: float = 1  # the share of its effects that `fit` has left
    flaws: tuple[Flaw, ...] = ()  # what is wrong with `seen`, apart from its evidence

    def __init__(
        self,
        figure: Figure,
        rng: Rng,
        strength: float = 1,
        moving: Sequence[str] = (),
        backgrounds: Sequence[Background] = (),
        pools: Pools | None = None,
        colored: bool = False,
        compact: bool = False,
        evidence: Sequence[Evidence] = (),
    ) -> None:
        self.figure, self.strength, self.moving = figure, strength, moving
        self.rng, self.backgrounds, self.pools = rng, backgrounds, pools
        self.colored, self.compact, self.evidence = colored, compact, evidence
        self.background: Background | None = None
        self.theme, self.page = self.lay_out()

    def lay_out(self) -> tuple[Theme, Scene]:
        theme = Theme(self.rng, compact=self.compact, pools=self.pools)
        return theme, page(self.figure, theme)

    @cached_property
    def seen(self) -> Scene:
        """The page, with any depth as the camera sees it."""
        return self.page

    @cached_property
    def kept(self) -> Points:
        """Points of the page that the frame must hold."""
        return np.array(self.page.canvas.corners)

    def fit(self, needs: Needs, peers: "Sequence[Look]") -> Allowance:
        """Settle the camera and the effects so as to meet the needs, if they can be met.

        `peers` are this look and those of any twins, which share its frame.
        """
        return Allowance()

    @property
    def scene(self) -> Scene:
        return self.page

    @property
    def spec(self) -> dict[str, Any]:
        """Its choices beyond the theme's."""
        return {}
