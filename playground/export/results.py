"""What a run has learned, as CSV: its loss history, and its answer for every example."""

from contextlib import suppress
from math import isfinite

import numpy as np

from playground.data.coding import class_of
from playground.data.dataset import Dataset
from playground.data.problem import Problem
from playground.experiment.running.metrics import Metrics
from playground.experiment.running.run import Run
from playground.export.spreadsheet import csv_bytes
from playground.nn.arrays import Array

Columns = list[tuple[str, list[object]]]  # not a dict: a user's columns may share a name


def history_csv(run: Run, epoch: int) -> bytes:
    """Write one row a frame, from before training up to this epoch."""
    history = dict(zip(Metrics._fields, run.history[: epoch + 1].T.tolist(), strict=True))
    problem = run.problem
    score = "accuracy" if problem.classifies else f"RMSE of {problem.dataset.target_names[0]}"
    columns: Columns = [("epoch", list(range(epoch + 1)))]
    for name, key in (("loss", "loss"), (score, "score")):
        columns.append((f"training {name}", history[key]))
        if len(problem.test):
            columns.append((f"test {name}", history[f"test_{key}"]))
    return _csv([*columns, ("η", [None, *history["eta"][1:]])])  # no η trained epoch 0


def predictions_csv(run: Run, epoch: int) -> bytes:
    """Write one row an example, in the data's own order and units."""
    problem, dataset = run.problem, run.problem.dataset
    is_test = np.isin(np.arange(len(dataset.inputs)), problem.test.rows).astype(float)
    columns: Columns = [_row_numbers(dataset)] if run.experiment.table else []
    columns.append(("set", _cells(is_test, ("train", "test"))))
    for column, values in zip(dataset.columns, dataset.inputs.T, strict=True):
        columns.append((column.name, _cells(values, column.levels)))
    for name, values in zip(dataset.target_names, dataset.targets.T, strict=True):
        columns.append((name, _cells(values, dataset.classes)))
    return _csv(columns + _answers(problem, run.predict(dataset.inputs, epoch)))


def _row_numbers(table: Dataset) -> tuple[str, list[object]]:
    """Number a table's rows by their lines in its file, or count them if those are unknown."""
    if table.lines:
        return "line in file", list(table.lines)
    return "position among the rows used", list(range(1, len(table.inputs) + 1))


def _answers(problem: Problem, outputs: Array) -> Columns:
    names, classes = problem.dataset.target_names, problem.dataset.classes
    if not classes:
        return [(f"predicted {name}", _cells(y)) for name, y in zip(names, outputs.T, strict=True)]
    units = zip(classes[-outputs.shape[1] :], outputs.T, strict=True)  # a lone unit is class 1's
    return [
        (f"predicted {names[0]}", _cells(class_of(outputs, problem.output), classes)),
        *((f"output for {name}", _cells(y)) for name, y in units),
    ]


def _cells(values: Array, names: tuple[str, ...] = ()) -> list[object]:
    """Return the numbers, or the names that they stand for."""
    cells = [_name_cell(name) for name in names]
    return [cells[int(value)] if names else value for value in values.tolist()]


def _name_cell(name: str) -> object:
    """Turn a name such as -1 or 2.5 into its number. 007 stays text, since 7 is another name."""
    for kind in (int, float):
        with suppress(ValueError):
            if str(number := kind(name)) == name and isfinite(number):
                return number
    return name


def _csv(columns: Columns) -> bytes:
    header, cells = zip(*columns, strict=True)
    return csv_bytes(header, zip(*cells, strict=True))
