"""An element's computed style: what it declares, over what it inherits."""

import re
from typing import Any

from scenegraph.geometry.paint import CLEAR, Cap, Color, FillRule
from scenegraph.importing import properties
from scenegraph.importing.limits import MAX_LINKS, SvgError, over_limit
from scenegraph.importing.properties import Deferred, Refusal
from scenegraph.importing.values import ZERO, Length, Link
from scenegraph.nodes.effects import BlendMode, MaskMode

BLACK = Color(0.0, 0.0, 0.0)

_FIELDS = {name: name.replace("-", "_") for name in properties.PARSERS}
_HANDED_DOWN = {_FIELDS[name] for name in properties.INHERITED}
_HANDED_DOWN |= {"root_font_size", "variables", *properties.REFUSED_IN_TEXT}
_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]++|\([^()]*+\))*+))?\)")
_LONGEST_VALUE, _MOST_VARIABLES = 4096, 1024


class Style:
    """The class holds each property's initial value, and an instance only those that are set."""

    alignment_baseline = dominant_baseline = "auto"
    background_color: Color | str = CLEAR
    baseline_shift = letter_spacing = word_spacing = stroke_dashoffset = ZERO
    clip_path: str | None = None
    clip_rule: FillRule = "nonzero"
    color = BLACK
    color_interpolation, color_interpolation_filters = "srgb", "linearrgb"
    d: str | None = None
    direction = "ltr"
    display = "inline"
    fill: Color | Link | str = BLACK
    fill_opacity = flood_opacity = opacity = stop_opacity = stroke_opacity = 1.0
    fill_rule: FillRule = "nonzero"
    filter: str | None = None
    flood_color: Color | str = BLACK
    font_family = "serif"
    font_kerning = image_rendering = isolation = "auto"
    font_size = root_font_size = 16.0
    font_style = font_weight = False  # whether it is italic, and bold
    inline_size: Length | None = None
    marker_end: str | None = None
    marker_mid: str | None = None
    marker_start: str | None = None
    mask: str | None = None
    mask_mode = "match-source"
    mask_type: MaskMode = "luminance"
    mix_blend_mode: BlendMode = "normal"
    overflow = "visible"
    paint_order: tuple[str, ...] = ("fill", "stroke", "markers")
    shape_inside: str | None = None
    stop_color: Color | str = BLACK
    stroke: Color | Link | str = "none"
    stroke_dasharray: tuple[Length, ...] = ()
    stroke_linecap: Cap = "butt"
    stroke_linejoin = "miter"
    stroke_miterlimit = 4.0
    stroke_width = Length(1)
    text_anchor = "start"
    text_decoration: tuple[str, ...] = ()
    text_transform = vector_effect = "none"
    transform: str | None = None
    transform_box = "view-box"
    transform_origin: tuple[Length, Length] | None = None
    visibility = "visible"
    white_space = "normal"

    def __init__(self, inherited: dict[str, Any] | None = None) -> None:
        self.variables: dict[str, str] = {}
        vars(self).update(inherited or {})
        self.is_top = inherited is None
        self._children: dict[int, Style] = {}

    def child(self, declared: dict[str, Any]) -> "Style":
        """The style of a child. Those that share their declarations share it."""
        if (style := self._children.get(id(declared))) is None:
            style = self._children[id(declared)] = self._derived(declared)
        return style

    def changed(self, **changes: Any) -> "Style":
        return Style(vars(self) | changes)

    def solid(self, color: Color | str) -> Color:
        """A colour that may be "currentcolor"."""
        return self.color if isinstance(color, str) else color

    def check_text(self) -> None:
        for name in properties.REFUSED_IN_TEXT:
            if refusal := vars(self).get(name):
                raise SvgError(refusal.message)

    def _derived(self, declared: dict[str, Any]) -> "Style":
        style = Style({key: value for key, value in vars(self).items() if key in _HANDED_DOWN})
        fields = vars(style)
        if variables := {name: text for name, text in declared.items() if name[:2] == "--"}:
            style.variables = self.variables | variables
            if len(style.variables) > _MOST_VARIABLES:
                raise over_limit("too many CSS variables", _MOST_VARIABLES)
        # The font's size comes first, since other lengths may be in ems.
        for name in sorted(declared, key="font-size".__ne__):
            value, field = declared[name], _FIELDS.get(name)
            if isinstance(value, Deferred):
                value = self._resolved(name, value.text, style.variables)
            if name in properties.REFUSED_IN_TEXT:
                fields[name] = value
            elif isinstance(value, Refusal):
                if declared.get("display") != "none":
                    raise SvgError(value.message)
            elif name == "font-size" and isinstance(value, Length):
                bases = {"": 1, "em": self.font_size, "rem": self.root_font_size}
                if not (bases | {"%": 0}).keys() >= {value.unit}:
                    raise SvgError(f"a font-size in {value.unit} is not supported")
                style.font_size = value.value * bases.get(value.unit, self.font_size / 100)
            elif field and not (name == "color" and isinstance(value, str)):
                fields[field] = style._without_ems(value)
        if self.is_top:
            style.root_font_size = style.font_size
        return style

    def _without_ems(self, value: Any) -> Any:
        if isinstance(value, Length) and value.unit == "em":
            return Length(value.value * self.font_size)
        return tuple(map(self._without_ems, value)) if type(value) is tuple else value

    def _resolved(self, name: str, text: str, variables: dict[str, str]) -> Any:
        """A child's value, from a keyword such as `inherit` or from variables."""
        for _ in range(MAX_LINKS):
            if len(text) <= _LONGEST_VALUE:
                text = _VARIABLE.sub(
                    lambda m: variables.get(m[1], m[2] or "")[:_LONGEST_VALUE], text
                )
        if len(text) > _LONGEST_VALUE:
            raise over_limit("CSS variables expand to too many characters", _LONGEST_VALUE)
        for _, value in properties.declarations(name, text):
            if not isinstance(value, Deferred):
                return value
        word = text.strip().lower()
        inherits = word == "inherit" or (word != "initial" and name in properties.INHERITED)
        return getattr(self if inherits else Style, _FIELDS[name], None)
