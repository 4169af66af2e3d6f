"""The pages that hold the player: Playground and Sequences."""
