"""The dialog that reads a user's table."""
