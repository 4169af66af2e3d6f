"""The Sequences page: the same player and controls, on a recurrent network."""

import streamlit as st

from playground.analysis.inside.gradients import gradient_by_steps_back
from playground.experiment.settings import SETTINGS
from playground.figures.inside.gradients import through_time_figure
from playground.nn.recurrent import Recurrent
from playground.ui.play.stage import stage
from playground.ui.sidebar import sidebar
from playground.ui.visit import current_visit
from playground.ui.widgets.chart import chart
from playground.ui.widgets.progress import train_to_shown_epoch
from playground.workspace.workspace import Workspace


def sequences_page() -> None:
    workspace = current_visit().workspace
    stage(workspace)
    if not workspace.view.present:
        sidebar(workspace)
    _through_time(workspace)


def _through_time(workspace: Workspace) -> None:
    with st.expander("Gradient back in time", key="through-time", on_change="rerun") as section:
        if not section.open:
            return
        current_visit().follows_epoch = True
        train_to_shown_epoch(workspace)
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
