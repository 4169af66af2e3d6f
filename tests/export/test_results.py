"""The loss history and the predictions, read back as a spreadsheet would."""

import csv
from dataclasses import replace
from io import StringIO

import numpy as np
import pytest

from playground import Run, Settings, train
from playground.export.results import history_csv, predictions_csv
from playground.workspace.examples import EXAMPLES
from playground.workspace.own_data import on_table
from tests.awkward import FORMULA, HTML, MARKDOWN, QUOTES, ROWS, TEMPLATE, awkward_table


def cells(raw):
    return list(csv.reader(StringIO(raw.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def test_the_history_ends_at_the_epoch_asked_for():
    header, *rows = cells(history_csv(train(Settings(data="mazur", epochs=5)), 2))
    assert header == ["epoch", "training loss", "training RMSE of y₁", "η"]
    assert [(row[0], row[-1]) for row in rows] == [(0, ""), (1, 0.5), (2, 0.5)]


def test_the_history_has_the_losses_of_mazurs_worked_example():
    _, before, after = cells(history_csv(train(EXAMPLES["mazur"].experiment), 1))
    assert before[1] == pytest.approx(0.298371109)
    assert after[1] < before[1]


def test_xor_by_hand_predicts_its_truth_table():
    assert cells(predictions_csv(Run(EXAMPLES["xor-by-hand"].experiment), 0)) == [
        ["set", "x₁", "x₂", "y", "predicted y", "output for 1"],
        ["train", 0, 0, 0, 0, 0],
        ["train", 0, 1, 1, 1, 1],
        ["train", 1, 0, 1, 1, 1],
        ["train", 1, 1, 0, 0, 0],
    ]


def test_names_stay_text_and_the_predictions_give_the_historys_accuracy():
    run, formula = train(on_table(awkward_table()).changed(0, epochs=9)), f"'{FORMULA}"
    header, *rows = [row[1:] for row in cells(predictions_csv(run, 4))]
    assert header[:6] == ["set", HTML, TEMPLATE, MARKDOWN, QUOTES, f"predicted {QUOTES}"]
    assert header[6:] == [f"output for {name}" for name in (FORMULA, QUOTES, HTML)]
    assert rows[0][1:5] == [1000, 0, formula, formula]
    history = dict(zip(*cells(history_csv(run, 4))[::5], strict=True))
    for mark, name, count in (("train", "training", 21), ("test", "test", 9)):
        right = [row[4] == row[5] for row in rows if row[0] == mark]
        assert (len(right), np.mean(right)) == (count, history[f"{name} accuracy"])


def test_a_regression_is_in_the_users_units():
    run = train(on_table(awkward_table(())))
    header, *rows = [row[1:] for row in cells(predictions_csv(run, 200))]
    assert header[4:] == [f"'{FORMULA}", QUOTES, f"predicted {FORMULA}", f"predicted {QUOTES}"]
    assert [row[6] for row in rows] == pytest.approx(5000 + 40 * np.arange(30), rel=0.03)
    errors = [row[4] - row[6] for row in rows if row[0] == "test"]
    history = dict(zip(*cells(history_csv(run, 200))[::201], strict=True))
    assert history[f"test RMSE of {FORMULA}"] == pytest.approx(np.sqrt(np.mean(np.square(errors))))


def test_a_tables_predictions_have_the_lines_of_its_file_whichever_columns_are_on():
    lines = (3, 4, *range(9, 7 + ROWS))
    experiment = on_table(replace(awkward_table(), lines=lines)).edited(0, columns=(1,))[0]
    assert [row[0] for row in cells(predictions_csv(Run(experiment), 0))] == [
        "line in file",
        *lines,
    ]


def test_rows_whose_lines_are_unknown_are_counted_under_another_heading():
    first = [row[0] for row in cells(predictions_csv(Run(on_table(awkward_table())), 0))]
    assert first == ["position among the rows used", *range(1, ROWS + 1)]


def test_a_class_that_is_a_number_is_written_as_one_and_a_formula_stays_guarded():
    classes = ("-1", "-2.5", "1", "007", "-1+A1", "-inf", "nan", "1_0")
    _, *rows = cells(predictions_csv(Run(on_table(awkward_table(classes))), 0))
    written = [-1, -2.5, 1, "007", "'-1+A1", "'-inf", "nan", "1_0"]
    assert list(dict.fromkeys(row[5] for row in rows)) == written
    assert {row[6] for row in rows} <= set(written)
