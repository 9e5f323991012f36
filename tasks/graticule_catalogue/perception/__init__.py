"""Questions that are answered by looking closely."""
