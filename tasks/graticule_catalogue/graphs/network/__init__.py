"""Questions about a node-link graph."""
