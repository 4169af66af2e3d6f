"""Inside the run: four closer looks under the player. Each is worked out only while it is open."""

import streamlit as st

from playground.ui.inside.landscape import landscape_tab
from playground.ui.inside.layers import gradients_tab, hidden_space_tab
from playground.ui.inside.mistakes import mistakes_tab
from playground.ui.visit import current_visit
from playground.ui.widgets.progress import has_points, train_to_shown_epoch

TABS = {
    "Loss landscape": landscape_tab,
    "Gradients": gradients_tab,
    "Hidden space": hidden_space_tab,
    "Mistakes": mistakes_tab,
}


def inside_tabs() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # Unlike st.tabs, this can have nothing chosen, and remembers its choice on other pages.
        chosen = st.segmented_control(
            "Inside the run",
            list(TABS),
            key="inside",
            help="Opens a closer look at the epoch on screen; a second click closes it.",
            persist_state="session",
            wrap=True,
        )
        if chosen is None or not has_points(current_visit().workspace):
            return
        note = st.empty()
    visit = current_visit()
    visit.follows_epoch = True
    workspace = visit.workspace
    with st.container(key="inside-tab"):
        with st.container():  # the figures keep their place, with or without a progress bar
            train_to_shown_epoch(workspace)
        run, view = (
            workspace.run,
            workspace.view,
        )  # read once: the player's thread may move the workspace on
        view = view.but(epoch=min(view.epoch, run.last_epoch))
        TABS[chosen](run, view)
    note.caption(f"Showing epoch {view.epoch:,}. This follows the player when it pauses or jumps.")
