"""Our tasks inside other evaluation frameworks. Each framework is an extra."""
