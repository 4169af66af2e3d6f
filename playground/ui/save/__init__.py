"""The Save menu."""
