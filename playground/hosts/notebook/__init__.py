"""The notebook's host: a widget that carries the player's messages over the kernel's channel."""
