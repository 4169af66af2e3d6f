"""Putting a user's own data on the desk: a table, drawn points, or an edited truth table."""

from collections.abc import Sequence

from playground.data import drawing
from playground.data.dataset import Dataset
from playground.data.own import checked, suited_settings
from playground.errors import BadInputError
from playground.experiment.columns import EVERY_COLUMN
from playground.experiment.desk import Desk
from playground.experiment.experiment import Experiment
from playground.experiment.settings import Settings

FEW_ROWS = 10  # a table with fewer, such as a truth table, has none to spare for testing


def on_table(table: Dataset) -> Experiment:
    """A fresh experiment on a table, with settings that suit most."""
    whole = {"train_share": 1.0} if len(table.inputs) < FEW_ROWS else {}
    return Experiment(Settings(data="table", **suited_settings(table), **whole), own=checked(table))


def open_table(desk: Desk, table: Dataset) -> None:
    desk.open(on_table(table), desk.view.but(epoch=0, play=False, across=0, up=0, target=1))


def choose_columns(desk: Desk, numbers: Sequence[int]) -> None:
    """Give the network just these columns of the table, counted from 1. Every setting stays."""
    if not numbers:
        raise BadInputError("Input columns needs at least one column.")
    _change_inputs(desk, desk.experiment.own, numbers)


def replace_inputs(desk: Desk, table: Dataset) -> None:
    """Put the same table on the desk with other inputs. Every setting stays."""
    _change_inputs(desk, checked(table), EVERY_COLUMN)


def _change_inputs(desk: Desk, table: Dataset | None, columns: Sequence[int] | str) -> None:
    experiment = desk.experiment.on_data(desk.epoch, table, columns=columns)
    desk.open(experiment, desk.view.but(epoch=0, across=0, up=0))


def draw_on_blank(desk: Desk, *, curve: bool) -> None:
    blank = drawing.blank(curve=curve)
    features = ("x1",) if curve else ("x1", "x2")
    settings = Settings(data="drawn", features=features, **suited_settings(blank))
    desk.open(Experiment(settings, own=blank), desk.view.but(epoch=0, play=False))


def draw_on_toy(desk: Desk) -> None:
    """Keep the points and the settings. A truth table is not split, and so neither is its copy."""
    toy = desk.run.problem.dataset
    whole = {"train_share": 1.0, "scale": "none"} if toy.complete else {}
    try:
        _redraw(desk, drawing.traced(toy), data="drawn", **whole)
    except BadInputError as error:
        raise BadInputError(f"{error} Lower Points under Data options first.") from error
    desk.show(show_test=True)


def add_point(desk: Desk, inputs: list[float], target: float) -> None:
    before = _drawn(desk)
    after = drawing.with_point(before, inputs, target)
    _redraw(desk, after, **({} if after.classes == before.classes else suited_settings(after)))


def erase_point(desk: Desk, across: float, up: float) -> None:
    _redraw(desk, drawing.without_point(_drawn(desk), across, up))


def set_truth(desk: Desk, row: int, output: bool) -> None:
    """Change one output of the truth table on the desk, and keep the network."""
    outputs = [str(int(target)) for target in desk.run.problem.dataset.targets[:, 0]]
    outputs[row] = str(int(output))
    _redraw(desk, None, data="gate", truth="".join(outputs))


def _drawn(desk: Desk) -> Dataset:
    """A click may arrive just after other data has been chosen."""
    if desk.settings.data != "drawn":
        raise BadInputError("Only drawn points can be added to or erased.")
    return desk.run.problem.dataset


def _redraw(desk: Desk, own: Dataset | None, **settings: object) -> None:
    desk.open(desk.experiment.on_data(desk.epoch, own, **settings), desk.view.but(epoch=0))
