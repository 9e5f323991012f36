"""Fonts, typesetting, and text as a node."""
