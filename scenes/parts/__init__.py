"""Reusable parts of figures."""
