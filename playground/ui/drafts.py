"""Forms whose text is not in the address. The tab keeps it, so a reload does not empty them."""

import streamlit as st

from playground.ui.visit import current_visit

DRAFT = "draft-"  # how the keys of such widgets begin


def restore_drafts() -> None:
    """Call it before any widget."""
    recovered = current_visit().recovered
    for key in list(recovered):
        st.session_state[key] = recovered[key]
        del recovered[key]


def keep_drafts() -> None:
    state = st.session_state
    current_visit().keep({key: state[key] for key in map(str, state) if key.startswith(DRAFT)})
