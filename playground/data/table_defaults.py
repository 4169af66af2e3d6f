"""The settings that a newly opened table starts with.

They are laid over the table preset and written into its link. The preset itself never changes,
because a link that leaves a setting out falls back on it.
"""

from math import log

import numpy as np

from playground.data.coding import column_inputs
from playground.data.dataset import Dataset
from playground.data.own import suited_settings

FEW_ROWS = 10  # a table with fewer, such as a truth table, has none to spare for testing
STRENGTHS = (0.001, 0.003, 0.01, 0.03, 0.1)
MOST_FOR_CLASSES = 0.03  # more only cost accuracy
PULL = 0.45  # the L2 strength for each input unit per row, found by trial on course tables


def table_settings(table: Dataset) -> dict[str, object]:
    """Choose the settings that depend on a table's size and on its kind of target."""
    settings = suited_settings(table)
    if len(table.inputs) < FEW_ROWS:
        settings["train_share"] = 1.0
    elif not _is_puzzle(table) and (strength := _l2_strength(table)):
        settings |= {"penalty": "l2", "strength": strength}
    if not table.classes and np.isin(table.targets, (0, 1)).all():
        settings["scale"] = "inputs"  # standardised, they would be out of a logistic output's reach
    return settings


def _is_puzzle(table: Dataset) -> bool:
    """Tell whether it is like a truth table or an encoder, which have no noise to overfit."""
    rows, inputs = table.inputs.shape
    return rows in (2**inputs, inputs) and len(np.unique(table.inputs)) == 2


def _l2_strength(table: Dataset) -> float:
    """Choose a penalty against overfitting: stronger with more input units, and with fewer rows.

    One input unit gets none, since a penalty would flatten a curve that it hardly overfits.
    """
    wanted = PULL * (len(column_inputs(table.columns)) - 1) / len(table.inputs)
    if table.classes:
        wanted = min(wanted, MOST_FOR_CLASSES)
    return min(STRENGTHS, key=lambda each: abs(log(each / wanted))) if wanted else 0.0
