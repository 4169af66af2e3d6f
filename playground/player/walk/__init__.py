"""Step by step, as the player is sent it."""
