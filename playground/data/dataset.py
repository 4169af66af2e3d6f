"""Examples in their own units, before any feature, scaling or split."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np

from playground.nn.arrays import Array


@dataclass(frozen=True)
class Column:
    """One input. A text input has `levels`, and its values are indexes into them."""

    name: str
    levels: tuple[str, ...] = ()
    span: tuple[float, float] | None = None  # the stretch to draw; None fits the data


@dataclass(frozen=True, eq=False)
class Dataset:
    """Inputs and their targets.

    With `classes`, `targets` is one column of indexes into them. Without, it is a regression.
    """

    inputs: Array  # (rows, columns)
    targets: Array  # (rows, targets)
    columns: tuple[Column, ...]
    target_names: tuple[str, ...] = ("y",)
    classes: tuple[str, ...] = ()
    complete: bool = False  # every case there is, like a truth table: never split or scaled
    target_span: tuple[float, float] | None = None  # the target's stretch to draw; None fits it
    origin: str = ""  # for a table, how it was read out of its file, so that it can be again
    lines: tuple[int, ...] = ()  # for a table, each row's line in its file, from 1, if known
    test_rows: int = 0  # this many rows at the end are the test set, in place of a random split
    labels: tuple[object, ...] = ()  # the classes as a program gave them, such as False and True
    image_side: int = 0  # if each row is a square image, row by row: its pixels across

    def _identity(self) -> tuple[object, ...]:
        labels = (self.columns, self.target_names, self.classes, self.complete, self.target_span)
        return (self.inputs.tobytes(), self.targets.tobytes(), self.test_rows, *labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the names and the values. Links depend on it, so it never changes."""
        names = [[(c.name, c.levels) for c in self.columns], self.target_names, self.classes]
        digest = sha256(json.dumps([*names, self.test_rows] if self.test_rows else names).encode())
        for values in (self.inputs, self.targets):
            digest.update((values + 0.0).astype("<f8").tobytes())  # adding 0 turns −0 into 0
        return digest.hexdigest()

    @property
    def class_labels(self) -> tuple[object, ...]:
        """The classes as Python values. Unless a program gave them, 0, 1, … are numbers."""
        counting = tuple(range(len(self.classes)))
        return self.labels or (
            counting if self.classes == tuple(map(str, counting)) else self.classes
        )

    @property
    def is_truth_table(self) -> bool:
        """Whether it gives one of two classes for 00, 01, 10 and 11, in that order."""
        is_gate = self.complete and len(self.classes) == 2
        return is_gate and np.array_equal(self.inputs, [[0, 0], [0, 1], [1, 0], [1, 1]])

    def span(self, column: int) -> tuple[float, float]:
        """Return the stretch of an input's axis to draw."""
        if declared := self.columns[column].span:
            return declared
        if levels := self.columns[column].levels:
            return -0.5, len(levels) - 0.5
        return padded_span(self.inputs[:, column])


def padded_span(values: Array, share: float = 0.08) -> tuple[float, float]:
    """Return a range from a little below the smallest value to a little above the largest."""
    if not values.size:
        return -1.0, 1.0
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) if high > low else max(abs(low), 1.0) / 2
    return low - margin, high + margin
