"""The two ways in for a table. What they show needs pandas, so it is loaded only when opened."""

import streamlit as st

from playground.experiment.formats.query import MissingTableError
from playground.ui.save.menu import open_saved_control
from playground.ui.visit import current_visit
from playground.ui.widgets.dialogs import close_dialog, is_open, open_dialog


def table_button(label: str, sentence: str) -> None:
    if st.button(label, icon=":material/table:", help=sentence, width="stretch"):
        current_visit().pause()
        open_dialog("table")
    if is_open("table"):
        _dialog()


@st.dialog("Your table", width="large", on_dismiss=close_dialog)
def _dialog() -> None:
    from playground.ui.tables.form import table_form  # noqa: PLC0415

    if table_form():
        close_dialog()
        st.rerun()


def ask_for_table(error: MissingTableError) -> None:
    """Ask for the table that a link only names."""
    from playground.ui.tables.again import table_again  # noqa: PLC0415

    if table_again(error):
        st.rerun()
    open_saved_control()
