"""Wording that several modules share."""

from typing import Any

SOME_DISCS: dict[str, Any] = {
    "answer": "a list of their letters",
    "annotation": "the middle of each of those letters' discs",
    "example": [["B"], ["A", "D"], ["B", "C", "F"]],
}
STREWN = [
    "The picture is strewn with icons of everyday objects.",
    "Here is a page of scattered icons.",
    "Small pictures of objects lie all over this panel.",
]
NUMBERED = [
    "The picture is strewn with icons, each with its number under it.",
    "Here is a page of scattered icons. A number names the icon just above it.",
    "Small pictures of objects lie all over this panel, and each is numbered underneath.",
]
DRAWING = {
    "upright": ["Some are solid, and the others are outlined."],
    "turned": ["They are turned every way. Some are solid, and the others are outlined."],
    "crowded": [
        "They are turned every way, and overlap a little. Some are solid, and the others are "
        "outlined. Colour does not matter."
    ],
}
_SAME = "Two icons match if they show the same object, and both are solid or both are outlined"
LIKENESS = {
    "upright": [f"{_SAME}."],
    "turned": [f"{_SAME}, however they are turned."],
    "mirrored": [f"{_SAME}. They may be turned, but an icon does not match its mirror image."],
    "crowded": [
        f"{_SAME}, whatever their colour. They may be turned, but an icon does not match "
        "its mirror image."
    ],
}
