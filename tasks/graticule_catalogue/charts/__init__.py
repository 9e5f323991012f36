"""Questions about charts."""
