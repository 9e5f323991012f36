"""Datasets: mixing, building, checking, streaming and exporting them."""
