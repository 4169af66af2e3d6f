"""The Lessons page: the course, and a way to open a lesson of your own."""

from functools import partial
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.errors import BadInputError
from playground.figures.lesson_picture import picture
from playground.lessons.lesson import COURSE, Lesson, course, read_lesson
from playground.ui.lessons.arrival import STYLES
from playground.ui.visit import current_visit, go_home, workspace_callback
from playground.ui.widgets.downloads import download_button
from playground.ui.widgets.text import plain
from playground.ui.widgets.uploads import uploader
from playground.workspace.lessons import open_step, packed_for_links


def lessons_page() -> None:
    current_visit().pause()
    st.html(STYLES)
    st.markdown(
        "Each lesson is a few short steps on the playground itself. Guess the answer, try it, "
        "then read why. If you are new to neural networks, do them in order."
    )
    with st.container(key="course"):
        frames = {
            lesson: _tile(number, name, lesson)
            for number, (name, lesson) in enumerate(course().items(), 1)
        }
    _own_lesson()
    # The first visitor's pictures need training, so everything else is drawn before them.
    for lesson, frame in frames.items():
        frame.image(picture(lesson), width="stretch", alt=f"A run from {lesson.title}")


def _tile(number: int, name: str, lesson: Lesson) -> DeltaGenerator:
    """Show a lesson's tile, and return the place for its picture."""
    with st.container(key=f"tile-{name}", border=True, gap="xxsmall"):
        frame = st.container(key=f"picture-{name}")
        _start_button(f"**{number}\\. {plain(lesson.title)}**", name, "tertiary")
        st.markdown(plain(lesson.summary))
    return frame


def _start_button(label: str, lesson: str, look: Literal["primary", "tertiary"]) -> None:
    if st.button(label, on_click=workspace_callback(partial(open_step, lesson=lesson)), type=look):
        go_home()


def _keep(_name: str, raw: bytes) -> None:
    st.session_state.own_lesson = raw


def _own_lesson() -> None:
    st.subheader("Your own lesson", anchor=False)
    st.markdown(
        "A lesson is one text file, and each step holds a link from Share. Once it is open, all of "
        "it travels in the link, so you can send that to a class."
    )
    example = next(COURSE.glob("*-momentum.toml"))
    look = {"mime": "application/toml", "icon": ":material/download:"}
    download_button("Download an example", "lesson.toml", example.read_bytes(), **look)
    uploader("Open a lesson file", "lesson-file", _keep, type="toml", max_upload_size=1, width=480)
    if (raw := st.session_state.get("own_lesson")) is not None:
        try:
            lesson = read_lesson(raw)
            packed = packed_for_links(lesson)
        except BadInputError as error:
            st.error(f"This lesson cannot be opened. {plain(str(error))}")
        else:
            _start_button(f"Start {plain(lesson.title)}", packed, "primary")
            st.markdown(plain(lesson.summary))
