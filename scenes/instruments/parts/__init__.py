"""Parts that only instruments have."""
