"""What the player is sent for the panels that take the surface's place."""
