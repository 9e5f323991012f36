"""Apparatus, mechanisms and circuits."""
