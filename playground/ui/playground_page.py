"""The Playground page."""

import streamlit as st

from playground.ui.compare_state import pin_button
from playground.ui.inside import inside_tabs
from playground.ui.lesson_arrival import lessons_pointer
from playground.ui.sidebar import sidebar
from playground.ui.stage import stage
from playground.ui.visit import current_visit


def playground_page() -> None:
    desk = current_visit().desk
    stage(desk)
    if not desk.view.present:
        sidebar(desk)
        with st.sidebar:
            pin_button()
        lessons_pointer()
    inside_tabs()
