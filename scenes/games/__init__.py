"""Boards and hands of well-known games."""
