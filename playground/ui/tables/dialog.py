"""The two ways in for a table. What they show needs pandas, so it is loaded only when opened."""

import streamlit as st

from playground.experiment.formats.query import MissingTableError
from playground.ui.save.menu import open_saved_control
from playground.ui.visit import current_visit


def table_button(label: str, sentence: str) -> None:
    if st.button(label, icon=":material/table:", help=sentence, width="stretch"):
        current_visit().pause()
        st.session_state.table_dialog_is_open = True
    if st.session_state.get("table_dialog_is_open"):
        _dialog()


def _close() -> None:
    st.session_state.table_dialog_is_open = False


@st.dialog("Your table", width="large", on_dismiss=_close)
def _dialog() -> None:
    from playground.ui.tables.form import table_form  # noqa: PLC0415

    if table_form():
        _close()
        st.rerun()


def ask_for_table(error: MissingTableError) -> None:
    """Ask for the table that a link only names."""
    from playground.ui.tables.again import table_again  # noqa: PLC0415

    if table_again(error):
        st.rerun()
    open_saved_control()
