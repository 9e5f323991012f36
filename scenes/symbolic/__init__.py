"""Figures of logic and of formal rules."""
