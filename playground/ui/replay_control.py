"""Making a replay. It may train for a while, so it is made under a progress bar, then offered."""

import streamlit as st

from playground.errors import BadInputError
from playground.experiment.desk import Desk
from playground.export.replay import Act, acts_of, replay_file
from playground.lessons.lesson import lesson_of
from playground.ui.text import plain
from playground.ui.visit import current_visit

SENTENCE = "One HTML file that plays, scrubs and hovers with no server and no network."


def replay_control() -> None:
    desk = current_visit().desk
    in_lesson = bool(desk.view.lesson)
    if st.button("Make a replay of this run", help=SENTENCE, width="stretch"):
        _offer(current_visit().pause(), whole_lesson=False)
    if in_lesson and st.button("Make a replay of this lesson", help=SENTENCE, width="stretch"):
        _offer(current_visit().pause(), whole_lesson=True)
    if desk.settings.data == "table":
        st.caption("The experiment, the predictions and the replay hold rows of your table.")


def _offer(desk: Desk, *, whole_lesson: bool) -> None:
    holder = st.empty()
    try:
        lesson = lesson_of(desk.view) if whole_lesson else None
        acts = acts_of(lesson) if lesson else [Act(Desk(desk.experiment, desk.view))]
        title = lesson.title if lesson else "Backprop Playground"
        file = replay_file(
            acts, title, lambda share: holder.progress(share, "Close Save to cancel.")
        )
    except BadInputError as error:
        holder.error(plain(str(error)))
    else:
        label = f"Download the replay ({len(file) / 1e6:.0f} MB)"
        holder.download_button(
            label, file, "replay.html", on_click="ignore", type="primary", width="stretch"
        )
