"""Download buttons. Every one in the app is made here."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import streamlit as st

from playground.errors import BadInputError
from playground.hosts.server.jobs import FILE_QUEUE
from playground.ui.widgets.progress import forget_job, job_result
from playground.ui.widgets.text import plain

REQUEST, JOB = "requested-file", "requested-file-job"


def download_button(label: str, file_name: str, contents: bytes, **look: Any) -> None:
    """Offer a file that is already made. `look` holds more options of `st.download_button`.

    Streamlit would also take a function, but a file made that way belongs to no visitor, and other
    people's clicks can delete it before it is fetched.
    """
    key = f"download-{file_name}-{label}"  # page.css knows the prefix
    st.download_button(label, contents, file_name, key=key, on_click="ignore", **look)


def download_on_request(
    labels: tuple[str, str],
    file_name: str,
    source: object,
    make: Callable[[], bytes],
    *,
    help: str | None = None,
    in_dialog: bool = False,
    queue: ThreadPoolExecutor = FILE_QUEUE,
) -> None:
    """Offer a file that is slow to make: one button starts a job, and a second downloads it.

    Only the last file asked for is kept, and only while its `source` stays equal.
    """
    request = (labels, source)
    with st.container():
        if st.session_state.get(REQUEST) != request:
            st.button(labels[0], help=help, on_click=_ask_for, args=(request,), width="stretch")
            return
        try:
            making = f"Making {file_name}"
            file = job_result(
                JOB, request, make, making, forget_download, in_dialog=in_dialog, queue=queue
            )
        except BadInputError as error:
            st.error(plain(str(error)))
        else:
            label = f"{labels[1]} ({len(file) / 1e6:.1f} MB)"
            download_button(label, file_name, file, type="primary", width="stretch")


def forget_download() -> None:
    st.session_state.pop(REQUEST, None)
    forget_job(JOB)


def _ask_for(request: object) -> None:
    st.session_state[REQUEST] = request
