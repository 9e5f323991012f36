"""What can be asked of a display list: boxes, shapes, hits, visibility and contrast."""
