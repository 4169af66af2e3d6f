"""From a table to the dataset that was chosen, and to the same one again."""

import re

import pytest

from playground.data.dataset import Column
from playground.data.own import fingerprint
from playground.data.tables.guesses import guess_choices, guess_target, switched_off
from playground.data.tables.origin import Choices, read_origin
from playground.data.tables.reader import read
from playground.data.tables.reading import Reading
from playground.data.tables.selection import incomplete_rows, select, select_again
from playground.errors import BadInputError

PETS = b"kg,coat,age,kind\n4,short,2,dog\n?,long,NA,cat\n3,long,5,cat\n9,short,1,\n7,long,3,dog\n"


def table_of(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return read("\n".join(",".join(map(str, row)) for row in rows).encode(), Reading())


WIDE = table_of(
    n=range(1, 16),
    PatientID=range(500, 545, 3),
    humid=[k * k for k in range(15)],
    name=[f"p{k}" for k in range(15)],
    site=["north"] * 15,
    rare=[1, 2] + [""] * 13,
    species=["a", "b", "c"] * 5,
    grade=[3] * 5 + [5] * 5 + [7] * 5,
)


def again(raw, origin, expected):
    reading, choices = read_origin(origin)
    return select_again(lambda: read(raw, reading), choices, expected)


def test_text_becomes_indexes_into_its_sorted_values():
    dataset = select(read(PETS, Reading()), Choices((0, 1), (3,), True))
    assert dataset.columns == (Column("kg"), Column("coat", ("long", "short")))
    assert dataset.inputs.tolist() == [[4, 1], [3, 0], [7, 0]]
    assert (dataset.classes, dataset.targets.tolist()) == (("cat", "dog"), [[1], [0], [1]])


def test_numbers_serve_as_classes_or_as_several_targets():
    table = table_of(x=[1, 5, 3], a=[10, 9, 10], b=[0.5, 1, 2])
    assert select(table, Choices((0,), (1,), True)).classes == ("9", "10")
    both = select(table, Choices((0,), (1, 2), False))
    assert (both.classes, both.targets.tolist()) == ((), [[10, 0.5], [9, 1], [10, 2]])


def test_only_gaps_in_chosen_columns_cost_a_row_and_each_is_counted_once():
    table = read(PETS, Reading())
    assert incomplete_rows(table, Choices((0, 2), (3,), True)) == {
        "no value for “kind”": [5],
        "no value for “kg”": [3],
    }
    assert len(select(table, Choices((1,), (3,), True)).inputs) == 4


def test_unsuited_columns_start_switched_off_with_the_reason():
    assert switched_off(WIDE, (6,)) == {
        0: "row numbers",
        1: "an id",
        3: "text with 15 values, and the limit is 12",
        4: "the same in every row",
        5: "mostly missing",
    }
    assert guess_choices(WIDE, (guess_target(WIDE),)) == Choices((2, 7), (6,), True)


def test_a_few_whole_numbers_are_guessed_to_be_classes_and_many_a_regression():
    assert [guess_choices(WIDE, (k,)).classify for k in (7, 2)] == [True, False]


def test_a_count_stays_on_when_it_is_the_only_input():
    table = table_of(day=range(1, 7), height=[2, 3.5, 4, 7, 8, 9.5])
    assert guess_choices(table, (guess_target(table),)) == Choices((0,), (1,), False)


def test_inputs_past_the_limit_start_off_and_cannot_be_chosen():
    table = table_of(**{f"x{k}": [k, k + 2, 0.5] for k in range(66)})
    assert switched_off(table, (65,)) == {64: "past the limit of 64 inputs"}
    with pytest.raises(BadInputError, match="limit is 64 inputs"):
        select(table, Choices(tuple(range(65)), (65,), False))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (Choices((), (6,), True), "at least one input"),
        (Choices((2,), (6,), False), "“species” is text"),
        (Choices((2,), (6, 7), True), "one target"),
        (Choices((7,), (2,), True), "“humid” has 15 different values"),
        (Choices((3,), (6,), True), "“name” has 15 different values"),
        (Choices((2,), (4,), True), "at least two classes"),
        (Choices((2,), (2,), False), "both an input and a target"),
    ],
)
def test_choices_that_cannot_work_say_why(choices, message):
    with pytest.raises(BadInputError, match=message):
        select(WIDE, choices)


def test_the_origin_rebuilds_the_dataset_and_holds_no_name_or_value():
    raw = b"5;9;7\n1,234;1;Aa\n2,345;2;aa\n"
    reading = Reading(";", ",", "utf_8", header=1, text=(1,), keep_case=True)
    dataset = select(read(raw, reading), Choices((1, 0), (2,), True))
    assert re.fullmatch(r"[\d._-]+", dataset.origin)
    assert again(raw, dataset.origin, fingerprint(dataset)) == dataset


def test_an_origin_keeps_its_meaning():
    dataset = select(read(PETS, Reading()), Choices((0, 1), (3,), True))
    assert again(PETS, "1-2-0-0-1-_-_-0-0.1-3-1", fingerprint(dataset)) == dataset


@pytest.mark.parametrize("other", [PETS.replace(b"7,", b"8,"), b"x,y\n1,2\n3,4", b""])
def test_any_other_data_is_refused_in_place_of_a_links_table(other):
    dataset = select(read(PETS, Reading()), Choices((0, 1), (3,), True))
    with pytest.raises(BadInputError, match="not the table that the link was made from"):
        again(other, dataset.origin, fingerprint(dataset))


@pytest.mark.parametrize("origin", ["", "1-_-_", "1-9-_-_-_-_-_-0-0-3-1", "2-_-_-_-_-_-_-0-0-3-1"])
def test_a_damaged_origin_is_a_clear_error(origin):
    with pytest.raises(BadInputError, match="does not say how its table was read"):
        again(PETS, origin, "")
