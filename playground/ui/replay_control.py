"""Making a replay. It trains the whole run, so it is made under a progress bar, then offered."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from playground.experiment.desk import Desk
from playground.export.jobs import lesson_replay, run_replay
from playground.ui.downloads import download_on_request
from playground.ui.jobs import TRAINING_QUEUE, report_progress

SENTENCE = "One HTML file that plays, scrubs and hovers with no server and no network."


def replay_control(desk: Desk) -> None:
    _offer("run", desk, partial(run_replay, desk.experiment, desk.view, report_progress))
    if desk.view.lesson:
        _offer("lesson", desk, partial(lesson_replay, desk.view, report_progress))
    if desk.settings.data == "table":
        st.caption("The experiment, the predictions and the replay hold rows of your table.")


def _offer(what: str, desk: Desk, make: Callable[[], bytes]) -> None:
    labels = f"Make a replay of this {what}", "Download the replay"
    source = desk.experiment, desk.view
    download_on_request(labels, "replay.html", source, make, help=SENTENCE, queue=TRAINING_QUEUE)
