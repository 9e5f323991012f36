"""Questions about games."""
