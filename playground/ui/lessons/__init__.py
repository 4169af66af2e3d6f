"""The Lessons page, and the ways to the lessons from other pages."""
