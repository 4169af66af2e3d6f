"""A user's own data is stored exactly, and held to its limits."""

import json
from dataclasses import replace

import numpy as np
import pytest

from playground.data.dataset import Column, Dataset
from playground.data.drawing import blank
from playground.data.own import checked, fingerprint
from playground.data.stored import from_json, to_json
from playground.errors import BadInputError
from tests.awkward import awkward_table

PAIR = Dataset(np.array([[0.0], [1.0]]), np.array([[0.0], [1.0]]), (Column("x"),))


def names(count):
    return tuple(map(str, range(count)))


def zeros(rows=2, inputs=1, targets=1):
    columns = tuple(map(Column, names(inputs)))
    return Dataset(np.zeros((rows, inputs)), np.zeros((rows, targets)), columns, names(targets))


@pytest.mark.parametrize("dataset", [awkward_table(), awkward_table(()), blank(curve=True)])
def test_a_dataset_survives_json_exactly(dataset):
    restored = from_json(json.loads(json.dumps(to_json(replace(dataset, origin="sheet2")))))
    assert (restored, restored.origin) == (dataset, "sheet2")


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (lambda count: zeros(rows=count), 20_000),
        (lambda count: zeros(inputs=count), 64),
        (lambda count: zeros(targets=count), 12),
        (lambda count: replace(PAIR, classes=names(count)), 12),
        (lambda count: replace(PAIR, columns=(Column("x", names(count)),)), 12),
        (lambda count: replace(PAIR, columns=(Column("x" * count),)), 200),
        (lambda count: replace(PAIR, classes=("a", "b" * count)), 200),
        (lambda count: replace(PAIR, origin="x" * count), 2000),
    ],
)
def test_data_at_a_limit_can_be_stored_and_data_past_it_is_refused(make, most):
    assert from_json(to_json(checked(make(most)))) == make(most)
    with pytest.raises(BadInputError, match=f"The limit is {most:,} "):
        checked(make(most + 1))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"inputs": np.array([[np.nan], [1.0]])}, "finite"),
        ({"targets": np.array([[1e101], [1.0]])}, "finite"),
        ({"targets": np.zeros((3, 1))}, "differ in length"),
        ({"classes": ("a",)}, "two classes"),
        ({"classes": ("a", "a")}, "same name"),
        ({"columns": (Column("x", ("only",)),)}, "no name"),
        ({"columns": ()}, "at least one input"),
    ],
)
def test_data_that_is_not_whole_is_refused(damage, cause):
    with pytest.raises(BadInputError, match=cause):
        checked(replace(PAIR, **damage))


@pytest.mark.parametrize(
    "damage", [{"classes": "ab"}, {"classes": ["a", "\ud800"]}, {"target_span": [1, 1]}]
)
def test_a_stored_value_of_the_wrong_kind_is_refused(damage):
    with pytest.raises(BadInputError, match="damaged"):
        from_json(to_json(PAIR) | damage)


def test_a_fingerprint_follows_names_and_values_but_not_the_file_they_came_from():
    others = replace(PAIR, target_names=("z",)), replace(PAIR, inputs=PAIR.inputs + 1e-12)
    assert len({*map(fingerprint, (PAIR, *others))}) == 3
    same = replace(PAIR, inputs=np.array([[-0.0], [1.0]]), origin="sheet2")
    assert fingerprint(same) == fingerprint(PAIR)


def test_line_numbers_survive_json_but_do_not_tell_tables_apart():
    numbered = replace(PAIR, lines=(2, 7))
    assert to_json(numbered)["line_steps"] == [2, 5]
    assert from_json(to_json(numbered)).lines == (2, 7)
    assert (numbered, hash(numbered), fingerprint(numbered)) == (
        PAIR,
        hash(PAIR),
        fingerprint(PAIR),
    )


def test_data_without_line_numbers_is_stored_without_the_key():
    assert "line_steps" not in to_json(PAIR)
    assert from_json(to_json(PAIR)).lines == ()


@pytest.mark.parametrize("steps", [[1], [0, 1], [1, 0.5], [1, True], [1, 10**30], "11", None])
def test_damaged_line_numbers_are_refused(steps):
    with pytest.raises(BadInputError, match="damaged"):
        from_json(to_json(PAIR) | {"line_steps": steps})
