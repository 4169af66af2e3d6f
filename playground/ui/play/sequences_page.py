"""The Sequences page: the same player and controls, on a recurrent network."""

import streamlit as st

from playground.analysis.inside.through_time import gradient_by_steps_back
from playground.data.sequences import TASKS
from playground.experiment.settings import SETTINGS
from playground.experiment.view import VIEW
from playground.figures.sequences import through_time_figure
from playground.nn.recurrent import Recurrent
from playground.ui.play.stage import stage
from playground.ui.sidebar.controls import control, pairs, units_control
from playground.ui.sidebar.sidebar import hidden_controls_note, more_training, training_controls
from playground.ui.visit import current_visit
from playground.ui.widgets.binding import bind
from playground.ui.widgets.chart import chart
from playground.ui.widgets.progress import catch_up
from playground.workspace.workspace import Workspace


def sequences_page() -> None:
    workspace = current_visit().workspace
    stage(workspace)
    if not workspace.view.present:
        _sidebar(workspace)
    _through_time(workspace)


def _sidebar(workspace: Workspace) -> None:
    settings = workspace.settings
    with st.sidebar:
        control(workspace, "task", list(TASKS))
        with pairs("sequence"):
            control(workspace, "length")
            control(workspace, "delay", disabled=settings.task != "echo")
            units_control(workspace, 0, "Hidden units")
            control(workspace, "activation")
            control(workspace, "memory")
            control(workspace, "leak", disabled=not settings.memory)
        with pairs("rates"):
            training_controls(workspace)
        typed = bind("sequence", workspace.view.sequence, _try_sequence, keep=True)
        st.text_input(
            VIEW["sequence"].label,
            typed.initial,
            key=typed.key,
            help=VIEW["sequence"].help,
            placeholder="1 0 1 1 0 0 1" if TASKS[settings.task].classes else "0 0.7 0.9 0.4",
        )
        more_training(workspace)
        hidden_controls_note(workspace)


def _try_sequence(workspace: Workspace, text: str) -> None:
    workspace.open(workspace.experiment, workspace.view.but(sequence=text))


def _through_time(workspace: Workspace) -> None:
    with st.expander("Gradient back in time", key="through-time", on_change="rerun") as section:
        if not section.open:
            return
        current_visit().follows_epoch = True
        catch_up(workspace)
        run, epoch = workspace.run, workspace.epoch
        now, at_first = (run.snapshot(e).model for e in (epoch, 0))
        assert isinstance(now, Recurrent)
        assert isinstance(at_first, Recurrent)
        sizes = [gradient_by_steps_back(model, run.problem.train) for model in (now, at_first)]
        st.caption(
            f"How much of the last step's error reaches each earlier step, at epoch {epoch}; it "
            "follows when you pause. Where it has faded, nothing can be learned from that far back."
            + (
                ""
                if now.memory
                else f" With {SETTINGS['memory'].label} off, none goes back at all."
            )
        )
        summary = (
            f"The gradient goes from {sizes[0][0]:.2g} to {sizes[0][-1]:.2g} at the first step."
        )
        chart(through_time_figure(sizes[0], sizes[1], epoch), "through-time-chart", summary)
