"""What the table dialog's choices do to the open experiment."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from playground.data.dataset import Dataset
from playground.data.tables.origin import Choices
from playground.data.tables.reader import Table
from playground.data.tables.same_table import inputs_in
from playground.data.tables.selection import select
from playground.workspace.own_data import choose_columns, open_table, replace_inputs
from playground.workspace.workspace import Workspace

KEEPS_SETTINGS = "Your network and settings are kept."
KEEPS_ROWS = "The exercise keeps its table and rows. Columns that you take out are switched off."
LEAVES_EXERCISE = "This is not the exercise's table, so a hand-in on it will not count."


class TablePlan(NamedTuple):
    dataset: Dataset  # what the experiment will hold
    choices: Choices  # what gives that dataset
    apply: Callable[[Workspace], None]
    remark: str


def plan_table(workspace: Workspace, table: Table, choices: Choices) -> TablePlan:
    """Plan a fresh experiment for another table, or keep the settings if only the inputs change.

    A column that is taken out leaves the experiment, so it cannot be shared by mistake. In an
    exercise with a goal it is only switched off, so that the rows stay the teacher's.
    """
    dataset, current, has_goal = (
        select(table, choices),
        workspace.experiment.table,
        bool(workspace.view.goal),
    )
    held = inputs_in(table, choices, current) if current else ()
    if current and has_goal and set(choices.inputs) <= set(held):
        switch = partial(choose_columns, numbers=[held.index(k) + 1 for k in choices.inputs])
        return TablePlan(current, choices._replace(inputs=held), switch, KEEPS_ROWS)
    remark = LEAVES_EXERCISE if has_goal else KEEPS_SETTINGS if held else ""
    apply = replace_inputs if held else open_table
    return TablePlan(dataset, choices, partial(apply, table=dataset), remark)
