"""Links to the lessons from other pages."""

import streamlit as st

from playground.hosts.server.visit import Visit
from playground.ui.lessons.card import STYLES, lesson_reminder
from playground.ui.visit import current_visit


def follow_lesson(visit: Visit, page: str) -> None:
    """Show the open lesson's step on a page that has no player, with the way back to it."""
    workspace = visit.workspace
    if workspace.view.lesson and page in ("step", "compare") and not workspace.is_sequence:
        lesson_reminder(workspace.view)


def lessons_pointer() -> None:
    """Point a visitor who came with no link to the lessons, until they change something."""
    visit = current_visit()
    if not (st.session_state.came_with_link or visit.workspace.can_undo):
        st.html(STYLES)
        with st.container(key="lessons-pointer"):
            st.page_link(st.session_state.pages["lessons"], label="New here? Try a short lesson")
