"""Turns a scene into pixels, PDF or SVG. Only this package paints with Cairo."""
