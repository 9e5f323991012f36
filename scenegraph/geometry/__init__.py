"""Points, boxes, matrices, paths, cameras, and the regions that they cover."""
