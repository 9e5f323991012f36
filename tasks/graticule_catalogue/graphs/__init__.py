"""Questions about networks and trees."""
