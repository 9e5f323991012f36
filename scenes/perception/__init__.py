"""Things to trace, count and compare by eye."""
