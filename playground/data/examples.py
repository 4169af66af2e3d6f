"""A dataset from Python's (X, y): with labels or numbers to learn, and perhaps a test set."""

from dataclasses import replace

import numpy as np

from playground.data import given
from playground.data.dataset import Dataset
from playground.data.given import Pair
from playground.data.own import look_like_classes, spelled
from playground.errors import BadInputError

X_NAME, Y_NAME = "X of examples", "y of examples"


def dataset_of_examples(examples: Pair, classify: bool | None) -> Dataset:
    """Hold X and a 1-D y. If y is numbers, `classify` can say whether they are labels."""
    inputs, targets = examples
    columns = given.columns_of(X_NAME, inputs, text=True)
    x, cells = given.input_rows(X_NAME, inputs, columns), given.cells_of(Y_NAME, targets)
    given.check_rows("examples", x, cells)
    names = tuple(given.names_of(targets) or ["y"])
    if given.are_numbers(cells) and str(getattr(targets, "dtype", "")) != "category":
        numbers = given.numbers_of(Y_NAME, cells)
        if not (look_like_classes(numbers) if classify is None else classify):
            return Dataset(x, numbers[:, None], columns, names)
    labels = given.distinct(Y_NAME, cells)
    if len(labels) < 2:
        raise BadInputError(f"{Y_NAME} needs at least two classes, and has only {labels[0]!r}.")
    y = given.indexes_of(Y_NAME, cells, labels)[:, None]
    return Dataset(x, y, columns, names, tuple(map(spelled, labels)), labels=labels)


def with_test(dataset: Dataset, test: Pair) -> Dataset:
    """Add a test set, as the last rows."""
    x = given.input_rows("X of test", test[0], dataset.columns)
    y = given.target_rows("y of test", test[1], dataset)
    given.check_rows("test", x, y)
    inputs, targets = np.vstack([dataset.inputs, x]), np.vstack([dataset.targets, y])
    return replace(dataset, inputs=inputs, targets=targets, test_rows=len(x))
