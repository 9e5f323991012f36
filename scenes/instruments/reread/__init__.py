"""Reads any instrument as a person does, knowing nothing of its design or its range."""
