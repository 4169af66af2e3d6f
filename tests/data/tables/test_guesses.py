"""Which column starts as the target, and which start switched off."""

from itertools import product

import numpy as np
import pytest
from sklearn.datasets import load_iris

from playground.data.tables.guesses import guess_choices, guess_target, switched_off
from playground.data.tables.origin import Choices
from playground.data.tables.reader import read
from playground.data.tables.reading import Reading
from playground.data.tables.selection import select

ROWS = range(24)
AGES = [20 + 7 * k % 31 for k in ROWS]
SURVIVED = [int(k % 5 < 2) for k in ROWS]
TICKETS = [f"PC {300 + k}" if k % 4 == 1 else 17000 + 37 * k * k for k in ROWS]


def table_of(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return read("\n".join(",".join(map(str, row)) for row in rows).encode(), Reading())


def test_codes_with_some_letters_start_switched_off_and_cost_no_rows():
    table = table_of(survived=SURVIVED, ticket=TICKETS, age=AGES)
    assert switched_off(table, (0,)) == {1: "codes, or numbers mixed with text"}
    assert len(select(table, guess_choices(table, (0,))).inputs) == len(ROWS)


def test_codes_are_not_guessed_to_be_the_target():
    assert guess_target(table_of(won=SURVIVED, age=AGES, ticket=TICKETS)) == 1


@pytest.mark.parametrize(
    "column",
    [
        ["2o", *AGES[1:]],
        ["NA"] * 6 + AGES[6:],
        ["faint", "faint", *(age + 0.5 for age in AGES[2:])],
        ["many", "many", *(k % 3 for k in ROWS[2:])],
    ],
    ids=["a slip", "gaps", "measurements", "counts"],
)
def test_other_numbers_with_gaps_stay_on(column):
    assert switched_off(table_of(survived=SURVIVED, x=column, age=AGES), (0,)) == {}


def test_survived_is_preferred_to_class_and_class_to_the_last_column():
    named = {"class": [("first", "second", "third")[k % 3] for k in ROWS]}
    assert guess_target(table_of(survived=SURVIVED, **named, age=AGES)) == 0
    assert guess_target(table_of(won=SURVIVED, **named, age=AGES)) == 1


@pytest.mark.parametrize(
    ("target", "copy"),
    [
        (SURVIVED, [("no", "yes")[each] for each in SURVIVED]),
        (SURVIVED, ["NA", *(1 - each for each in SURVIVED[1:])]),
        ([("gold", "silver", "bronze")[k % 3] for k in ROWS], [(2, 3, 1)[k % 3] for k in ROWS]),
        ([k * k / 8 for k in ROWS], [round(32 + 1.8 * k * k / 8, 1) for k in ROWS]),
    ],
    ids=["words", "opposite, with a gap", "numbered classes", "other units"],
)
def test_an_input_that_restates_the_target_starts_switched_off(target, copy):
    table = table_of(y=target, copy=copy, age=AGES)
    assert switched_off(table, (0,)) == {1: "restates “y”"}
    assert guess_choices(table, (0,)).inputs == (2,)


@pytest.mark.parametrize("rows", [100, 150])  # in the first 100, petal length alone is always right
def test_a_good_predictor_stays_on(rows):
    x, y = (part[:rows] for part in load_iris(return_X_y=True))
    table = table_of(**dict(zip("abcd", x.T, strict=True)), species=y)
    assert switched_off(table, (4,)) == switched_off(table, (3,)) == {}


def test_a_close_measurement_stays_on():
    stretch = 0.3 * np.array(AGES) + np.random.default_rng(1).normal(0, 0.05, len(AGES))
    assert switched_off(table_of(load=AGES, wet=SURVIVED, stretch=stretch), (2,)) == {}


def test_the_only_input_stays_on():
    table = table_of(x=AGES, y=[2 * age + 1 for age in AGES])
    assert guess_choices(table, (1,)) == Choices((0,), (1,), False)


@pytest.mark.parametrize("repeats", [1, 5])
def test_the_inputs_of_xor_stay_on(repeats):
    a, b = np.array(list(product((0, 1), repeat=2)) * repeats).T
    assert switched_off(table_of(a=a, b=b, y=a ^ b), (2,)) == {}


@pytest.mark.parametrize("size", [8, 12])
def test_the_inputs_of_an_encoder_stay_on(size):
    bits = {f"{end}{k}": row for end in "xy" for k, row in enumerate(np.eye(size, dtype=int))}
    table = table_of(**bits, group=["odd", "even"] * (size // 2))
    assert switched_off(table, tuple(range(size, 2 * size))) == {}
