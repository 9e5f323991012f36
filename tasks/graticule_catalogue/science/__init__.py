"""Questions about optics, forces, waves, music and molecules."""
