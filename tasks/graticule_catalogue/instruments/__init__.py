"""Questions about measuring instruments."""
