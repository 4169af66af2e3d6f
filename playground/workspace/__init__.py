"""What one visitor has open, its actions and its controls. Plain Python, for every host."""
