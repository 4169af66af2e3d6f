"""Remembers which dialog is open. A rerun of the page would close one that is not remembered."""

import streamlit as st

OPEN = "open-dialog"


def open_dialog(name: str) -> None:
    """Open this dialog in place of any other, since Streamlit allows only one."""
    st.session_state[OPEN] = name


def close_dialog() -> None:
    open_dialog("")


def is_open(name: str) -> bool:
    return st.session_state.get(OPEN) == name
