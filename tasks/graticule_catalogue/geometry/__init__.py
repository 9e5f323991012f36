"""Questions of geometry."""
