"""The designs of each type of instrument, a family to a module."""
