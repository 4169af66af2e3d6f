"""The sidebar: seven main controls, and the rest folded away."""

from functools import partial

import streamlit as st

from playground.data.own import OWN_LABELS, summary
from playground.data.sequences import TASKS
from playground.experiment.settings import MAX_SEED, losses_for, outputs_for
from playground.experiment.shown import SETTING_CONTROLS
from playground.ui.sidebar.columns_control import columns_control
from playground.ui.sidebar.controls import (
    control,
    dataset_control,
    factor_control,
    folded,
    layer_controls,
    pairs,
)
from playground.ui.sidebar.own_data import own_data_section
from playground.ui.sidebar.slice_controls import slice_controls
from playground.ui.visit import on_workspace
from playground.ui.widgets.text import plain
from playground.workspace.examples import EXAMPLES, open_example
from playground.workspace.workspace import Workspace

DATA_OPTIONS = ("noise", "points", "train_share", "scale", "data_seed")


def sidebar(workspace: Workspace) -> None:
    with st.sidebar:
        dataset_control(workspace)
        if own := workspace.experiment.own:
            st.caption(plain(f"{OWN_LABELS[workspace.settings.data]}: {summary(own)}"))
        with pairs("main"):
            layer_controls(workspace)
            control(workspace, "activation", disabled=not workspace.settings.hidden)
        with pairs("rates"):
            training_controls(workspace)
        if workspace.run.problem.dataset.complete and not workspace.experiment.own:
            example_buttons(workspace, "perceptron", "xor-by-hand")
        columns_control(workspace)
        slice_controls(workspace)
        own_data_section(workspace)
        _data_options(workspace)
        more_training(workspace)
        hidden_controls_note(workspace)


def hidden_controls_note(workspace: Workspace) -> None:
    """Says why the sidebar is emptier than usual."""
    if SETTING_CONTROLS.keys() <= set(workspace.view.controls):
        return
    if workspace.view.lesson:
        st.caption("A lesson shows only the controls that it needs. Leave brings back the rest.")
    else:
        st.caption("The link that you opened hides some controls.")


def training_controls(workspace: Workspace) -> None:
    for name in ("eta", "alpha", "batch", "decay"):
        control(workspace, name)
    if workspace.settings.decay != "none":
        control(workspace, "final_eta")
        factor_control(workspace)


def _data_options(workspace: Workspace) -> None:
    if not (section := folded(workspace, "Data options", DATA_OPTIONS)):
        return
    if workspace.run.problem.dataset.complete:
        section.caption("These are all the cases there are, so they are not sampled or split.")
        return
    generated = workspace.experiment.own is None
    with section, pairs("data"):
        for name in DATA_OPTIONS[0 if generated else 2 :]:
            control(workspace, name)
        if "data_seed" in workspace.view.controls:
            st.button(
                "New sample" if generated else "New split",
                help="Picks other training points, and keeps the starting weights.",
                on_click=on_workspace(_resample),
                width="stretch",
            )


def _resample(workspace: Workspace) -> None:
    workspace.edit(data_seed=(workspace.settings.data_seed + 1) % (MAX_SEED + 1))


def more_training(workspace: Workspace) -> None:
    menus = ("optimizer", "order", "epochs", "tolerance", "patience", "init", "seed")
    every = ("output", "loss", "penalty", "strength", *menus)
    if not (section := folded(workspace, "More training", every)):
        return
    settings, classes = workspace.settings, len(workspace.run.problem.dataset.classes)
    outputs = TASKS[settings.task].outputs if workspace.is_sequence else outputs_for(classes)
    with section, pairs("training"):
        control(workspace, "output", outputs)
        control(workspace, "loss", losses_for(settings.output, classes))
        control(workspace, "penalty")
        control(workspace, "strength", disabled=settings.penalty == "none")
        for name in menus:
            control(workspace, name)


def example_buttons(workspace: Workspace, *names: str) -> None:
    """Classic experiments, each one click away. They change the dataset, so they hide with it."""
    if "data" not in workspace.view.controls:
        return
    with pairs("examples"):
        for name in names:
            st.button(
                EXAMPLES[name].label,
                help=EXAMPLES[name].help,
                on_click=on_workspace(partial(open_example, name=name)),
                width="stretch",
            )
