"""Hosts carry messages between a workspace and the player, and own the clock."""
