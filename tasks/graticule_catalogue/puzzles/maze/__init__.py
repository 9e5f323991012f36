"""Questions about mazes."""
