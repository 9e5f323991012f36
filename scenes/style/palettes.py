"""The colours of pages and of materials."""

from dataclasses import dataclass

from scenegraph import Color, LinearGradient, Paint


@dataclass(frozen=True)
class Palette:
    """`ink` reads on `paper`, `surface` and `tint`; `surface` reads on `accent`."""

    paper: Color
    surface: Color  # cards and cells
    tint: Color  # a surface that stands out
    rule: Color  # quiet lines
    ink: Color
    accent: Color

    @property
    def dark(self) -> bool:
        return self.paper.luminance < self.ink.luminance


@dataclass(frozen=True)
class Material:
    """What an object is made of: three tones, its outline, and the ink of its markings."""

    light: Color
    base: Color
    shade: Color
    edge: Color
    ink: Color

    def sheen(self, top: float, bottom: float) -> Paint:
        """A flat face, lit from above."""
        if self.light == self.base:
            return self.base
        return LinearGradient((0, top), (0, bottom), (self.light, self.base))

    def turned(self, start: tuple[float, float], end: tuple[float, float]) -> Paint:
        """A cylinder, across its axis."""
        stops = ((0, self.base), (0.28, self.light), (0.6, self.base), (1, self.shade))
        return self.base if self.light == self.base else LinearGradient(start, end, stops)


def _colors(names: str) -> list[Color]:
    return [Color.of(name) for name in names.split()]


PALETTES = {
    name: Palette(*_colors(colors))
    for name, colors in {
        # paper, surface, tint, rule, ink, accent
        "textbook": "#ffffff #ffffff #e6eef8 #97a3b3 #14181f #1d5aa6",
        "exam": "#ffffff #ffffff #ececec #8c8c8c #000000 #222222",
        "cream": "#faf4e4 #fffdf6 #f1e3c2 #b5a581 #2b2417 #973f14",
        "mint": "#eef7f1 #fcfffd #d5ecdd #8fb39c #12261b #176b45",
        "sky": "#eaf2fa #ffffff #d3e4f5 #8ea9c4 #0f2236 #0f5f8c",
        "rose": "#fbf1f2 #fffcfc #f5dde0 #c39ba1 #2d161a #a12744",
        "lavender": "#f3f1fa #fefdff #e2ddf5 #a59dc7 #1e1938 #5540a8",
        "slate": "#1e242c #29313b #38434f #69778a #f1f4f8 #7fc0ff",
        "blueprint": "#123a6b #17457d #215899 #6d97cb #f4f9ff #ffe08a",
        "chalkboard": "#1f3229 #273e33 #345244 #6d8b7c #f4f3e8 #f3d77a",
        "night": "#101013 #1c1c21 #2d2d35 #62626f #ececf1 #ffab5e",
    }.items()
}

MATERIALS = {
    name: Material(*_colors(colors))
    for name, colors in {
        # light, base, shade, edge, ink
        "steel": "#f1f3f5 #c9cfd6 #98a1ab #3d454e #101317",
        "satin": "#eeedea #d5d3ce #a7a49d #4a4843 #101317",
        "blued steel": "#e3ebf3 #b5c3d2 #8496aa #303d4c #101317",
        "black oxide": "#484d55 #2d3137 #1b1e22 #08090b #ffffff",
        "brass": "#f6e6ad #dcbd68 #ad8c3c #574313 #101317",
        "copper": "#f3c5a4 #d18a5c #9c5a33 #52290f #1d0c02",
        "white plastic": "#ffffff #eceeee #c3c8ca #4d5558 #101317",
        "yellow plastic": "#ffe680 #f7cd3f #cfa21c #5e4706 #101317",
        "blue plastic": "#2f68b5 #235396 #173a6c #0b1d38 #ffffff",
        "red plastic": "#f08a7e #d4483b #9c2c22 #4e120c #0e0201",
        "green plastic": "#9bd6a8 #54a86b #357647 #16391f #06140a",
        "wood": "#ecd0a3 #d6ab70 #ad7f45 #5b3d1a #221404",
        "chrome": "#ffffff #c3c9d0 #5f6771 #2b3138 #101317",
        "nickel": "#ece9df #bdb8aa #7d786b #38352d #101317",
        "aluminium": "#dfe2e4 #b9bdc1 #8b9095 #43474c #101317",
        "grey enamel": "#c6cccd #a9b1b3 #788184 #353b3d #0b0d10",
        "gunmetal": "#565d66 #3b4149 #21252a #0c0e10 #ffffff",
        "black plastic": "#35363a #1a1b1e #0d0e10 #050506 #ffffff",
        "bakelite": "#4f3a2e #30211a #1b120d #0a0604 #ffffff",
        "old brass": "#dcc687 #b99d55 #7a6128 #3d2e0d #100b02",
        "polished brass": "#fff3c2 #e0b649 #8f6716 #4a3408 #101317",
        "bronze": "#dcb78b #b88d5c #6f4c27 #38230e #0e0701",
        "ivory plastic": "#faf5e4 #e9e0c6 #bdb294 #56503d #101317",
        "grey plastic": "#e4e6e6 #cdd0d1 #9fa4a6 #474c4e #101317",
        "orange plastic": "#ffb160 #f58a24 #bd5f10 #5c2c05 #0e0601",
        "mustard enamel": "#e8cd6c #d1ab35 #98771a #493806 #101317",
        "navy enamel": "#2f466e #1e3052 #111d34 #070d19 #ffffff",
        "teal enamel": "#226a72 #175057 #0d3338 #05181b #ffffff",
        "crimson enamel": "#a82a2c #861a1e #560e12 #2a0507 #ffffff",
        "mint enamel": "#cfe6d4 #a9cdb4 #779f84 #34503d #06140a",
        "green enamel": "#38634a #264a35 #162f20 #08160e #ffffff",
        "pine": "#f5e4bf #e6ca94 #c19f62 #66491f #221404",
        "oak": "#dbb784 #c29a62 #8f6935 #4a3013 #140b02",
        "walnut": "#74502f #573820 #382212 #1b0f06 #ffffff",
        "mahogany": "#7c3f28 #5e2a19 #3c180d #1d0a04 #ffffff",
    }.items()
}
