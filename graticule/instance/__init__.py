"""One instance of a task: what is asked for, its style, and its record."""
