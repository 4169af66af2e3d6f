"""What the tabs of Inside the run share."""

import streamlit as st

from playground.analysis.inside.trail import Trail
from playground.experiment.running.run import Run

HEIGHT = 440


def say_what_is_left_out(run: Run, trail: Trail) -> None:
    """Mention any sampling, and any penalty, which moves the weights but is not in the loss."""
    notes = []
    if trail.stride > 1:
        notes.append(f"One epoch in {trail.stride:,} is drawn.")
    if (used := len(trail.examples)) < (rows := len(run.problem.train)):
        notes.append(f"Measured on a sample: {used:,} of the {rows:,} training examples.")
    settings = run.experiment.settings_at(trail.epochs[-1])
    if settings.penalty != "none" and settings.strength > 0:
        notes.append("The penalty is left out, though it also pulls on the weights.")
    if notes:
        st.caption(" ".join(notes))
