"""Measuring instruments and experiments."""
