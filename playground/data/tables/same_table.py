"""Recognising the file that a dataset was read from, whichever inputs are now chosen."""

from playground.data.dataset import Dataset
from playground.data.tables.origin import Choices
from playground.data.tables.reader import Table
from playground.data.tables.selection import select
from playground.errors import BadInputError


def inputs_in(table: Table, choices: Choices, dataset: Dataset) -> tuple[int, ...]:
    """Find the dataset's inputs among the table's columns, counted from 0.

    Empty unless those columns, with the chosen targets and task, give exactly this dataset.
    """
    names = table.names
    if not all(column.name in names for column in dataset.columns):
        return ()
    inputs = tuple(names.index(column.name) for column in dataset.columns)
    try:
        return inputs if select(table, choices._replace(inputs=inputs)) == dataset else ()
    except BadInputError:
        return ()
