"""Nodes resolved on a canvas, and their geometry there."""
