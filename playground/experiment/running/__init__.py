"""Training an experiment: its run, with checkpoints and stop rules."""
