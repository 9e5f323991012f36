"""The designs of clocks and watches: each one's plain form, and what its makers choose among."""

from collections.abc import Mapping
from dataclasses import replace

from scenes.instruments.clock_design import THREE_HANDS, TWO_HANDS, Clock
from scenes.instruments.clock_makes import DEEP, MODERN, PALE, PERIOD, STOUT, Make
from scenes.instruments.faces import DARK, LIGHT, OLD
from scenes.instruments.parts import clock_cases, clock_surrounds
from scenes.instruments.parts.chapters import ARABIC, BARE, ROMAN, Chapter, quarters
from scenes.parts.pointers import Pointer

_PLASTICS = ("black oxide", "white plastic", "red plastic", "blue plastic", "green plastic")
_WALL = Clock(chapter=Chapter(270, height=50), materials=(*_PLASTICS, "steel"), mount="wall")
_ANTIQUE = Clock(
    ranges=(TWO_HANDS,),
    chapter=Chapter(226, ROMAN, 40, 0.66, minute=(14, 2), hour=(14, 6), rails=1.8),
    level=3,
    hour=Pointer("spade", 52, 0.2, hub=20, cap=None, probe=0.69),
    minute=Pointer("leaf", 15, 0.2, hub=13, cap="brass", probe=0.66),
    bezel="stepped",
    rim=26,
    materials=("brass",),
    fonts=OLD[:3],
    small_print=("8 DAY", ""),
)
_WRIST = Clock(
    # Its three numerals stay clear of the hour hand, so three hands cannot cover them all.
    chapter=Chapter(232, quarters(ARABIC), 38, hour=(18, 7), date=True),
    level=3,
    hour=Pointer("dauphine", 47, 0.14, hub=18, cap=None, probe=0.45),
    minute=Pointer("dauphine", 18, 0.12, hub=12, probe=0.66),
    materials=("steel", "brass", "copper"),
    faces=(*LIGHT, "navy"),
    small_print=("AUTOMATIC", "QUARTZ", "21 JEWELS"),
    case=clock_cases.strap,
)
_STATION = replace(
    _WALL,
    chapter=Chapter(270, BARE, minute=(20, 7), baton=(66, 18)),
    level=5,
    hour=Pointer("baton", 36, 0.3, hub=0),
    minute=Pointer("baton", 16, 0.22, hub=10, cap=None, probe=0.66),
    second=Pointer("hair", 4, 0.26, "disc", 8, probe=0.8),
    bezel="deep",
    materials=("satin", "black oxide", "steel"),
    faces=("white",),
    small_print=("",),
    case=clock_cases.bracket,
)
_TOWER = replace(
    _ANTIQUE,
    chapter=Chapter(246, ROMAN, 68, 0.46, True, (16, 4), (16, 11), rails=1.8),
    level=4,
    hour=Pointer("spade", 66, 0.3, hub=24, cap=None, probe=0.69),
    minute=Pointer("sword", 19, 0.2, "flared", 15, None, 0.66),
    rim=14,
    bezel="rolled",
    faces=DARK,
    gilt=True,
    case=clock_cases.tower,
    mount="shelf",
)
_PLAIN = {
    "wall": _WALL,
    "square": replace(
        _WALL,
        chapter=Chapter(256, height=52, minute=(16, 2.6), hour=(24, 8), corner=40),
        hour=Pointer("pencil", 27, 0.22, hub=18, cap=None),
        minute=Pointer("pencil", 12, 0.2, hub=13, probe=0.66),
        bezel="flat",
        rim=16,
        square=54,
        faces=(*LIGHT, "black"),
        case=clock_cases.surround,
    ),
    "alarm": Clock(
        chapter=Chapter(226, height=44, hour=(16, 8)),
        hour=Pointer("arrow", 52, 0.2, hub=18, cap=None, probe=0.82),
        minute=Pointer("arrow", 27, 0.2, hub=13, probe=0.66),
        materials=(*_PLASTICS[2:], "steel", "copper"),
        small_print=("2 JEWELS", ""),
        case=clock_cases.bells,
        mount="shelf",
    ),
    "station": _STATION,
    "tower": _TOWER,
    "mantel": replace(_ANTIQUE, wound=True, case=clock_cases.tambour, mount="shelf"),
    "carriage": replace(
        _ANTIQUE,
        chapter=Chapter(226, quarters(ROMAN), 50, 0.7, False, (14, 2), (14, 6), (46, 7), 1.8),
        level=4,
        hour=Pointer("leaf", 30, 0.16, hub=16, cap=None, probe=0.5),
        minute=Pointer("leaf", 14, 0.14, hub=12, cap="brass", probe=0.66),
        margin=22,
        bezel="deep",
        rim=14,
        square=10,
        materials=("brass", "steel"),
        case=clock_cases.carriage,
        mount="shelf",
    ),
    "pocket": replace(
        _ANTIQUE,
        ranges=(TWO_HANDS, THREE_HANDS),
        chapter=Chapter(250, height=44, hour=(14, 8), rails=1.8),
        rim=40,
        materials=("brass", "steel"),
        small_print=("17 JEWELS", "LEVER"),
        case=clock_cases.pendant,
    ),
    "street": replace(_ANTIQUE, case=clock_surrounds.post, mount="outdoors"),
    "jeweller": replace(_WALL, case=clock_surrounds.scrolled_post, mount="outdoors"),
    "church": replace(_TOWER, case=clock_surrounds.masonry, mount="facade"),
    "turret": replace(_TOWER, case=clock_surrounds.stone_ring, mount="facade"),
    "gallery": replace(_ANTIQUE, case=clock_surrounds.turned, mount="wall"),
    "longcase": replace(_ANTIQUE, wound=True, case=clock_surrounds.hood, mount="wall"),
    "cartel": replace(_ANTIQUE, case=clock_surrounds.carved, mount="wall"),
    "schoolhouse": replace(_WALL, ranges=(TWO_HANDS,), case=clock_surrounds.octagon),
    "advertising": replace(_WALL, case=clock_surrounds.signboard),
    "studio": replace(_STATION, case=clock_surrounds.sunburst),
    "wrist": _WRIST,
    "bracelet": replace(
        _WRIST,
        ranges=(THREE_HANDS,),
        chapter=Chapter(226, BARE, hour=(16, 15), baton=(46, 15), date=True),
        level=5,
        hour=Pointer("sword", 34, 0.14, hub=18, cap=None, probe=0.72),
        minute=Pointer("sword", 18, 0.12, hub=13, probe=0.66),
        second=Pointer("lollipop", 11, 0.24, hub=8, probe=0.85),
        bezel="fluted",
        rim=44,
        materials=("steel", "satin", "brass"),
        faces=DARK,
        small_print=("AUTOMATIC", "WATER RESISTANT"),
        case=clock_cases.bracelet,
    ),
}

_WHITES = ("white", "white", "white", "opal", "ivory", "ivory", "silver", "aged")
_BLACKS = ("black plastic", "black plastic", "gunmetal", "bakelite")
_METALS = ("steel", "chrome", "nickel", "brass", "old brass", "copper")
_IRON = (*_BLACKS, "green enamel", "navy enamel", "teal enamel", "old brass", "white plastic")
_ZONED = ("even", "even", "ringed", "ringed", "ringed", "tinted", "tinted", "inverse")
_HOUSEHOLD = Make(
    materials=(*_BLACKS, *_PLASTICS, *_METALS[:4], "oak", "crimson enamel"),
    papers=(*_WHITES, *_WHITES, *PALE, "black", "black", "royal", "walnut", "slate"),
    hands=(*MODERN, *PERIOD[::3]),
    centres=("plain", "plain", "words", "words", "words", "brand", "flowers", "landscape"),
)
_PARLOUR = Make(
    materials=(*_METALS[2:], "polished brass", *_BLACKS),
    papers=(*_WHITES, *_WHITES, "aged", "tan", "tan", "gilt", "gilt", "stone", "black", "walnut"),
    hands=PERIOD,
    tails=(0.06, 0.06, 0.12, 0.18, 0.26, 0.34),
    centres=("plain", "words", "words", "keyholes", "keyholes", "flowers", "rosette", "subdials"),
    zones=("even",) * 5 + _ZONED,
    rims=(8, 14, 22, 32),
)
_PUBLIC = Make(
    materials=_IRON,
    papers=(*_WHITES, *_WHITES, "opal", "sky", "mint", "lemon", "stone", "black"),
    hands=(*PERIOD, *MODERN[:10]),
    stems=STOUT,
    tails=(0.12, 0.2, 0.27, 0.33, 0.38, 0.42),
    centres=("plain", "plain", "plain", "words", "brand", "brand", "rosette"),
    zones=("even",) * 7 + _ZONED[2:6],
)
_GILDED = replace(
    _PUBLIC,
    materials=(*_BLACKS, "old brass", "polished brass"),
    papers=("black", "black", "navy", "royal", *DEEP, "white", "white", "stone", "sky", "tan"),
    centres=("plain", "plain", "plain", "plain", "rosette", "tracery"),
    zones=_ZONED,
    rims=(8, 14, 22),
)
_OPAL = replace(
    _PUBLIC, centres=("plain", "tracery", "tracery"), zones=_ZONED[2:], rims=(8, 14, 22)
)
_WATCH = Make(
    materials=_METALS,
    papers=(*_WHITES, "gilt", "black", "black", "navy", "royal", "green"),
    hands=MODERN,
    stems=STOUT[:6],
    centres=("words", "words", "subdials"),
    rims=(22, 32, 44),
    bezels=("rolled", "flat", "stepped", "fluted"),
)
_BARE = replace(_HOUSEHOLD, hands=MODERN[:12], centres=("plain", "plain", "words"))
_MAKES = {
    "wall": _HOUSEHOLD,
    "square": replace(_HOUSEHOLD, rims=(8, 14, 22)),
    "alarm": replace(
        _HOUSEHOLD, hands=(*MODERN, *PERIOD), centres=(*_HOUSEHOLD.centres, "subdials")
    ),
    "station": replace(_BARE, materials=(*_BLACKS, "steel", "satin"), stems=STOUT),
    "tower": _GILDED,
    "mantel": _PARLOUR,
    "carriage": replace(_PARLOUR, materials=_METALS, rims=(8, 14)),
    "pocket": replace(
        _PARLOUR, materials=_METALS, centres=("words", "subdials"), rims=(22, 32, 44)
    ),
    "street": _PUBLIC,
    "jeweller": _PUBLIC,
    "church": _GILDED,
    "turret": _OPAL,
    "gallery": replace(_PARLOUR, zones=_HOUSEHOLD.zones),
    "longcase": _PARLOUR,
    "cartel": replace(_OPAL, materials=_PARLOUR.materials, centres=("plain", "tracery", "rosette")),
    "schoolhouse": replace(_PARLOUR, hands=(*PERIOD, *MODERN)),
    "advertising": replace(
        _HOUSEHOLD, centres=("brand", "brand", "flowers"), zones=("even",) * 5 + _ZONED
    ),
    "studio": replace(_BARE, rims=(8, 8, 14, 22)),
    "wrist": _WATCH,
    "bracelet": _WATCH,
}
CLOCK: Mapping[str, Clock] = {name: replace(_PLAIN[name], make=_MAKES[name]) for name in _PLAIN}
