"""Columns that are not worth learning from: ids, row numbers, constants and the like."""

import re
from typing import Any

import numpy as np
import pandas as pd

from playground.data.own import MAX_CLASSES

ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:id|uuid)$|^id[\W_]|^(?:#|no\.|nr\.?)$)|[a-z]I[dD]$")
ROW_NUMBERS = "row numbers"
FEWEST_ROW_NUMBERS = 5


def column_flaws(frame: pd.DataFrame, has_row_labels: bool) -> dict[int, str]:
    """Find the columns that would make poor inputs or targets, each with the reason."""
    width = len(frame.columns)
    found = (_reason(frame.iloc[:, k], has_row_labels and k == 0) for k in range(width))
    reasons = {k: reason for k, reason in enumerate(found) if reason}
    if width - len(reasons) < 2:  # then 1, 2, 3, … is what the rest depends on
        named = range(has_row_labels, width)
        return {k: why for k, why in reasons.items() if why != ROW_NUMBERS or k not in named}
    return reasons


def _reason(column: "pd.Series[Any]", labels_rows: bool) -> str | None:
    values, is_text = column.dropna(), not pd.api.types.is_numeric_dtype(column)
    distinct = values.nunique()
    if 2 * len(values) < len(column):
        return "mostly missing"
    if distinct == 1:
        return "the same in every row"
    if not is_text and distinct >= FEWEST_ROW_NUMBERS:
        counts_up = values.iloc[0] in (0, 1) and (np.diff(values) == 1).all()
        if counts_up:
            return ROW_NUMBERS
    if labels_rows:
        return "row labels"
    if ID_NAME.search(str(column.name)) and 2 * distinct > len(values):
        return "an id"
    if is_text and distinct > MAX_CLASSES:
        return f"text with {distinct:,} values, and the limit is {MAX_CLASSES}"
    return None
