"""Nodes resolved once, into the display list that painters and queries read."""
