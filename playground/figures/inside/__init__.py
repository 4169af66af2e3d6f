"""The figures of Inside the run."""
