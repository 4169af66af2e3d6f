"""Closer looks at a run: its loss landscape, gradients, hidden space and mistakes."""
