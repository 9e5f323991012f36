"""Solids, and what they look like from elsewhere."""
