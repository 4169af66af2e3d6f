"""The dialog's content: a table, what was understood of it, and what to learn from it."""

from functools import partial

import streamlit as st

from playground.data.dataset import Dataset
from playground.data.tables.guesses import guess_choices, guess_target, switched_off
from playground.data.tables.origin import Choices
from playground.data.tables.reader import Table
from playground.data.tables.reading import at_lines, counted, quoted
from playground.data.tables.rows import TooManyRowsError
from playground.data.tables.selection import incomplete_rows
from playground.errors import BadInputError
from playground.ui.tables.choice import plan_table
from playground.ui.tables.ranking import ranking_section
from playground.ui.tables.reading import offer_sample, preview, reading_controls
from playground.ui.tables.source import Draft, table_source
from playground.ui.visit import current_visit
from playground.ui.widgets.text import plain

TASKS = ("Regression", "Classification")
MOST_REASONS = 10


def table_form() -> bool:
    """Show the form.

    Return True once a table is opened; until then the experiment stays as it was.
    """
    draft = table_source()
    if draft is None:
        st.caption("One example a row. Up to 5 MB, 20,000 rows, 64 inputs and 12 classes.")
        return False
    understood, chosen = st.columns([3, 2], gap="medium")
    with understood:
        table = _understand(draft)
    if table is None:
        return False
    try:
        with chosen:
            choices = _choose(draft, table)
            plan = plan_table(current_visit().workspace, table, choices)
            _account(table, plan.choices, plan.dataset)
            if plan.remark:
                st.caption(plan.remark)
            if is_unsure := table.report.needs_decimal_mark:
                st.caption("First choose the decimal mark, under How it is read.")
            if st.button("Use this table", type="primary", width="stretch", disabled=is_unsure):
                with current_visit().editing() as workspace:
                    plan.apply(workspace)
                return True
    except BadInputError as error:
        chosen.error(plain(str(error)), icon=":material/error:")
        return False
    with understood:
        ranking_section(plan.dataset)
    return False


def _understand(draft: Draft) -> Table | None:
    table = None
    with st.container():
        try:
            table = draft.table()
            preview(draft, table)
        except BadInputError as error:
            st.error(plain(f"{draft.name}: {error}"), icon=":material/error:")
            if isinstance(error, TooManyRowsError):
                offer_sample(draft)
    reading_controls(draft, table)
    return table


def _choose(draft: Draft, table: Table) -> Choices:
    """Ask for the target, the task and the inputs.

    Another target brings new guesses for the task and the inputs.
    """
    choices = draft.choices or guess_choices(table, (guess_target(table),))
    columns, key = range(len(table.names)), f"{draft.number}-{hash(tuple(table.names))}"
    pick = partial(st.multiselect, format_func=table.names.__getitem__, wrap=True)
    targets = tuple(
        pick(
            "Target",
            columns,
            choices.targets,
            key=f"table-targets-{key}",
            on_change=partial(_replace_guess, f"table-targets-{key}"),
            help="What the network should predict. A regression can have several targets.",
        )
    )
    if targets != choices.targets:
        choices = guess_choices(table, targets)
    task = st.radio(
        "Kind of problem",
        TASKS,
        int(choices.classify),
        key=f"table-task-{key}-{targets}",
        horizontal=True,
        help="Regression predicts a number, and classification one of a few classes.",
    )
    inputs = pick(
        "Inputs",
        [index for index in columns if index not in targets],
        choices.inputs,
        key=f"table-inputs-{key}-{targets}",
        help="What the network is told. Text becomes one input unit for each of its values.",
    )
    draft.choices = Choices(tuple(inputs), targets, task == "Classification")
    off = switched_off(table, targets).items()
    if reasons := [f"{quoted(table.names[k])} ({why})" for k, why in off if k not in inputs]:
        more = len(reasons) - MOST_REASONS
        shown = reasons[:MOST_REASONS] + [f"and {more:,} more"] * (more > 0)
        st.caption(plain(f"Switched off: {'; '.join(shown)}."))
    return draft.choices


def _replace_guess(key: str) -> None:
    """Replace the guessed target with the user's first pick. Later picks are further targets."""
    if st.session_state.get("table-target-picked") != key:
        st.session_state[key] = st.session_state[key][-1:]
    st.session_state["table-target-picked"] = key


def _account(table: Table, choices: Choices, dataset: Dataset) -> None:
    """Account for every row of the file: it is either used or counted here."""
    left_out = table.report.skipped | incomplete_rows(table, choices)
    classes = f", in {len(dataset.classes)} classes" if dataset.classes else ""
    lines = [f"{counted(len(dataset.inputs), 'row')} will be used{classes}."]
    lines += [
        f"{counted(len(found), 'row')} left out: {why} ({at_lines(found)})."
        for why, found in left_out.items()
    ]
    st.text("\n".join(lines))
