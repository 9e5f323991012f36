"""The effects of the print and photo looks. They need OpenCV, from the extra `looks`."""

from scenes.looks.backdrop import Backdrop, CastShadow, Clutter, Surface
from scenes.looks.effects import Blur, Dust, Glare, Greyscale, Noise, Photocopy, Scratches, Warp
from scenes.looks.lighting import ColourCast, Lighting, PaperTone, Stains, UnevenLight, Vignette

__all__ = [
    "Backdrop",
    "Blur",
    "CastShadow",
    "Clutter",
    "ColourCast",
    "Dust",
    "Glare",
    "Greyscale",
    "Lighting",
    "Noise",
    "PaperTone",
    "Photocopy",
    "Scratches",
    "Stains",
    "Surface",
    "UnevenLight",
    "Vignette",
    "Warp",
]
