"""Waiting for training or for a job, under a progress bar with a Cancel button.

The page waits a quarter of a second at a time, and draws the bar in between. That is where
Streamlit stops it for a click, a closed tab or Ctrl-C.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

import streamlit as st
from streamlit.errors import StreamlitAPIException

from playground.hosts.server.jobs import FILE_QUEUE, Job
from playground.ui.visit import current_visit, workspace_callback
from playground.workspace.workspace import Workspace

T = TypeVar("T")
Progress = tuple[float, str]  # the share that is done, and the words beside the bar

PATIENCE_SECONDS = 0.25
SLICES_BETWEEN_RERUNS = 3


def train_to_shown_epoch(workspace: Workspace, *, in_dialog: bool = False) -> None:
    """Train to the epoch on screen. Call this before reading the run at that epoch."""
    run, wanted, reached = workspace.run, workspace.epoch, 0

    def train() -> Progress | None:
        nonlocal reached
        reached = run.seek(wanted, PATIENCE_SECONDS)
        if reached == wanted or (run.stop_reason and reached == run.last_epoch):
            return None
        return reached / wanted, f"Training up to epoch {wanted:,}: {reached:,} so far"

    _wait(
        "catch-up",
        train,
        workspace_callback(lambda workspace: workspace.show(epoch=reached)),
        in_dialog,
    )
    current_visit().clamp_epoch()


def job_result(
    key: str,
    source: object,
    work: Callable[[], T],
    label: str,
    on_cancel: Callable[[], object],
    *,
    in_dialog: bool = False,
    queue: ThreadPoolExecutor = FILE_QUEUE,
) -> T:
    """Do the work in another process, and return its result or raise its error.

    The job is kept under `key`, across reruns, for as long as its `source` stays equal.
    `on_cancel` must change the page so that it does not ask for the same job again.
    """
    known, job = st.session_state.get(key, (None, None))
    if job is None or job.cancelled or known != source:
        forget_job(key)
        job = Job(work, queue)
        st.session_state[key] = source, job

    def wait() -> Progress | None:
        if job.wait(PATIENCE_SECONDS):
            return None
        return job.share, f"{label}: waiting for a turn" if job.is_queued else label

    def cancel() -> None:
        forget_job(key)
        on_cancel()

    _wait(key, wait, cancel, in_dialog)
    if job.cancelled:  # the page was held up for so long that the job took it to be gone
        st.rerun()
    result: T = job.result()
    return result


def forget_job(key: str) -> None:
    """End the job if it is still going, and free its result."""
    _source, job = st.session_state.pop(key, (None, None))
    if job:
        job.cancel()


def _wait(
    key: str, advance: Callable[[], Progress | None], cancel: Callable[[], None], in_dialog: bool
) -> None:
    """Call `advance` until it returns None. If once is enough, nothing is drawn."""
    if not (progress := advance()):
        return
    with (holder := st.empty()).container():
        bar = st.progress(*progress)
        st.button("Cancel", f"cancel-{key}", on_click=cancel)
    for slices in count(1):
        if not (progress := advance()):
            break
        bar.progress(*progress)
        if in_dialog and slices == SLICES_BETWEEN_RERUNS:
            _rerun_dialog()
    holder.empty()


def _rerun_dialog() -> None:
    """Let a click through. In a dialog it does not interrupt the page, but waits for a rerun."""
    try:
        st.rerun(scope="fragment")
    except StreamlitAPIException:  # the dialog is being drawn with the whole page
        st.rerun()
