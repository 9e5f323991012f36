"""Figures of school mathematics."""
