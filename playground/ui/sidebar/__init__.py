"""The sidebar and its controls."""
