"""The Lessons page, and the card of the open lesson."""
