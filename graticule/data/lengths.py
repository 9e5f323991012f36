"""How many tokens rows need, estimated from above without a tokenizer."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from graticule.instance.zoom_terms import zoom_pixels

_PATCH = 28  # px a side of Qwen2.5-VL's picture tokens; Qwen3-VL's are larger
_SMALLEST_PICTURE = 128  # tokens, since processors enlarge a tiny picture
_TEMPLATE = 64  # tokens for the roles' marks and a default system prompt
_TOOL, _CALL = 320, 96  # tokens for the zoom tool's schema, and for the words of one call
_SPARE = 32  # tokens for a reply's end mark, and for rare names, which take more than is estimated
_STEP = 128
# Digits and symbols can take a token for each byte. A word's space is part of its first token.
_PIECES = re.compile(rb" ?(?:[A-Z]?[a-z]{1,5}|[!-/:-~])|.", re.S)


def text_tokens(text: str | None) -> int:
    return len(_PIECES.findall((text or "").encode()))


def picture_tokens(width: int, height: int) -> int:
    return max(_SMALLEST_PICTURE, math.ceil(width / _PATCH) * math.ceil(height / _PATCH))


@dataclass
class Lengths:
    """The extremes of the rows added so far. Tokens are rounded up to a round number."""

    prompt: int = 0
    solution: int = 0
    chat: int = 0  # a prompt with its solution
    zooms: int = 0  # the most calls that a row offers
    zooming: int = 0  # all those calls, with their pictures
    min_pixels: int = 0
    max_pixels: int = 0

    def add(self, record: Mapping[str, Any]) -> None:
        width, height = record["image_size"]
        prompt = _TEMPLATE + picture_tokens(width, height)
        prompt += text_tokens(record["system_prompt"]) + text_tokens(record["prompt"])
        solution = text_tokens(record.get("solution"))
        needed = 0
        if zoom := record.get("zoom"):
            side = math.isqrt(zoom_pixels(record["image_size"], None)) + 3 * _PATCH  # for any shape
            call, prompt = _CALL + picture_tokens(side, side), prompt + _TOOL
            self.zooms = max(self.zooms, zoom["calls"])
            self.zooming = max(self.zooming, _rounded(zoom["calls"] * call))
            needed = len(zoom["needed"]) * call
        self.prompt = max(self.prompt, _rounded(prompt))
        self.solution = max(self.solution, _rounded(solution + _SPARE))
        self.chat = max(self.chat, _rounded(prompt + needed + solution))
        self.min_pixels = min(self.min_pixels or width * height, width * height)
        self.max_pixels = max(self.max_pixels, width * height)


def _rounded(tokens: int) -> int:
    return math.ceil(tokens / _STEP) * _STEP
