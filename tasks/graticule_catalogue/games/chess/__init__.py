"""Questions about chess positions."""
