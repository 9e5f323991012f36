"""Immutable nodes, and ways to lay them out."""
