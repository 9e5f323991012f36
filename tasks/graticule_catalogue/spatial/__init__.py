"""Questions about solids."""
