"""Points, boxes, matrices, paths, paints, cameras, and the regions that they cover."""
