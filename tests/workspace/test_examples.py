"""Choosing a dataset: the one that is already open, or another."""

import pytest

from playground import Experiment, Settings
from playground.workspace.examples import choose_dataset
from playground.workspace.workspace import Workspace

ALTERED = "?data=circle&eta=0.7&hidden=3,2&features=x1,x1x2&changes=0:b1.1:0.5&epoch=4"


def test_it_restores_the_preset_until_undo():
    workspace = Workspace.from_link(ALTERED)
    altered = workspace.experiment
    choose_dataset(workspace, "circle")
    assert (workspace.experiment, workspace.epoch) == (Experiment(Settings(data="circle")), 0)
    workspace.undo()
    assert (workspace.experiment, workspace.epoch) == (altered, 4)


@pytest.mark.parametrize("also", ["", ",units", ",x2", ",new_weights"])
def test_it_keeps_what_an_exercise_has_fixed_even_in_part(also):
    link = f"{ALTERED}&seed=7&controls=data,alpha{also}"
    workspace = Workspace.from_link(link)
    workspace.edit(alpha=0.123)
    choose_dataset(workspace, "circle")
    assert workspace.experiment == Experiment.from_link(link)


@pytest.mark.parametrize(
    ("link", "name", "network"),
    [
        ("?data=circle&eta=0.7", "spirals", ((16, 16), "relu")),  # the preset
        ("?data=circle&hidden=3", "spirals", ((3,), "tanh")),
        ("?data=circle&activation=relu", "sine", ((4, 2), "relu")),
        ("?data=circle&hidden=3", "digits", ((16,), "relu")),
        ("?data=and&output=step", "xor", ((4,), "tanh")),
    ],
)
def test_a_network_that_the_visitor_built_goes_along_to_other_toys(link, name, network):
    workspace = Workspace.from_link(link)
    choose_dataset(workspace, name)
    hidden, activation = network
    assert workspace.settings == Settings(data=name, hidden=hidden, activation=activation)
