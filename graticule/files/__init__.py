"""Reads text, tables and pictures as people really save them."""
