"""File uploaders that leave nothing behind on the server."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from playground.hosts.server.uploads import release_upload


def uploader(label: str, key: str, take: Callable[[str, bytes], object], **options: Any) -> None:
    """Hand each file's name and contents to `take`, once, and then be empty again.

    `options` are those of `st.file_uploader`.
    """
    counter = f"{key}-uploads"
    number = st.session_state.setdefault(counter, 0)
    widget = f"{key}-{number}"

    def hand_over() -> None:
        if st.session_state[counter] != number:  # the browser still reports a replaced uploader
            return
        given = st.session_state[widget]
        st.session_state[counter] += 1  # an empty uploader takes this one's place
        for file in filter(None, given if isinstance(given, list) else [given]):
            release_upload(file.file_id)
            take(file.name, file.getvalue())

    with st.container(key=key):
        st.file_uploader(label, key=widget, on_change=hand_over, **options)
