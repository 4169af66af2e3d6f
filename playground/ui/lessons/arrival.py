"""Shows the open lesson's step on a page that has no player."""

import streamlit as st

from playground.experiment.view import View
from playground.hosts.server.visit import Visit
from playground.player.lesson_card import open_card
from playground.ui.visit import go_home, workspace_callback
from playground.ui.widgets.text import plain
from playground.workspace.workspace import Workspace


def follow_lesson(visit: Visit, page: str) -> None:
    """Show the open lesson's step on a page that has no player, with the way back to it."""
    workspace = visit.workspace
    if workspace.view.lesson and page == "compare" and workspace.page in ("", "step"):
        _reminder(workspace.view)


def _reminder(view: View) -> None:
    card = open_card(view)
    if card is None or "error" in card:
        return  # the player's card says what is wrong
    place = st.container() if view.present else st.sidebar  # the presenter view has no sidebar
    with place.container(key="lesson-reminder", border=True, gap="xxsmall"):
        st.markdown(plain(card["heading"]))
        if card["question"]:
            st.markdown(f"**{plain(card['question'])}**")
        if card["watch"]:
            st.markdown(plain(card["watch"]))
        if not view.present and st.button(
            "Back to the lesson",
            on_click=workspace_callback(Workspace.follow_lesson),
            icon=":material/school:",
            width="stretch",
        ):
            go_home()
