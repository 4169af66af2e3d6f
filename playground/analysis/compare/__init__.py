"""Several runs side by side: pinned runs and sweeps."""
