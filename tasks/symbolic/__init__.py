"""Logic and notation."""
