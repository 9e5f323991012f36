"""Reads someone else's benchmark, as it is published, into records like our own."""
