"""Looks: how a figure is presented. They need OpenCV, from the extra `looks`."""

from scenes.looks.backdrop import Backdrop, CastShadow, Clutter, Picture, Surface
from scenes.looks.effects import Blur, Dust, Glare, Greyscale, Noise, Photocopy, Scratches, Warp
from scenes.looks.lighting import ColourCast, Lighting, PaperTone, Stains, UnevenLight, Vignette
from scenes.looks.recipes import Photo, Print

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
    "Photo",
    "Photocopy",
    "Picture",
    "Print",
    "Scratches",
    "Stains",
    "Surface",
    "UnevenLight",
    "Vignette",
    "Warp",
]
