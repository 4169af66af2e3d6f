"""The step of the lesson that is open."""

from functools import partial
from pathlib import Path

import streamlit as st

from playground.errors import BadInputError
from playground.experiment.view import View
from playground.lessons.lesson import Step, find_lesson
from playground.ui.visit import go_home, workspace_callback
from playground.ui.widgets.text import plain
from playground.workspace.lessons import neighbour, open_neighbour, step_of
from playground.workspace.workspace import Workspace

STYLES = Path(__file__).with_name("lesson.css")


def lesson_card(workspace: Workspace) -> None:
    """Show the question, what to watch and the lesson's buttons, above the player."""
    view = workspace.view
    if not view.lesson:
        return
    st.html(STYLES)
    with st.container(key="lesson", border=True, gap="xxsmall"):
        try:
            step = step_of(view)
        except BadInputError as error:
            st.error(f"This lesson cannot be opened: {plain(str(error))}")
            st.button("Leave the lesson", on_click=workspace_callback(Workspace.leave_lesson))
            return
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(_heading(view, step), width="stretch")
            with st.container(
                horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
            ):
                explained = bool(step.explanation) and _explain_button(view)
                _buttons(view)
        with st.container(key="lesson-words", gap=None):
            _words(step, explained)
        if step.page == "step" and not workspace.is_sequence and st.button("Open Step by step"):
            st.switch_page(st.session_state.pages["step"])


def lesson_reminder(view: View) -> None:
    """Show the step and the way back to it, in the sidebar of a page with no player."""
    try:
        step = step_of(view)
    except BadInputError:
        return  # the card says what is wrong
    place = st.container() if view.present else st.sidebar  # the presenter view has no sidebar
    with place.container(key="lesson-reminder", border=True, gap="xxsmall"):
        st.markdown(_heading(view, step))
        _words(step, explained=False)
        if not view.present and st.button(
            "Back to the lesson", icon=":material/school:", width="stretch"
        ):
            go_home()


def _heading(view: View, step: Step) -> str:
    lesson = find_lesson(view.lesson)
    place = f"{view.lesson_step} of {len(lesson.steps)}"
    return f"{plain(lesson.title)} · {place} · {plain(step.title)}"


def _words(step: Step, explained: bool) -> None:
    if step.question:
        st.markdown(f"**{plain(step.question)}**")
    if step.watch:
        st.markdown(plain(step.watch))
    if explained:
        with st.container(key="lesson-explanation"):
            st.markdown(plain(step.explanation))


def _explain_button(view: View) -> bool:
    """Show the button that opens this step's explanation, and return whether it is open."""
    place = view.lesson, view.lesson_step
    is_open = st.session_state.get("explained") == place
    turn = partial(st.session_state.update, explained=None if is_open else place)
    st.button("Hide" if is_open else "Explain", "lesson-explain", on_click=turn)
    return is_open


def _buttons(view: View) -> None:
    following = neighbour(view, 1)
    st.button(
        "Back",
        "lesson-back",
        on_click=workspace_callback(partial(open_neighbour, by=-1)),
        disabled=neighbour(view, -1) is None,
    )
    st.button(
        "Next lesson" if following and following[0] != view.lesson else "Next",
        "lesson-next",
        on_click=workspace_callback(partial(open_neighbour, by=1)),
        disabled=following is None,
        type="primary",
    )
    st.button(
        "Reset step",
        help="Sets this step up again, without your changes.",
        on_click=workspace_callback(partial(open_neighbour, by=0)),
        type="tertiary",
    )
    st.button(
        "Leave",
        help="Closes the lesson, and brings back every control or the task that you were on.",
        on_click=workspace_callback(Workspace.leave_lesson),
        type="tertiary",
    )
