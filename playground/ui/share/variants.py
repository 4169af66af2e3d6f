"""Shows the teacher on how many of the students' problems their own solution meets the goal."""

from functools import partial

import streamlit as st

from playground.analysis.marking.variants import VARIANTS, try_variants
from playground.errors import BadInputError
from playground.experiment.links import Link
from playground.hosts.server.jobs import TRAINING_QUEUE, report_progress
from playground.ui.widgets.progress import job_result
from playground.ui.widgets.text import plain
from playground.workspace.workspace import Workspace

REQUEST, JOB = "variants-request", "variants-job"


def variants_check(workspace: Workspace, task: Link) -> None:
    """Offer the check, and show its result while the experiment and the goal stay the same."""
    if not (task.view.personal and task.view.goal):
        return
    request = workspace.experiment, task.view.goal
    if st.session_state.get(REQUEST) != request:
        st.button(
            f"Try my settings on {VARIANTS} variants",
            help="Put your own solution on screen first. It is trained with other students' seeds.",
            on_click=_ask_for,
            args=(request,),
        )
        return
    work = partial(try_variants, *request, report_progress)
    try:
        tried = job_result(
            JOB, request, work, "Training", _ask_for, in_dialog=True, queue=TRAINING_QUEUE
        )
    except BadInputError as error:
        st.error(plain(str(error)))
        return
    is_fair = len(tried.epochs) == VARIANTS and not tried.are_alike
    (st.success if is_fair else st.warning)(" ".join(tried.sentences))


def _ask_for(request: object = None) -> None:
    st.session_state[REQUEST] = request
