"""Curves that wind through one another: how they are laid, painted and traced."""
