"""What a figure means: the stream that it is drawn from, and what it tells a task."""
