"""The chosen columns of a table, as a dataset to learn from."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from playground.data.dataset import Column, Dataset
from playground.data.own import MAX_CLASSES, MAX_NAME, checked, fingerprint, spelled
from playground.data.tables.origin import Choices, write_origin
from playground.data.tables.reader import Table
from playground.data.tables.reading import quoted
from playground.errors import BadInputError
from playground.nn.arrays import Array


def incomplete_rows(table: Table, choices: Choices) -> dict[str, list[int]]:
    """Find the lines that lack a chosen value, by reason.

    Each is listed once, under its first gap.
    """
    frame, lines = table.frame, {}
    seen = np.zeros(len(frame), dtype=bool)
    for index in choices.targets + choices.inputs:
        gaps = table.column(index).isna().to_numpy() & ~seen
        if gaps.any():
            lines[f"no value for {quoted(table.names[index])}"] = frame.index[gaps].tolist()
        seen |= gaps
    return lines


def select(table: Table, choices: Choices) -> Dataset:
    _check(table, choices)
    rows = table.frame.iloc[:, list(choices.inputs + choices.targets)].dropna()
    if len(rows) < 2:
        raise BadInputError("Fewer than two rows have a value in every chosen column.")
    names = table.names
    inputs = {names[k]: _coded(rows[names[k]], table.is_text(k)) for k in choices.inputs}
    targets = {names[k]: _coded(rows[names[k]], choices.classify) for k in choices.targets}
    dataset = Dataset(
        np.column_stack([values for values, _ in inputs.values()]),
        np.column_stack([values for values, _ in targets.values()]),
        tuple(Column(name, levels) for name, (_, levels) in inputs.items()),
        tuple(targets),
        classes=targets[names[choices.targets[0]]][1],
        origin=write_origin(table.used, choices),
        lines=tuple(rows.index.tolist()),
    )
    return checked(dataset)


def select_again(read: Callable[[], Table], choices: Choices, expected: str) -> Dataset:
    """Select the dataset that a link names by its fingerprint. Any other table is refused."""
    wrong = "This is not the table that the link was made from."
    try:
        dataset = select(read(), choices)
    except BadInputError as error:
        raise BadInputError(f"{wrong} {error}") from error
    if fingerprint(dataset) != expected:
        raise BadInputError(f"{wrong} Its names or values differ.")
    return dataset


def _check(table: Table, choices: Choices) -> None:
    chosen = choices.inputs + choices.targets
    if not choices.inputs or not choices.targets:
        raise BadInputError("Choose a target and at least one input.")
    if max(chosen) >= len(table.names):
        raise BadInputError(f"It has only {len(table.names)} columns.")
    if len(set(chosen)) < len(chosen):
        raise BadInputError("A column cannot be both an input and a target.")
    if choices.classify and len(choices.targets) > 1:
        raise BadInputError("Classification takes one target. Choose one, or choose regression.")
    for index in choices.targets:
        if table.is_text(index) and not choices.classify:
            raise BadInputError(
                f"{quoted(table.names[index])} is text, and regression needs numbers."
            )


def _coded(values: "pd.Series[Any]", as_levels: bool) -> tuple[Array, tuple[str, ...]]:
    """Code a column.

    Numbers stay as they are; other values become indexes into the sorted values, returned with
    those values' names.
    """
    if not as_levels:
        return values.to_numpy(dtype=float), ()
    codes, levels = pd.factorize(values, sort=True)
    if len(levels) > MAX_CLASSES:
        raise BadInputError(
            f"{quoted(str(values.name))} has {len(levels):,} different values, and the limit for "
            f"classes and for text is {MAX_CLASSES}."
        )
    names = [spelled(each) for each in levels]
    if max(map(len, names)) > MAX_NAME:
        raise BadInputError(f"{quoted(str(values.name))} has a value over {MAX_NAME} characters.")
    return codes.astype(float), tuple(names)
