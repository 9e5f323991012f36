"""Figures of plane and solid geometry."""
