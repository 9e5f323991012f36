"""Questions about a field of icons."""
