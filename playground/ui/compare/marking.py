"""The Compare page's Class tab: a teacher's link and the hand-ins, marked in one table."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isnan

import streamlit as st

from playground.analysis.compare.comparison import Comparison
from playground.analysis.marking.marking import Mark, mark_class, marking_warnings, summary
from playground.analysis.marking.reproducing import Reproduction
from playground.analysis.marking.rounding import RETRAININGS
from playground.errors import BadInputError
from playground.experiment.goals import MEASURES
from playground.export.marks import REPRODUCED, graded_tables, marks_csv
from playground.hosts.server.turns import TURNS
from playground.ui.compare.files import handed_files
from playground.ui.compare.parts import NOTHING, number, table, training_progress
from playground.ui.drafts import DRAFT
from playground.ui.widgets.downloads import download_button
from playground.ui.widgets.fields import number_field
from playground.ui.widgets.progress import forget_job, job_result
from playground.ui.widgets.text import capitalised, percent, plain
from playground.values.kinds import Whole
from playground.workspace.workspace import Workspace

JOB, POINTS = "marking-job", f"{DRAFT}class-points"
LONGEST_NAME_SHOWN = 200  # a line with no link is its own name, however long; the CSV has it all


def class_tab(workspace: Workspace, _comparison: Comparison) -> None:
    link = st.text_input(
        "Your link",
        key=f"{DRAFT}class-link",
        help="The link that you gave the class: its goal and its hidden controls are what count.",
        placeholder="The link that you made with Share, For students",
        persist_state="session",
    )
    pasted, uploaded = st.columns([3, 2])
    lines = pasted.text_area(
        "Hand-ins",
        key=f"{DRAFT}class-lines",
        help="Each student makes theirs with Hand in; two columns of a spreadsheet will do.",
        placeholder="One link on each line, after a name if you like",
        persist_state="session",
    )
    with uploaded:
        files = handed_files()
    if st.button("Mark", type="primary"):
        st.session_state.update(marked=None, marked_from=(link, lines, files), is_marking=True)
    with st.container():  # always there, so that what follows keeps its place
        if st.session_state.get("is_marking"):
            _mark(workspace, *st.session_state.marked_from)
    if marked := st.session_state.get("marked"):
        if st.session_state.marked_from != (link, lines, files):
            st.info("The exercise or the hand-ins have changed. Press Mark again.")
            return
        with training_progress(marked):
            _results(marked.marks, is_final=not marked.busy)


def _mark(workspace: Workspace, link: str, lines: str, files: list[tuple[str, bytes]]) -> None:
    """Read the hand-ins in another process, since saved experiments may be large."""
    given = link, lines, files, workspace.experiment.own
    try:
        marks = job_result(JOB, given, partial(mark_class, *given), "Marking", _stop_marking)
        st.session_state.marked = Reproduction(marks, TURNS)
    except BadInputError as error:
        st.error(plain(str(error)))
    _stop_marking()


def _stop_marking() -> None:
    st.session_state.is_marking = False
    forget_job(JOB)


def _results(marks: Sequence[Mark], *, is_final: bool) -> None:
    with st.container():  # always there, so that what follows keeps its place
        for sentence in marking_warnings(marks):
            st.warning(sentence)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.write(summary(marks))
        label, make = "Download all measures", partial(marks_csv, marks)
        download_button(label, "class-measures.csv", make, icon=":material/download:")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if is_final and any(mark.place for mark in marks):
            _graded_downloads(marks)
    st.caption("Download what you want to keep. A reload keeps your text, but no marks or files.")
    rows = [_row(mark) for mark in marks]
    table(
        {name: [row.get(name) or NOTHING for row in rows] for name in max(rows, key=len)},
        "class-table",
    )


def _graded_downloads(marks: Sequence[Mark]) -> None:
    with st.container(width=200):
        number_field(
            "class-points", "Points for meeting the goal", Whole(1, 1000), _points(), _set_points
        )
    for name, graded in graded_tables(marks).items():
        label, make = f"Download grades: {plain(name)}", partial(_with_points, graded)
        download_button(
            label, name, make, reads_fields=True, icon=":material/download:", type="primary"
        )
    st.caption("Your table, with a grade and a reason added. An empty grade is yours to decide.")


def _with_points(graded: Callable[[int], bytes]) -> bytes:
    """Make a graded file with the points as they stand at the click."""
    return graded(_points())


def _points() -> int:
    points: int = st.session_state.get(POINTS, 1)
    return points


def _set_points(_workspace: Workspace, points: int) -> None:
    st.session_state[POINTS] = points


def _row(mark: Mark) -> dict[str, str | None]:
    reached = mark.attempt
    return {
        "Name": mark.name[:LONGEST_NAME_SHOWN] + "…" * (len(mark.name) > LONGEST_NAME_SHOWN),
        "Goal met": mark.verdict,
        "Name given": mark.student,
        "Whose": mark.whose,
        "Missed": "; ".join(mark.missed),
        "Epoch": reached and f"{reached.epochs:,}",
        "Loss": reached and number(reached.loss),
        "Test loss": reached and number(reached.test_loss),
        **{
            capitalised(MEASURES[name].label): _reading(name, getattr(reached, name))
            for name in (condition.measure for condition in mark.goal)
            if name not in ("epochs", "loss", "test_loss")
        },
        "Altered": "; ".join(mark.altered),
        "Reproduced": _reproduced(mark),
        "Same run": f"Group {mark.group}" if mark.group else None,
        "Problem": mark.problem,
        "Answer": mark.answer,
    }


def _reproduced(mark: Mark) -> str | None:
    if mark.reproduced is False:
        return "NO: other weights"
    words = mark.finding and REPRODUCED[mark.finding.kind]
    if mark.replays_met is None:
        return words
    return f"{words}; {mark.replays_met} of {RETRAININGS} retrainings meet the goal"


def _reading(measure: str, value: float) -> str:
    if measure.endswith("accuracy") and not isnan(value):
        return percent(value)
    return str(value) if isinstance(value, int) else number(value)
