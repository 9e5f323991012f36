from pathlib import Path

import numpy as np
import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont

import graticule_fonts
from scenegraph import Scene, Text
from tests.pixels import alpha

FAMILIES = graticule_fonts.catalogue()


def test_a_dozen_licensed_families_fit_in_six_megabytes():
    folder = Path(graticule_fonts.__file__).parent / "files"
    assert len(FAMILIES) >= 12
    assert sum(file.stat().st_size for file in folder.rglob("*.*")) < 6_000_000
    phrases = {"OFL-1.1": "OPEN FONT LICENSE", "Apache-2.0": "Apache License"}
    for family in FAMILIES:
        text = (family.files["regular"].parent / "LICENSE").read_text(encoding="utf-8")
        assert phrases.get(family.licence, "Bitstream") in text


def test_families_look_different():
    words = (Text("Rag 147", 40, font=family.name).translate(5, 45) for family in FAMILIES)
    inks = [alpha(word, (260, 60)) > 0.5 for word in words]
    for i, one in enumerate(inks):
        for two in inks[:i]:
            assert np.sum(one & two) / np.sum(one | two) < 0.75


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_outlines_agree_with_fonttools(family):
    with TTFont(family.files["regular"]) as font:
        glyphs, em = font.getGlyphSet(), font["head"].unitsPerEm
        pen = BoundsPen(glyphs)
        glyphs[font.getBestCmap()[ord("S")]].draw(pen)
    x0, y0, x1, y1 = pen.bounds
    scene = Scene(Text("S", em, font=family.name).named("s"), (10, 10))
    assert scene["s"].bbox == pytest.approx((x0, -y1, x1, -y0), abs=0.05)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_every_symbol_has_ink_in_every_family(family):
    for symbol in "¬∧∨⊕°µΩ\u2126×−":
        assert alpha(Text(symbol, 30, font=family.name).translate(5, 40), (60, 60)).sum() > 5
