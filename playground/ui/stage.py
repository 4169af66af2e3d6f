"""The stage: the player and what stands above it, as tall as the window."""

from pathlib import Path

import streamlit as st

from playground.experiment.desk import Desk
from playground.experiment.settings import SETTINGS
from playground.experiment.view import KNOBS, VIEW
from playground.player.component import player
from playground.ui.binding import bind
from playground.ui.controls import control
from playground.ui.lesson_card import lesson_card
from playground.ui.visit import on_desk

PRESENTING = Path(__file__).with_name("presenting.css")


def stage(desk: Desk) -> None:
    # The player keeps its place among the elements whatever stands above it, so it never remounts.
    with st.container(key="stage", gap="xsmall"):
        with st.container(key="above-player", horizontal=True, vertical_alignment="bottom"):
            lesson_card(desk)
            if desk.view.present:
                _presenter_bar(desk)
        player()


def present_button() -> None:
    st.button(
        "Present",
        key="present",
        help="Fills the screen with the figures, in large type, with one control.",
        on_click=on_desk(lambda desk: desk.show(present=True)),
        type="tertiary",
    )


def presenting() -> None:
    """Hide everything around the page, and offer the way out."""
    st.html(PRESENTING)
    st.button("Exit `Esc`", on_click=on_desk(lambda desk: desk.show(present=False)))


def _presenter_bar(desk: Desk) -> None:
    knob = bind("knob", desk.view.knob, lambda desk, name: desk.show(knob=name))
    with st.container(
        key="presenter", horizontal=True, vertical_alignment="bottom", width="content"
    ):
        with st.container(width=210):
            control(desk, desk.view.knob)
        with st.popover(VIEW["knob"].label):
            st.radio(
                VIEW["knob"].help,
                KNOBS,
                KNOBS.index(knob.initial),
                lambda name: SETTINGS[name].label,
                key=knob.key,
            )
        presenting()
