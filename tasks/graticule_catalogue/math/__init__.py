"""Questions about number, chance and geometry."""
