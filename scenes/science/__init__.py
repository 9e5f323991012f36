"""Figures from school science and music."""
