"""The sidebar: seven main controls, and the rest folded away."""

from functools import partial

import streamlit as st

from playground.data.own import OWN_LABELS, summary
from playground.data.sequences import TASKS
from playground.experiment.desk import Desk
from playground.experiment.examples import EXAMPLES, open_example
from playground.experiment.settings import MAX_SEED, losses_for, outputs_for
from playground.experiment.shown import SETTING_CONTROLS
from playground.ui.columns_control import columns_control
from playground.ui.controls import (
    control,
    dataset_control,
    factor_control,
    folded,
    layer_controls,
    pairs,
)
from playground.ui.own_data import own_data_section
from playground.ui.slice_controls import slice_controls
from playground.ui.text import plain
from playground.ui.visit import on_desk

DATA_OPTIONS = ("noise", "points", "train_share", "scale", "data_seed")


def sidebar(desk: Desk) -> None:
    with st.sidebar:
        dataset_control(desk)
        if own := desk.experiment.own:
            st.caption(plain(f"{OWN_LABELS[desk.settings.data]}: {summary(own)}"))
        with pairs("main"):
            layer_controls(desk)
            control(desk, "activation", disabled=not desk.settings.hidden)
        with pairs("rates"):
            training_controls(desk)
        if desk.run.problem.dataset.complete:
            example_buttons(desk, "perceptron", "xor-by-hand")
        columns_control(desk)
        slice_controls(desk)
        own_data_section(desk)
        _data_options(desk)
        more_training(desk)
        hidden_controls_note(desk)


def hidden_controls_note(desk: Desk) -> None:
    """Says why the sidebar is emptier than usual."""
    if SETTING_CONTROLS.keys() <= set(desk.view.controls):
        return
    if desk.view.lesson:
        st.caption("A lesson shows only the controls that it needs. Leave brings back the rest.")
    else:
        st.caption("The link that you opened hides some controls.")


def training_controls(desk: Desk) -> None:
    for name in ("eta", "alpha", "batch", "decay"):
        control(desk, name)
    if desk.settings.decay != "none":
        control(desk, "final_eta")
        factor_control(desk)


def _data_options(desk: Desk) -> None:
    if not (section := folded(desk, "Data options", DATA_OPTIONS)):
        return
    if desk.run.problem.dataset.complete:
        section.caption("These are all the cases there are, so they are not sampled or split.")
        return
    generated = desk.experiment.own is None
    with section, pairs("data"):
        for name in DATA_OPTIONS[0 if generated else 2 :]:
            control(desk, name)
        if "data_seed" in desk.view.controls:
            st.button(
                "New sample" if generated else "New split",
                help="Picks other training points, and keeps the starting weights.",
                on_click=on_desk(_resample),
                width="stretch",
            )


def _resample(desk: Desk) -> None:
    desk.edit(data_seed=(desk.settings.data_seed + 1) % (MAX_SEED + 1))


def more_training(desk: Desk) -> None:
    menus = ("optimizer", "order", "epochs", "tolerance", "patience", "init", "seed")
    every = ("output", "loss", "penalty", "strength", *menus)
    if not (section := folded(desk, "More training", every)):
        return
    settings, classes = desk.settings, len(desk.run.problem.dataset.classes)
    outputs = TASKS[settings.task].outputs if desk.is_sequence else outputs_for(classes)
    with section, pairs("training"):
        control(desk, "output", outputs)
        control(desk, "loss", losses_for(settings.output, classes))
        control(desk, "penalty")
        control(desk, "strength", disabled=settings.penalty == "none")
        for name in menus:
            control(desk, name)


def example_buttons(desk: Desk, *names: str) -> None:
    """Classic experiments, each one click away. They change the dataset, so they hide with it."""
    if "data" not in desk.view.controls:
        return
    with pairs("examples"):
        for name in names:
            st.button(
                EXAMPLES[name].label,
                help=EXAMPLES[name].help,
                on_click=on_desk(partial(open_example, name=name)),
                width="stretch",
            )
