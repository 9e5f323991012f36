"""Questions about puzzles."""
