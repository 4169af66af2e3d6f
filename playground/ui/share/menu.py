"""Share and Hand in. Nothing is built until one of them is opened."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from playground.analysis.attempts import attempt
from playground.errors import BadInputError
from playground.experiment.links import left_behind
from playground.experiment.shown import ALL_CONTROLS
from playground.ui.share.exercise import exercise_form
from playground.ui.share.link import link_or_file, link_with_code, table_switch
from playground.ui.visit import current_visit, workspace_callback
from playground.ui.widgets.progress import train_to_shown_epoch
from playground.ui.widgets.text import plain
from playground.workspace.sharing import hand_in, this_moment
from playground.workspace.workspace import Workspace

STYLES = Path(__file__).with_name("share.css")
OPEN = "share-dialog"  # which dialog is open: the player's reruns would close one not remembered


def share_menu() -> None:
    st.html(STYLES)
    st.button("Share", "share", icon=":material/share:", on_click=_open, args=("share",))
    if current_visit().workspace.view.goal:
        st.button("Hand in", "hand-in", type="primary", on_click=_open, args=("hand-in",))
    if just_opened := _just_opened():
        st.session_state.left_behind = left_behind(just_opened[-1])
        _open("imported" if st.session_state.left_behind else "")
        just_opened.clear()
    if name := st.session_state.get(OPEN):
        {"share": _share, "hand-in": _hand_in_dialog, "imported": _imported}[name]()


def _just_opened() -> list[str]:
    """Return the pasted links that were opened, and that the dialog has yet to answer."""
    links: list[str] = st.session_state.setdefault("just-opened", [])
    return links


def _open(name: str = "") -> None:
    st.session_state[OPEN] = name


@st.dialog("Share", width="large", on_dismiss=_open)
def _share() -> None:
    workspace, page = current_visit().pause(), st.session_state.page
    names = ["This moment", "For students", "Hand in", "Open a link"]
    moment, students, handing_in, opening = st.tabs(names, key="share-tab", on_change="rerun")
    if moment.open:
        with moment:
            words, picture = st.columns(2, gap="medium")
            words.write(
                f"Whoever opens this link sees this experiment at epoch {workspace.epoch:,}."
            )
            with words:
                with_table = table_switch(workspace)
            shared = this_moment(workspace, with_table=with_table)
            link_with_code(workspace, shared, page, words, picture)
    if students.open:
        with students:
            form, result = st.columns(2, gap="medium")
            with form:
                task = exercise_form(workspace)
                if workspace.view.controls != ALL_CONTROLS:
                    st.button(
                        "Bring back every control on this page",
                        on_click=workspace_callback(_show_all),
                    )
            if task:
                link_with_code(workspace, task, "", result, result)
            else:
                result.info("The link appears once every limit of the goal is accepted.")
    if handing_in.open:
        with handing_in:
            _hand_in(workspace)
    if opening.open:
        with opening:
            _paste()


def _show_all(workspace: Workspace) -> None:
    workspace.open(workspace.experiment, replace(workspace.view, controls=ALL_CONTROLS))


@st.dialog("Hand in", width="medium", on_dismiss=_open)
def _hand_in_dialog() -> None:
    _hand_in(current_visit().pause())


def _hand_in(workspace: Workspace) -> None:
    train_to_shown_epoch(workspace, in_dialog=True)
    reached = attempt(workspace.run, workspace.epoch)
    if missed := [each.wording for each in workspace.view.goal if not each.is_met(reached)]:
        st.warning(
            f"The goal is not met at epoch {workspace.epoch:,}. It needs {' and '.join(missed)}."
        )
    elif workspace.view.goal:
        st.success(f"The goal is met at epoch {workspace.epoch:,}.")
    st.write(
        f"Send this to your teacher, with your name. It carries your weights at epoch "
        f"{workspace.epoch:,}, so it gives the same loss on any computer."
    )
    if not link_or_file(workspace, hand_in(workspace, with_table=table_switch(workspace)), ""):
        st.caption("Put your name in the file's name: your teacher's table lists it by that.")


def _paste() -> None:
    with st.form("paste", border=False):
        link = st.text_input(
            "Link",
            placeholder="A link from Backprop Playground or TensorFlow Playground",
            help="Replaces the experiment on screen, which Undo brings back.",
        )
        if not st.form_submit_button("Open link", type="primary"):
            return
    just_opened = _just_opened()  # now, since a rerun can cut in at any use of the session state
    try:
        with current_visit().editing() as workspace:
            workspace.open_link(link)
            just_opened.append(link)
    except BadInputError as error:
        st.error(f"This link cannot be opened: {plain(str(error))}")
        return
    st.rerun()


@st.dialog("Opened from TensorFlow Playground", width="medium", on_dismiss=_open)
def _imported() -> None:
    st.write("Everything was carried over, except:")
    st.write("\n".join(f"- {plain(sentence)}" for sentence in st.session_state.left_behind))
    if st.button("OK", type="primary"):
        _open()
        st.rerun()
