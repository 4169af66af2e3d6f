"""The Playground page."""

import streamlit as st

from playground.ui.compare.state import pin_button
from playground.ui.lessons.arrival import lessons_pointer
from playground.ui.play.stage import stage
from playground.ui.sidebar import sidebar
from playground.ui.visit import current_visit


def playground_page() -> None:
    workspace = current_visit().workspace
    stage(workspace)
    if not workspace.view.present:
        sidebar(workspace)
        with st.sidebar:
            pin_button()
        lessons_pointer()
