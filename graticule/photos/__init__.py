"""Sets of real photographs of instruments, with their true readings."""
