"""How a figure is read: what must show, where its parts lie, and what can be seen of it."""
