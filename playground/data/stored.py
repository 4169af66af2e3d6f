"""A user's own data as JSON values, which is how links and saved experiments hold it."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from playground.data.dataset import Column, Dataset
from playground.data.own import MAX_MAGNITUDE, checked
from playground.errors import BadInputError
from playground.nn.arrays import Array

LABEL = (str, int, float)  # what JSON can hold; a bool is an int


def to_json(dataset: Dataset) -> dict[str, Any]:
    """Write a dataset column by column, because that compresses best."""
    first_test = len(dataset.inputs) - dataset.test_rows
    has_plain_labels = dataset.labels and all(isinstance(each, LABEL) for each in dataset.labels)
    return {
        "inputs": [
            {
                "name": c.name,
                "levels": list(c.levels),
                "span": c.span,
                **_values(values, first_test),
            }
            for c, values in zip(dataset.columns, dataset.inputs.T, strict=True)
        ],
        "targets": [
            {"name": name, **_values(values, first_test)}
            for name, values in zip(dataset.target_names, dataset.targets.T, strict=True)
        ],
        "classes": list(dataset.classes),
        "target_span": dataset.target_span,
        "origin": dataset.origin,
        **({"line_steps": _steps(dataset.lines)} if dataset.lines else {}),
        **({"labels": list(dataset.labels)} if has_plain_labels else {}),
    }


def from_json(stored: Any) -> Dataset:
    """Read what `to_json` wrote. The value may be damaged in any way."""
    try:
        inputs, targets = list(stored["inputs"]), list(stored["targets"])
        dataset = Dataset(
            _matrix(inputs),
            _matrix(targets),
            tuple(Column(_name(c["name"]), _names(c["levels"]), _span(c["span"])) for c in inputs),
            tuple(_name(target["name"]) for target in targets),
            _names(stored["classes"]),
            target_span=_span(stored["target_span"]),
            origin=_name(stored["origin"]),
            lines=_lines(stored.get("line_steps", [])),
            test_rows=_test_rows(inputs + targets),
            labels=_labels(stored.get("labels", [])),
        )
    except (TypeError, KeyError, ValueError, OverflowError) as error:
        raise BadInputError("The data is damaged: it is not a table of numbers.") from error
    return checked(dataset)


def _values(values: Array, first_test: int) -> dict[str, list[float]]:
    train, test = _short(values[:first_test]), _short(values[first_test:])
    return {"values": train, **({"test_values": test} if test else {})}


def _test_rows(columns: list[Any]) -> int:
    (count,) = {len(column.get("test_values", [])) for column in columns}
    return count


def _labels(labels: object) -> tuple[object, ...]:
    if not isinstance(labels, list) or not all(isinstance(each, LABEL) for each in labels):
        raise TypeError
    return tuple(_name(each) if isinstance(each, str) else each for each in labels)


def _short(values: Array) -> list[float]:
    """Write 3.0 as 3. An integer cannot hold −0, so that stays as it is."""
    return [int(v) if repr(v).endswith(".0") and repr(v) != "-0.0" else v for v in values.tolist()]


def _steps(lines: tuple[int, ...]) -> list[int]:
    """Return each line number less the one before.

    Nearly all are 1, so they compress to a few bytes.
    """
    return [line - before for before, line in pairwise((0, *lines))]


def _lines(steps: object) -> tuple[int, ...]:
    if not isinstance(steps, list) or any(type(step) is not int for step in steps):
        raise TypeError
    return tuple(accumulate(steps))


def _matrix(columns: list[Any]) -> Array:
    values = np.array(
        [each["values"] + each.get("test_values", []) for each in columns], dtype=float
    )
    if values.ndim != 2:
        raise ValueError
    return np.ascontiguousarray(values.T)


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError
    return name.encode().decode()  # half a character cannot be encoded


def _names(names: object) -> tuple[str, ...]:
    if not isinstance(names, list):
        raise TypeError
    return tuple(map(_name, names))


def _span(span: Any) -> tuple[float, float] | None:
    if span is None:
        return None
    low, high = map(float, span)
    if not -MAX_MAGNITUDE <= low < high <= MAX_MAGNITUDE:
        raise ValueError
    return low, high
