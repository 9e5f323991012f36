"""Questions about the graphs of functions."""
