"""Puzzles that have exactly one answer."""
