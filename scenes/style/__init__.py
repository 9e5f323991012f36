"""Random streams, and the choices of appearance that are drawn from them."""
