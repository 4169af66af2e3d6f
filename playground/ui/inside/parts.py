"""What the tabs of Inside the run share."""

import streamlit as st

from playground.analysis.inside.trajectory import Trajectory
from playground.experiment.running.run import Run

HEIGHT = 440


def say_what_is_left_out(run: Run, trajectory: Trajectory) -> None:
    """Mention any sampling, and any penalty, which moves the weights but is not in the loss."""
    notes = []
    if trajectory.stride > 1:
        notes.append(f"One epoch in {trajectory.stride:,} is drawn.")
    if (used := len(trajectory.examples)) < (rows := len(run.problem.train)):
        notes.append(f"Measured on a sample: {used:,} of the {rows:,} training examples.")
    settings = run.experiment.settings_at(trajectory.epochs[-1])
    if settings.penalty != "none" and settings.strength > 0:
        notes.append("The penalty is left out, though it also pulls on the weights.")
    if notes:
        st.caption(" ".join(notes))
