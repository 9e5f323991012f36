"""Questions about mosaics of light and dark cells."""
