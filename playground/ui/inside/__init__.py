"""The tabs of Inside the run."""
